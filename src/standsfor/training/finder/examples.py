"""A text with its definitions, as the finder's training sees it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from standsfor.result import Span

_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.?!])\s+(?=[A-Z])|\n\n")


class Example(NamedTuple):
    text: str
    pairs: list[tuple[Span, Span]]
    """Short span and long span."""


def sentences(example: Example) -> Iterator[Example]:
    """The example cut into sentences, so that the scorer also learns to judge without the rest of a document."""
    start = 0
    for end, next_start in [*(gap.span() for gap in _SENTENCE_END.finditer(example.text)), (len(example.text), 0)]:
        pairs = [pair for pair in example.pairs if start <= min(pair)[0] and max(pair)[1] <= end]
        shifted = [((short[0] - start, short[1] - start), (long[0] - start, long[1] - start)) for short, long in pairs]
        yield Example(example.text[start:end], shifted)
        start = next_start
