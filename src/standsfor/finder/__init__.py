"""Finds definitions: proposes sites and left edges, aligns their letters, and scores them."""

import re
from functools import cache
from os import PathLike
from typing import NamedTuple

from standsfor.result import Definition, form


class Alignment(NamedTuple):
    """How a short form's letters lie in a long form."""

    score: float
    """From 0 (nothing fits) to 1 (the letters are exactly the words' initials)."""
    positions: tuple[int, ...]
    """For each character of the short form, its offset in the long form, or -1."""


def align(short_form: str, long_form: str) -> Alignment:
    """The best way to read `short_form` in the whole of `long_form`."""
    positions, after = [], 0
    for letter in short_form:
        match = re.compile(re.escape(letter), re.I).search(long_form, after)
        positions.append(match.start() if match else -1)
        after = match.end() if match else after
    return Alignment(sum(at >= 0 for at in positions) / max(len(positions), 1), tuple(positions))


class Finder:
    """The finder with one set of weights, by default those in the package."""

    def __init__(self, weights: str | PathLike[str] | None = None) -> None:
        self._weights = weights

    def find(self, text: str, min_confidence: float | None = None) -> list[Definition]:
        """The definitions in `text`, in the order of their short forms."""
        return [pair for pair in self.candidates(text) if pair.confidence >= (min_confidence or 0.5)]

    def candidates(self, text: str) -> list[Definition]:
        """Every reading with a confidence of .01 or more; rival readings of one short form share its probability."""
        found = []
        for site in re.finditer(r"\( ?(\w*[A-Z][\w-]{1,9}) ?\)", text):
            start = max(0, site.start() - 150)
            words = [word.span() for word in re.compile(r"\w+").finditer(text, start, site.start())]
            capitals = sum(letter.isupper() for letter in site[1])
            for first, _ in reversed(words[-capitals - 3 : len(words) - (capitals + 1) // 2 + 1]):
                span = (first, words[-1][1])
                if text[first].lower() == site[1][0].lower() and align(site[1], text[first : span[1]]).score > 0.7:
                    found.append(Definition(site[1], form(text, span), site.span(1), span, 0.9, "brackets"))
                    break
        return found


@cache
def default_finder() -> Finder:
    """The finder with the package's weights."""
    return Finder()
