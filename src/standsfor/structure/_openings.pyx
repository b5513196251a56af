"""Finds the lines that could be headings. Every text goes through it, so it must cost far less than the finder."""

from standsfor.text._characters cimport DIGIT, LOWER, UPPER, Py_UNICODE_ISSPACE, Text, char_at, class_at, view
from standsfor.text._search cimport next_occurrence

cdef enum:
    LONGEST_HEADING = 90
    LONGEST_USUAL_NAME = 5  # words


cdef inline bint is_plain_phrase(const Text* text, int start, int end) noexcept:
    """Whether a line is too wordy for a section's usual name, and neither numbered nor in capitals."""
    cdef int at, words = 1, smalls = 0
    if class_at(text, start) > UPPER and not (class_at(text, start) == DIGIT and class_at(text, start + 1) <= UPPER):
        return False
    for at in range(start, end - 1):
        smalls += class_at(text, at) == LOWER
        if words == 1 and char_at(text, at) == ".":
            return False
        if char_at(text, at) == " " and class_at(text, at + 1) <= DIGIT:
            words += 1
            if words == 2 and char_at(text, at - 1) == ":":  # neither a number nor a usual name has a subtitle
                words += LONGEST_USUAL_NAME
            if words == 2 and class_at(text, at + 1) != LOWER and class_at(text, at + 2) != LOWER:  # "Annex B"
                return False
            if smalls and words > LONGEST_USUAL_NAME:
                break
    return smalls > 0 and words > LONGEST_USUAL_NAME


def opening_lines(string):
    """The span of each short line that opens a paragraph and is no plain phrase, or that may be underlined."""
    cdef Text text = view(<str>string)
    cdef int first, end = -1
    cdef bint opens = True, is_doubtful = False
    cdef list lines = []
    cdef (int, int) last = (0, 0)
    while True:
        first = end + 1
        end = next_occurrence(&text, c"\n", first, text.length)
        while first < (text.length if end < 0 else end) and Py_UNICODE_ISSPACE(char_at(&text, first)):
            first += 1
        if is_doubtful and char_at(&text, first) in "=~^-":
            lines.append(last)
        if end < 0:
            return lines
        is_doubtful = opens and 1 < end - first <= LONGEST_HEADING
        if is_doubtful and not is_plain_phrase(&text, first, end):
            lines.append((first, end))
            is_doubtful = False
        opens, last = first == end, (first, end)
