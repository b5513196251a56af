"""A text with its acronyms spelled out, and the way back to the original."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import Any

from standsfor.extractor import Extractor
from standsfor.result import Result, Span
from standsfor.review.replacements import Options, Replacement, Style, Uses, replacements
from standsfor.review.results import Text, result_of


class Expansion:
    """`text` is the document's text, spelled out."""

    def __init__(self, result: Result, options: Options) -> None:
        self._result = result
        self._options = options
        self._changes = replacements(result, options)
        self.text = apply(result.document.text, self._changes)
        self._starts: list[int] = []
        self._ends: list[int] = []
        shift = 0
        for (start, end), words in self._changes:
            self._starts.append(start + shift)
            shift += len(words) - (end - start)
            self._ends.append(end + shift)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Expansion of {len(self.text):,} characters with {len(self._changes):,} changes>"

    def original_offset(self, offset: int) -> int:
        """The original's offset for one in `text`. Any place in new words gives the start of what they replaced."""
        return self.original_span((offset, offset))[0]

    def original_span(self, span: Span) -> Span:
        """The span of the original that a span of `text` came from. Part of a long form gives its whole short form."""
        start, end = span
        if not 0 <= start <= end <= len(self.text):
            raise IndexError(f"{span} lies outside a text of {len(self.text)} characters")
        left = self._back(start, bisect_right(self._starts, start) - 1, 0)
        return left, left if start == end else self._back(end, bisect_left(self._starts, end) - 1, 1)

    def files(self) -> dict[str, bytes]:
        """The new contents of each text, Markdown or LaTeX file behind the document, by name. Nothing is written."""
        from standsfor.review.rewriting import rewritten_files

        return rewritten_files(self._result, self._options)

    def _back(self, offset: int, change: int, side: int) -> int:
        if change < 0:
            return offset
        original = self._changes[change].span
        return original[side] if offset < self._ends[change] else original[1] + offset - self._ends[change]


def apply(text: str, changes: list[Replacement]) -> str:
    """`text` after `changes`, which are in order and do not overlap."""
    pieces, done = [], 0
    for (start, end), words in changes:
        pieces += text[done:start], words
        done = end
    return "".join([*pieces, text[done:]])


def expansion_of(result: Result, **options: Any) -> Expansion:
    """The expansion of `result`, with the options of `expand`."""
    return Expansion(result, Options(**options))


def expand(text: Text, *, style: Style = "replace", uses: Uses = "every", guesses: bool = False) -> str:
    """The text with its acronyms spelled out. Definitions, code, links and maths stay as they are.

    `style` "both" writes "long form (SF)". `uses` "first" spells out only the first use in each paragraph. `guesses`
    adds a dictionary's: those in a `Result`, or the starter dictionary's for a bare text.
    """
    options = Options(style, uses, guesses)
    if guesses and not isinstance(text, Result):
        text = result_of(text, Extractor(dictionary="starter"))
    return Expansion(result_of(text), options).text
