"""An edit to a text, and the words that no edit may touch in any format."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from standsfor.result import Span

_REACH = 200
_UNSPACED = re.compile(r"[^\s\ufffc]*+")
_NAME = re.compile(
    r"""://|\w\\\w|\w_\w|\w::\w|\w=[\w"']|\w[<>]=?[^\W\d]|\w\(\)  # an address, a Windows path or code
    |^[(\["'“‘]*+(?:[~.]{0,2}/|--|[$%#@.])[^\W\d]|\w@\w  # a rooted path, a flag, a variable, a tag or a handle
    |\w/[)\]"'”’.,;:]*+$|\w\w\.[a-z][a-z\d]{0,7}\b|[a-z\d]{2}\.[A-Z]{2}  # a folder, a file or a member
    """,
    re.VERBOSE,
)
_PLAIN_ENDING = re.compile(r"(?:-[a-z]++)?[.,;:)]?(?:\s|$)")
_PLACE_AND_WORDS = itemgetter(0, 1)
_FOLDER = re.compile(r"(?<![\w-])[a-z][a-z\d-]++/")
_LIKELY_NAME = re.compile(r"(?<![\w-])[a-z][a-z\d-]++/XX|XX/[a-z]{2}|XX-\d{3}")


class Edit(NamedTuple):
    """New text for a span of a document's text. It takes the markup that the same words have in the span `like`."""

    span: Span
    text: str
    like: Span | None = None
    markup: str | None = None
    """Source that reads as `text`, such as `\\gls{key}`, to write in its place."""


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """`edits` from left to right, less repeats and any that overlaps an earlier one."""
    kept, end = list(edits), -1
    for edit in kept:
        if edit[0][0] <= end:
            break
        end = edit[0][1]
    else:
        return kept
    edits, kept = kept, []
    for edit in sorted({edit[:2]: edit for edit in edits}.values(), key=_PLACE_AND_WORDS):
        if not kept or kept[-1].span[1] <= edit.span[0]:
            kept.append(edit)
    return kept


def within(edits: list[Edit], start: int, end: int) -> list[Edit]:
    """Those of `edits`, which are in order, that begin in a stretch of the text, counted from its start."""
    first, last = bisect_left(edits, ((start, start),)), bisect_left(edits, ((end, end),))
    return [Edit((left - start, right - start), words) for (left, right), words, _, _ in edits[first:last]]


def edited(text: str, edits: Iterable[Edit]) -> str:
    """`text` after `edits`."""
    pieces: list[str] = []
    done = 0
    for edit in in_order(edits):
        pieces += text[done : edit.span[0]], edit.text
        done = edit.span[1]
    return "".join([*pieces, text[done:]])


def is_in_name(text: str, span: Span, in_doubt: bool = False) -> bool:
    """Whether `span` is only part of a path, an address or an identifier, which new words would break.

    `in_doubt` is the answer for what may be either, such as `docs/API`, `CPU/memory` or `RFC-325`.
    """
    start, end = span
    if text[start - 1 : start].isspace() and _PLAIN_ENDING.match(text, end):
        return False
    before = _UNSPACED.findall(text[max(start - _REACH, 0) : start][::-1])[0][::-1]
    after = _UNSPACED.findall(text[end : end + _REACH])[0]
    if not before and not after:
        return False
    word = f"{before}XX{after}"
    if in_doubt and _LIKELY_NAME.search(word):
        return True
    return bool(_NAME.search(word) or (word.count("/") > 1 and _FOLDER.search(word)))
