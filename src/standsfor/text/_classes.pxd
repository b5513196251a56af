# Looks up the class of every character at once. The kernels then read them as plain bytes, whatever the text's width.

from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from standsfor.text._characters cimport CLASSES, EDGE, NEWLINE, SPACE, Text, class_of, code_at, ends_line, is_quote
from standsfor.text._search cimport highest_bit, lowest_bit, sixteen_between

cdef enum:
    MARGIN = 64  # classes that can be read beyond either end of the text
    SHORT_TEXT = 4096

cdef struct Room:  # for the classes of a short text
    uint8_t classes[SHORT_TEXT + 2 * MARGIN]


cdef inline void fill_classes(Text* text, uint8_t* classes, uint8_t beyond) noexcept nogil:
    cdef Text copy = text[0]
    cdef const uint8_t* table = CLASSES
    cdef const uint8_t* narrow = <const uint8_t*>copy.data
    cdef size_t at = 0, index, length = copy.length
    memset(classes, beyond, MARGIN)
    text.classes = classes = classes + MARGIN
    memset(classes + length, beyond, MARGIN)
    while copy.width == 1 and at + 8 <= length:
        for index in range(8):
            classes[at + index] = table[narrow[at + index]]
        at += 8
    for index in range(at, length):
        classes[index] = class_of(code_at(&copy, index))


cdef inline bytearray with_classes(Text* text):
    """Sets `text.classes`, for as long as the caller holds the result."""
    held = bytearray(text.length + 2 * MARGIN)
    fill_classes(text, held, EDGE)
    return held


cdef inline bint classify(Text* text, Room* room, uint8_t beyond) noexcept nogil:
    """The same without the GIL, until `release`. False if memory runs out."""
    cdef uint8_t* classes = room.classes
    if text.length > SHORT_TEXT:
        classes = <uint8_t*>malloc(<size_t>text.length + 2 * MARGIN)
    if classes != NULL:
        fill_classes(text, classes, beyond)
    return classes != NULL


cdef inline void release(Text* text) noexcept nogil:
    if text.classes != NULL and text.length > SHORT_TEXT:
        free(text.classes - MARGIN)
    text.classes = NULL


cdef inline int run_of(const Text* text, int at, uint8_t low, uint8_t high) noexcept nogil:
    """How many classes in a row, from `at` on, are in the range. It counts to 16, and has no branch to mispredict."""
    return lowest_bit(~sixteen_between(text.classes + at, low, high))


cdef inline int run_before(const Text* text, int end, uint8_t low, uint8_t high) noexcept nogil:
    return 31 - highest_bit(~(sixteen_between(text.classes + end - 16, low, high) << 16))


cdef inline int skip_blanks(const Text* text, int at, int step, bint quotes) noexcept nogil:
    """The first offset from `at` that is not a space or a single line end, nor a quote if those are skipped."""
    cdef int line_ends = 0, _
    cdef uint8_t kind
    for _ in range(80):
        kind = text.classes[at]
        if kind == NEWLINE:
            line_ends += ends_line(text, at)
            if line_ends > 1:
                break
        elif kind != SPACE and not (quotes and is_quote(kind)):
            break
        at += step
    return at
