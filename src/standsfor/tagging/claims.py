"""What a model and the default stages each say of a text, with the evidence for and against every claim."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from standsfor.core.odds import log_odds
from standsfor.document import Document
from standsfor.mentions import link
from standsfor.result import Definition, Span
from standsfor.tagging.bio import Tags
from standsfor.tagging.pairing import tagged_pairs
from standsfor.text.alignment import align

Features = dict[str, float]

_log_odds = partial(log_odds, margin=0.001)  # confidences have three decimals


class Claims(NamedTuple):
    pairs: list[tuple[Definition, Features]]
    short_forms: list[tuple[Span, Features]]
    long_forms: list[tuple[Span, Features]]


def claims(text: str, tags: Tags, found: list[Definition]) -> Claims:
    """Of the model's `tags`, the pairs that the finder `found`, and the mentions that it would give without a model."""
    mentions = [(mention.span, mention.confidence) for mention in link(Document("", text), found)]
    known = {pair.long_span for pair in found}
    longs = [(span, _evidence("long", model=_log_odds(said), found=span in known)) for span, said in tags.long_forms]
    return Claims(list(_pairs(text, tags, found)), list(_short_forms(tags, mentions)), longs)


def _pairs(text: str, tags: Tags, found: list[Definition]) -> Iterator[tuple[Definition, Features]]:
    shorts, longs = _Forms(tags.short_forms), _Forms(tags.long_forms)
    for pair in found:
        finder = _log_odds(pair.confidence)
        on_short, on_long = shorts.over(pair.short_span), longs.over(pair.long_span)
        if pair.short_span in on_short and pair.long_span in on_long:
            model = _log_odds(min(on_short[pair.short_span], on_long[pair.long_span]))
            yield pair, _evidence("both", finder=finder, model=model)
        else:
            rivals = [said for span, said in (on_short | on_long).items() if span not in _spans(pair)]
            yield pair, _evidence("finder", rivals, finder=finder, tagged=pair.short_span in on_short)
    known = set(map(_spans, found))
    found_shorts = _Forms(sorted((pair.short_span, pair.confidence) for pair in found))
    for pair, linked in tagged_pairs(text, tags):
        if _spans(pair) not in known:
            rivals = list(found_shorts.over(pair.short_span).values())
            model, letters = _log_odds(pair.confidence), align(pair.short_form, pair.long_form).score
            yield pair, _evidence("model", rivals, model=model, link=_log_odds(linked), letters=letters)


def _short_forms(tags: Tags, mentions: list[tuple[Span, float]]) -> Iterator[tuple[Span, Features]]:
    tagged, classified, longs = _Forms(tags.short_forms), _Forms(mentions), _Forms(tags.long_forms)
    for span, said in tags.short_forms:
        if span in (others := classified.over(span)):
            yield span, _evidence("short, both", model=_log_odds(said), classifier=_log_odds(others[span]))
        else:
            yield span, _evidence("short, model", others.values(), model=_log_odds(said))
    for span, said in mentions:
        if span not in (others := tagged.over(span)):
            nested = bool(longs.over(span))
            yield span, _evidence("short, classifier", others.values(), classifier=_log_odds(said), nested=nested)


def _evidence(kind: str, rivals: Iterable[float] = (), **values: float) -> Features:
    """`rivals` are the confidences of the other side's claims to some of the same text."""
    if surest := max(rivals, default=0):
        values |= {"disputed": 1, "rival": _log_odds(surest)}
    return {kind: 1} | {f"{kind}: {name}": value for name, value in values.items()}


def _spans(pair: Definition) -> tuple[Span, Span]:
    return pair.short_span, pair.long_span


class _Forms:
    """Spans that are in order and do not overlap, with their confidences."""

    def __init__(self, forms: list[tuple[Span, float]]) -> None:
        self._forms = forms
        self._starts, self._ends = ([span[edge] for span, _ in forms] for edge in (0, 1))

    def over(self, span: Span) -> dict[Span, float]:
        return dict(self._forms[bisect_right(self._ends, span[0]) : bisect_left(self._starts, span[1])])
