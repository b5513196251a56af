"""Settles where a long form starts, from how a corpus defines its short form."""

from __future__ import annotations

import re
from collections.abc import Mapping

from standsfor.dictionary.keys import long_form_key

NEARBY_WORDS = 2
REACH = 40
"""How many characters to the left of a long form its other edges are looked for."""

_WORD_START = re.compile(r"(?<![^\W_])[^\W_]")
_TIMES_COMMONER = 3


def word_starts(text: str) -> list[int]:
    """The offsets at which a long form could start."""
    return [word.start() for word in _WORD_START.finditer(text)]


def settled_start(phrase: str, start: int, documents: Mapping[str, int]) -> int:
    """Where the long form that ends `phrase` starts, given that it was found at `start`."""
    own = documents.get(long_form_key(phrase[start:]), 0)
    best, most = start, _TIMES_COMMONER * max(own, 1) - 1
    for edge in word_starts(phrase):
        count = documents.get(long_form_key(phrase[edge:]), 0)
        if count > most:
            best, most = edge, count
    return best
