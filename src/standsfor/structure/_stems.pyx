"""Looks for many parts of words at once. Every text goes through it, so it must cost far less than the finder."""

cimport cython
from libc.stdint cimport uint32_t, uint8_t

from standsfor.text._characters cimport LOWER, Text, char_at, class_at, code_at, fold, is_blank, view
from standsfor.text._search cimport BLOCK, between, block_at, lowest_bit, next_occurrence

cdef enum:
    SLOT_BITS = 14
    SLOTS = 1 << SLOT_BITS
    KEY_LENGTH = 4  # A key packs the low bytes of a stem's first four characters, which are rarer than its last.
    LONGEST_HEADING = 90
    LONGEST_IN_SMALL_LETTERS = 40  # A longer line that starts with a small letter goes on with a sentence.
    LINE_HEAD = 30
    LABEL_REACH = 100


cdef inline uint32_t slot(uint32_t key) noexcept:
    return (key * <uint32_t>2654435761U) >> (32 - SLOT_BITS)


cdef inline int find(const Text* text, Py_UCS4 mark, int start) noexcept:
    """The next `mark`, or the end."""
    cdef int at = next_occurrence(text, mark, start, text.length)
    return text.length if at < 0 else at


cdef inline bint precedes_term(const Text* text, int stop) noexcept:
    """Whether a space, a word and a comma follow, as in "Abbreviations. LAI, leaf area index"."""
    cdef uint8_t spare[BLOCK]
    cdef const uint8_t* block = block_at(text, stop + 2, spare)
    cdef int at = stop + 2 + lowest_bit(~between(block, c"-", c"z") | 1u << BLOCK - 1)  # past what is plainly neither
    if char_at(text, stop + 1) == " ":
        for at in range(at, min(stop + LABEL_REACH, text.length)):
            if code_at(text, at) == c",":
                return True
            if is_blank(class_at(text, at)):
                break
    return False


@cython.final
cdef class Stems:
    """With `folded`, case and accents do not count. Strings are cast, so that subclasses such as NumPy's pass."""

    cdef dict by_slot
    cdef bint folded
    cdef uint8_t[SLOTS >> 3] openings  # One bit a slot, to stay in the cache.
    cdef uint8_t[256] latin_1  # The low byte of each, as it is compared.
    cdef uint32_t lowest_short  # Stems shorter than a key go by their first character, and none is below this.

    def __init__(self, stems, *, folded):
        cdef uint32_t key
        self.by_slot, self.folded, self.lowest_short = {}, folded, 0x110000
        for key in range(256U):
            self.latin_1[key] = fold(key) if folded else key
        for stem in stems:
            codes = [fold(ord(letter)) if folded else ord(letter) for letter in stem]
            if len(codes) < KEY_LENGTH:
                key = codes[0]
                self.lowest_short = min(self.lowest_short, key)
            else:
                key = int.from_bytes(bytes([code & 255 for code in codes[:KEY_LENGTH]]), "big")
            self.openings[slot(key) >> 3] |= 1 << (slot(key) & 7)
            self.by_slot.setdefault(slot(key), []).append("".join(map(chr, codes)))

    def labels(self, string):
        """Where each stem starts that stands shortly before a mark that can close a label."""
        cdef Text text = view(<str>string)
        cdef list found = []
        cdef Py_UCS4 mark
        cdef int at, start
        for mark in <str>(":." if text.width == 1 else ":：—."):
            start, at = 0, find(&text, mark, 0)
            while at < text.length:
                if mark != "." or precedes_term(&text, at):
                    self.scan(&text, max(start, at - LABEL_REACH), at, found)
                    start = at
                at = find(&text, mark, at + 1)
        return sorted(set(found)) if found else found

    def lines(self, string):
        """The span of each line that could be a heading and has a stem, or that starts with one."""
        cdef Text text = view(<str>string)
        cdef int start = 0, first, end
        cdef list lines = []
        cdef list found = []
        while start < text.length:
            first, end = start, find(&text, "\n", start)
            while first < end and is_blank(class_at(&text, first)):
                first += 1
            if end - first <= LONGEST_IN_SMALL_LETTERS or class_at(&text, first) != LOWER:
                self.scan(&text, first, end if end - start <= LONGEST_HEADING else start + LINE_HEAD, found)
            if found:
                lines.append((start, end))
                found = []
            start = end + 1
        return lines

    cdef inline bint may_open(self, uint32_t key) noexcept:
        return self.openings[slot(key) >> 3] >> (slot(key) & 7) & 1

    cdef inline uint32_t code(self, const Text* text, int at) noexcept:
        return fold(code_at(text, at)) if self.folded else code_at(text, at)

    cdef int scan(self, const Text* text, int start, int end, list found) except -1:
        cdef uint32_t key = 0, code
        cdef Py_ssize_t at
        cdef const uint8_t* narrow = <const uint8_t*>text.data
        if text.width == 1 and self.lowest_short > 255:
            for at in range(start, end):
                key = key << 8 | self.latin_1[narrow[at]]
                if self.may_open(key):
                    self.confirm(slot(key), text, start, at + 1 - KEY_LENGTH, end, found)
            return 0
        for at in range(start, end):
            code = self.code(text, at)
            key = key << 8 | code & 255U
            if self.may_open(key):
                self.confirm(slot(key), text, start, at + 1 - KEY_LENGTH, end, found)
            if code >= self.lowest_short and self.may_open(code):
                self.confirm(slot(code), text, start, at, end, found)
        return 0

    cdef int confirm(self, uint32_t place, const Text* text, int start, int first, int end, list found) except -1:
        cdef str stem
        cdef int size
        for stem in <list>self.by_slot[place]:
            size = 0
            if start <= first <= end - len(stem):
                while size < len(stem) and self.code(text, first + size) == <uint32_t>stem[size]:
                    size += 1
                if size == len(stem):
                    found.append(first)
        return 0
