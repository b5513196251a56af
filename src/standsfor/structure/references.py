"""Finds how far a reference list reaches."""

from __future__ import annotations

import re

_CITATION = re.compile(
    r"(?<![\d.])(?:1[89]|20)\d\d(?!\d)|https?://|\bdoi\b|\bet al\b|\bpp\.|\bRFC ?\d|\bISBN\b|\n\s*\[\w"
)
_MAX_GAP = 600  # characters between two signs of a citation; long author lists come close
_ENTRY_END = re.compile(r"\n[ \t\r]*\n|\.[ \t\r]*\n(?![^\n]{0,60}\d)")
_FIRST_NUMBERS = re.compile(r"\n\[1\][ \t].{20,3000}?\n\[2\][ \t].{20,3000}?\n\[3\][ \t]", re.DOTALL)


def is_mostly_citations(text: str, start: int, end: int, links: int) -> bool:
    """Whether a section called "References" cites works, rather than being a chapter about references."""
    return (len(_CITATION.findall(text, start, end)) + links) * _MAX_GAP >= end - start > 0


def end_of_citations(text: str, start: int, limit: int) -> int:
    """Where the run of citations that begins at `start` ends; `start` if there is none."""
    end = start
    while sign := _CITATION.search(text, end, min(end + _MAX_GAP, limit)):
        end = sign.end()
    if end == start:
        return start
    entry_end = _ENTRY_END.search(text, end, min(end + _MAX_GAP, limit))
    return entry_end.start() + entry_end[0].startswith(".") if entry_end else limit if limit - end < _MAX_GAP else end


def start_without_heading(text: str) -> int | None:
    """Where entries numbered [1], [2], [3] begin in the second half of a text: some journals print no heading."""
    numbers = _FIRST_NUMBERS.search(text, len(text) // 2)
    return numbers.start() + 1 if numbers and len(re.findall(r"\b(?:19|20)\d\d\b", numbers[0])) > 1 else None
