"""Finds many long forms in a text in one pass, whatever their case, hyphens, line breaks and plurals."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

from standsfor.result import Span
from standsfor.review._words import words_with
from standsfor.text import words
from standsfor.text.long_forms import long_form_key

Value = TypeVar("Value")

WORD = re.compile(rf"{words.WORD.pattern}(?:['’]s\b)?")
"""A word with its possessive ending."""
_MAX_WORDS = 24
_PLAIN_GAP = re.compile(r"[-‐‑–]?[^\S\t\r\n]*(?:\r?\n[^\S\t\r\n]*)?")


@lru_cache(maxsize=1 << 16)
def word_key(word: str) -> str:
    """What the spellings of one word share."""
    return long_form_key(word).casefold()


@lru_cache(maxsize=1 << 10)
def _steps(phrase: str) -> list[tuple[str, str]]:
    """Each word's key, and the punctuation before it; none if there are too many."""
    found, marks = WORD.findall(phrase), map(str.strip, WORD.split(phrase))
    return list(zip(map(word_key, found), marks, strict=False)) if len(found) <= _MAX_WORDS else []


@dataclass(slots=True)
class _Node(Generic[Value]):
    following: dict[str, _Node[Value]] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)
    """The punctuation that may stand before this word."""
    values: list[Value] = field(default_factory=list)


class Phrases(Generic[Value]):
    """A set of phrases, each with the values that it was added under."""

    def __init__(self) -> None:
        self._root: _Node[Value] = _Node()

    def add(self, phrase: str, value: Value) -> None:
        if not (steps := _steps(phrase)):
            return
        node = self._root
        for key, mark in steps:
            if key not in node.following:
                node.following[key] = _Node()
            node = node.following[key]
            node.marks.add(mark)
        if value not in node.values[-_MAX_WORDS:]:
            node.values.append(value)

    def find(self, text: str) -> Iterator[tuple[Span, list[Value]]]:
        """The longest phrase at each place, from left to right, without overlaps."""
        first_words, taken = self._root.following, 0
        if not first_words:
            return
        initials = "".join(key[:1] for key in first_words)
        for start, end, node in words_with(text, initials, lambda word: first_words.get(word_key(word))):
            if start >= taken and (found := _longest(text, end, node)):
                taken, values = found
                yield (start, taken), values


def _longest(text: str, end: int, node: _Node[Value]) -> tuple[int, list[Value]] | None:
    found = (end, node.values) if node.values else None
    while node.following and (word := WORD.search(text, end, end + 200)):
        following, gap = node.following.get(word_key(word[0])), text[end : word.start()]
        if following is None or not (_PLAIN_GAP.fullmatch(gap) or (gap.strip() and gap.strip() in following.marks)):
            break
        node, end = following, word.end()
        if node.values:
            found = (end, node.values)
    return found
