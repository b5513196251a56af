"""Pairs the forms that a model tagged, by letters and position, and merges them with the finder's definitions."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from dataclasses import replace

from standsfor.finder import align
from standsfor.result import Definition, Span, form
from standsfor.tagging import Tagged
from standsfor.tagging.bio import Tags

SURE = 0.9
"""A definition of the finder's with this confidence stays, whatever the model says."""

_THRESHOLD = 0.5
_NEIGHBOURS = 3
_MAX_GAP = 80
_MAX_SHORT, _MAX_LONG = 40, 400

_PADDING = r"""[\s"'“”„‘’«»*_]*"""
_OPENS = re.compile(rf"{_PADDING}[(\[（]{_PADDING}")
_EQUATES = re.compile(rf"{_PADDING}(?:[=:：–—−]|-+){_PADDING}")
_SEPARATES = re.compile(r"[;；)\]）]|[.!?]\s|\n\s*\n")


def pair(text: str, tags: Tags, found: list[Definition]) -> Tagged:
    """Make one answer of a model's `tags` and the definitions that the finder `found` in the same text."""
    tagged = _tagged_pairs(text, tags)
    support = {(pair.short_span, pair.long_span): pair.confidence for pair in tagged}
    long_forms = dict(tags.long_forms)
    sure, unsure = [], []
    for definition in found:
        agreed = support.get((definition.short_span, definition.long_span), 0.0)
        if definition.confidence >= SURE:
            sure.append(definition)
        elif definition.long_span in long_forms:
            unsure.append(replace(definition, confidence=max(definition.confidence, agreed)))

    definitions = list(sure)
    taken = _Cover(span for pair in sure for span in (pair.short_span, pair.long_span))
    rivals = unsure + [pair for pair in tagged if pair.confidence >= _THRESHOLD]
    for rival in unsure + sorted(rivals[len(unsure) :], key=lambda pair: -pair.confidence):
        if not taken.overlaps(rival.short_span) and not taken.overlaps(rival.long_span):
            definitions.append(rival)
            taken.add(rival.short_span)
            taken.add(rival.long_span)
    definitions.sort(key=lambda pair: pair.short_span)

    short_forms = {span: confidence for span, confidence in tags.short_forms if not taken.overlaps(span)}
    short_forms.update((pair.short_span, pair.confidence) for pair in definitions)
    kept = {span for span in long_forms if not taken.overlaps(span)}.union(pair.long_span for pair in definitions)
    return Tagged(definitions, sorted(short_forms.items()), sorted(kept))


def _tagged_pairs(text: str, tags: Tags) -> list[Definition]:
    """The likeliest pairs in which no form is used twice."""
    used: set[Span] = set()
    pairs = []
    for _, reading in sorted(_readings(text, tags), key=lambda item: -item[0]):
        if used.isdisjoint((reading.short_span, reading.long_span)):
            used.update((reading.short_span, reading.long_span))
            pairs.append(reading)
    return pairs


def _readings(text: str, tags: Tags) -> Iterator[tuple[float, Definition]]:
    shorts = [(span, confidence) for span, confidence in tags.short_forms if span[1] - span[0] <= _MAX_SHORT]
    starts = [span[0] for span, _ in shorts]
    for long_span, long_confidence in tags.long_forms:
        if long_span[1] - long_span[0] > _MAX_LONG:
            continue
        long_form = form(text, long_span)
        at = bisect_left(starts, long_span[0])
        for short_span, short_confidence in shorts[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]:
            first, second = sorted((short_span, long_span))
            short_form = form(text, short_span)
            if not 0 <= second[0] - first[1] <= _MAX_GAP or len(short_form) >= len(long_form):
                continue
            link = _link(text[first[1] : second[0]], align(short_form, long_form).score)
            if link >= _THRESHOLD:
                confidence = round(link * min(short_confidence, long_confidence), 3)
                yield link, Definition(short_form, long_form, short_span, long_span, confidence, "tagger")


def _link(gap: str, letters: float) -> float:
    """How likely two tagged forms belong together, given the text between them and how well their letters align."""
    if _OPENS.fullmatch(gap):
        return 0.9 + 0.1 * letters
    if _EQUATES.fullmatch(gap):
        return 0.85 + 0.14 * letters
    if _SEPARATES.search(gap):
        return 0.7 * letters - len(gap) / 1000
    if _OPENS.match(gap):  # "long form (hereafter SF)"
        return 0.7 + 0.25 * letters - len(gap) / 1000
    return 0.3 + 0.65 * letters - len(gap) / 1000


class _Cover:
    """The characters that a set of spans takes up."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans: list[Span] = []
        for start, end in sorted(spans):
            if self._spans and start < self._spans[-1][1]:
                start, so_far = self._spans.pop()
                end = max(end, so_far)
            self._spans.append((start, end))

    def overlaps(self, span: Span) -> bool:
        at = bisect_left(self._spans, (span[1],))
        return at > 0 and self._spans[at - 1][1] > span[0]

    def add(self, span: Span) -> None:
        """Take in a span that overlaps none so far."""
        insort(self._spans, span)
