"""Finds and edits the strings in a line of valid JSON."""

from json import JSONDecoder

from cpython.unicode cimport PyUnicode_FindChar
from standsfor.text._characters cimport Text, char_at, code_at, view

cdef object decode = JSONDecoder(strict=False).decode


cdef int string_end(str line, const Text* source, int at) except -1:
    """Just past the first quote that no backslash escapes."""
    cdef int backslashes = 1
    while backslashes % 2:
        at = PyUnicode_FindChar(line, c'"', at, source.length, 1) + 1 or source.length
        backslashes = 0
        while at < source.length and char_at(source, at - 2 - backslashes) == c"\\":
            backslashes += 1
    return at


def strings_in(str line not None, str name not None):
    """The strings in one field of an object, with their quotes. As in parsing, the last of a repeated name counts."""
    cdef Text source = view(line)
    cdef int at = 0, start, depth = 0
    cdef bint is_key = True, is_wanted = False
    cdef Py_UCS4 mark
    cdef list strings = []
    while at < source.length:
        mark, start = code_at(&source, at), at
        at += 1
        if mark == c'"':
            at = string_end(line, &source, at)
            if is_key:
                key = line[start + 1 : at - 1]
                is_key, is_wanted = False, name == (decode(line[start:at]) if "\\" in key else key)
                strings = [] if is_wanted else strings
            elif is_wanted:
                strings.append((start, at))
        else:
            depth += (mark in "[{") - (mark in "]}")
            is_key |= mark == c"," and depth == 1
    return strings


cdef long code_unit(const Text* source, int at) noexcept:
    """What a \\u escape at `at` says; negative if there is none."""
    cdef long unit = 0, digit
    cdef int place
    if char_at(source, at) != c"\\" or char_at(source, at + 1) != c"u":
        return -1
    for place in range(at + 2, at + 6):
        digit = char_at(source, place)
        unit = unit << 4 | (digit + 9 * (digit > c"9")) & 15
    return unit


cdef inline long next_character(const Text* source, int* at) noexcept:
    """Move `at` past one character of a string, which may be escaped. -1 for the closing quote."""
    cdef long code = char_at(source, at[0]), low
    if code != c"\\":
        at[0] += 1
        return -1 if code == c'"' else code
    if (code := code_unit(source, at[0])) < 0:
        at[0] += 2
        code = char_at(source, at[0] - 1)
        return 10 if code == c"n" else 9 if code == c"t" else 13 if code == c"r" else (
            8 if code == c"b" else 12 if code == c"f" else code
        )
    at[0] += 6
    if code >> 10 == 0xD800 >> 10 and (low := code_unit(source, at[0])) >> 10 == 0xDC00 >> 10:
        at[0] += 6
        return 0x10000 + ((code & 0x3FF) << 10 | low & 0x3FF)
    return code


cdef bint reads_as(const Text* source, int* at, const Text* text, int start, int end) noexcept:
    cdef int place, here = at[0]
    if not 0 <= start <= end <= text.length:
        return False
    for place in range(start, end):
        if next_character(source, &here) != <long>code_at(text, place):
            return False
    at[0] = here
    return True


def spliced(str line not None, int opening, str text not None, list edits not None, quoted):
    """The string that opens at an offset, after `edits` to its `text`. None if it does not read as that text."""
    cdef Text source = view(line), decoded = view(text)
    cdef int at = opening + 1, copied = opening, done = 0, start, end
    cdef list pieces = []
    for (start, end), words, _, _ in edits:
        if not reads_as(&source, &at, &decoded, done, start):
            return None
        string = quoted(words)
        pieces += line[copied:at], string[1 : len(string) - 1]
        if not reads_as(&source, &at, &decoded, start, end):
            return None
        copied, done = at, end
    if not reads_as(&source, &at, &decoded, done, decoded.length) or next_character(&source, &at) >= 0:
        return None
    pieces.append(line[copied:at])
    return "".join(pieces)
