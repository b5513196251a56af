# cython: boundscheck=True, wraparound=True
"""An edit to a text, and the words that no edit may touch in any format."""

from standsfor.text._characters cimport Py_UNICODE_ISSPACE, Text, char_at, view

import re
from bisect import bisect_left
from operator import itemgetter
from typing import NamedTuple

from standsfor.result import Span

cdef enum:
    REACH = 200

cdef object new_tuple = tuple.__new__
_NAME = re.compile(
    r"""://|\w\\\w|\w_\w|\w::\w|\w=[\w"']|\w[<>]=?[^\W\d]|\w\(\)  # an address, a Windows path or code
    |^[(\["'“‘]*+(?:[~.]{0,2}/|--|[$%#@.])[^\W\d]|\w@\w  # a rooted path, a flag, a variable, a tag or a handle
    |\w/[)\]"'”’.,;:]*+$|\w\w\.[a-z][a-z\d]{0,7}\b|[a-z\d]{2}\.[A-Z]{2}  # a folder, a file or a member
    """,
    re.VERBOSE,
)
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


cpdef list in_order(edits):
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


def within(edits, start, end):
    """Those of `edits`, which are in order, that begin in a stretch of the text, counted from its start."""
    first, last = bisect_left(edits, ((start, start),)), bisect_left(edits, ((end, end),))
    return [
        new_tuple(Edit, ((left - start, right - start), words, None, None))
        for (left, right), words, _, _ in edits[first:last]
    ]


def edited(text, edits):
    """`text` after `edits`."""
    pieces, done = [], 0
    for (start, end), words, _, _ in in_order(edits):
        pieces += text[done:start], words
        done = end
    return "".join([*pieces, text[done:]])


cdef inline bint ends_word(Py_UCS4 character) noexcept:
    return Py_UNICODE_ISSPACE(character) or character == "\ufffc"


cdef bint ends_plainly(const Text* text, int at) noexcept:
    """Whether at most a suffix such as "-based" and one mark of punctuation are left of the word."""
    if char_at(text, at) == "-" and "a" <= char_at(text, at + 1) <= "z":
        at += 1
        while "a" <= char_at(text, at) <= "z":
            at += 1
    return Py_UNICODE_ISSPACE(char_at(text, at + (char_at(text, at) in ".,;:)")))


def is_in_name(string, span, bint in_doubt=False):
    """Whether `span` is only part of a path, an address or an identifier, which new words would break.

    `in_doubt` is the answer for what may be either, such as `docs/API`, `CPU/memory` or `RFC-325`.
    """
    cdef str exact = string if type(string) is str else str.__str__(string)
    cdef Text text = view(exact)
    cdef int start = span[0], end = span[1], left = start, right = end
    if start and Py_UNICODE_ISSPACE(char_at(&text, start - 1)) and ends_plainly(&text, end):
        return False
    while start - left < REACH and not ends_word(char_at(&text, left - 1)):
        left -= 1
    while right - end < REACH and not ends_word(char_at(&text, right)):
        right += 1
    if left == start and right == end:
        return False
    word = f"{exact[left:start]}XX{exact[end:right]}"
    if in_doubt and _LIKELY_NAME.search(word):
        return True
    return bool(_NAME.search(word) or (word.count("/") > 1 and _FOLDER.search(word)))
