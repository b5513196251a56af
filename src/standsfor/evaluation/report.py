"""Which measures suit a data set, and the errors behind them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from standsfor.errors import InputError
from standsfor.evaluation import scores
from standsfor.evaluation.samples import Dataset, Sample
from standsfor.result import Span, form

_CONTEXT = 40


class Error(NamedTuple):
    """A gold label that was not predicted, or a predicted one that is not gold."""

    id: str
    error: Literal["missed", "false"]
    label: Literal["pair", "short", "long"]
    text: str
    span: Span | None
    context: str


def measures(gold: Dataset, predicted: Sequence[Sample]) -> dict[str, scores.Score]:
    """Pair F1 where the gold has pairs; span and long-form F1 where it marks every short form."""
    found = {}
    paired = all(sample.pairs is not None for sample in (*gold.samples, *predicted))
    if gold.kind == "bioc" and not paired:
        raise InputError("BioC data is scored on pairs, and these predictions have none; use --format jsonl or bioc")
    if gold.kind != "bioc":
        spans = scores.span_score(gold.samples, predicted)
        found = {"span": spans, "short span": spans.of_class(0), "long span": spans.of_class(1)}
        found["long form"] = scores.long_form_score(gold.samples, predicted)
    if paired:
        found["pair"] = scores.pair_score(gold.samples, predicted)
    return found


def errors(gold: Dataset, predicted: Sequence[Sample]) -> Iterator[Error]:
    """The errors in the data set's main measure: pairs for BioC, spans for the rest."""
    for truth, guess in zip(gold.samples, predicted, strict=True):
        sides: tuple[tuple[Literal["missed", "false"], Sample, Sample], ...]
        sides = (("missed", truth, guess), ("false", guess, truth))
        for kind, one, other in sides:
            yield from _pairs_only_in(one, other, kind) if gold.kind == "bioc" else _spans_only_in(one, other, kind)


def _pairs_only_in(one: Sample, other: Sample, kind: Literal["missed", "false"]) -> Iterator[Error]:
    seen = scores.pairs(other)
    for pair in one.pairs or ():
        key = scores.normalised(pair.short_form), scores.normalised(pair.long_form)
        if key not in seen:
            seen.add(key)
            text = f"{pair.short_form} = {pair.long_form}"
            yield Error(one.id, kind, "pair", text, pair.short_span, _context(one.text, pair.short_span))


def _spans_only_in(one: Sample, other: Sample, kind: Literal["missed", "false"]) -> Iterator[Error]:
    for span in sorted(set(one.short_spans) - set(other.short_spans)):
        yield Error(one.id, kind, "short", form(one.text, span), span, _context(one.text, span))
    for span in sorted(set(one.long_spans) - set(other.long_spans)):
        yield Error(one.id, kind, "long", form(one.text, span), span, _context(one.text, span))


def _context(text: str, span: Span | None) -> str:
    return form(text, (max(span[0] - _CONTEXT, 0), span[1] + _CONTEXT)) if span else ""
