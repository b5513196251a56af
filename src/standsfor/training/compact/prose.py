"""Ordinary prose, labelled by the finder where it has no doubt.

Nearly every sample of a labelled set holds an acronym. A model that saw nothing else would expect one everywhere.
"""

import random
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from standsfor.evaluation.samples import Sample
from standsfor.extractor import extract
from standsfor.finder import default_finder
from standsfor.result import Span
from standsfor.tagging.pairing import SURE

_SENTENCE_START = re.compile(r"(?<=[a-z)\]][.!?])(?<!\bal\.)(?<!\bFig\.)\s+(?=[A-Z])|\n\s*\n")
_SHORTEST, _LONGEST = 60, 600
_PER_TEXT = 16
_BRACKETED = 0.7


def prose_samples(texts: Iterable[str], rng: random.Random) -> Iterator[Sample]:
    """A few sentences of each text, with a taste for brackets, which mislead most."""
    for text in texts:
        sentences = list(_plain_sentences(text))
        rng.shuffle(sentences)
        sentences.sort(key=lambda sample: "(" not in sample.text or rng.random() > _BRACKETED)
        yield from sentences[: min(_PER_TEXT, len(sentences) // 3 + 1)]


def _plain_sentences(text: str) -> Iterator[Sample]:
    result = extract(text)
    sure = [pair for pair in result.definitions if pair.confidence >= SURE]
    shorts, longs = sorted(mention.span for mention in result.mentions), sorted(pair.long_span for pair in sure)
    # An acronym in brackets may have a long form that the finder cannot see, and that is what the model is for.
    doubts = {span for span in shorts if text[span[0] - 1 : span[0]] == "(" or text[span[1] : span[1] + 2] == " ("}
    doubts.update(pair.short_span for pair in default_finder().candidates(text) if pair.confidence >= 0.1)
    doubtful = sorted(doubts.difference(pair.short_span for pair in sure))
    start = 0
    for end in [*(boundary.end() for boundary in _SENTENCE_START.finditer(text)), len(text)]:
        if end - start < _SHORTEST:  # a heading goes with the sentence after it
            continue
        if end - start <= _LONGEST and not _within(doubtful, start, end):
            yield Sample("", text[start:end], _within(shorts, start, end), _within(longs, start, end))
        start = end


def _within(spans: list[Span], start: int, end: int) -> tuple[Span, ...]:
    inside = spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
    return tuple((first - start, min(last, end) - start) for first, last in inside)
