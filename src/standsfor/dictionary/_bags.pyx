"""Makes the bags that `context.py` describes: runs of three bytes, a little-endian term and its count or weight."""

cimport cython
from libc.math cimport log, rint, sqrt
from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t
from libc.stdlib cimport calloc, free, malloc, qsort
from libc.string cimport memset

from standsfor.dictionary._terms cimport RARITY_UNIT, TERMS

TERM_COUNT, UNITS_A_NAT = TERMS, RARITY_UNIT

cdef enum:
    CLASSES = 512
    STEM = 6  # characters
    STOP_SLOTS = 4096

cdef struct Term:
    uint64_t key
    double weight
    uint32_t order  # which of two equals comes first
    uint16_t term

cdef uint32_t CRC[256]
cdef uint8_t SMALL[256]  # 0 between words
cdef double DAMPED[256]


cdef void fill_tables():
    cdef uint32_t byte, crc
    for byte in range(256):
        crc = byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xEDB88320U if crc & 1U else 0U)
        CRC[byte] = crc
        SMALL[byte] = byte if byte > 127 else ord(chr(byte).lower()) if chr(byte).isalnum() else 0
        DAMPED[byte] = 1 + log(max(byte, 1))


fill_tables()


cdef inline uint64_t extended(uint64_t key, uint8_t byte) noexcept:
    return (key + byte) * 0x9E3779B97F4A7C15ULL


cdef int by_weight(const void* one, const void* other) noexcept nogil:
    cdef const Term* left = <const Term*>one
    cdef const Term* right = <const Term*>other
    if left.weight != right.weight:
        return -1 if left.weight > right.weight else 1
    return (left.order > right.order) - (left.order < right.order)


cdef inline bint is_sorted(const Term* terms, size_t size) noexcept:
    cdef size_t at
    for at in range(1, size):
        if by_weight(terms + at - 1, terms + at) > 0:
            return False
    return True


@cython.final
cdef class Tally:
    """Up to `most` terms, in the order in which their keys first came."""

    cdef Term* terms
    cdef uint32_t* slots  # a term's place, from 1
    cdef size_t size, mask

    def __cinit__(self, size_t most):
        self.mask = 1
        while self.mask <= most + most // 2:
            self.mask = 2 * self.mask + 1
        self.terms, self.slots = <Term*>malloc((most + 1) * sizeof(Term)), <uint32_t*>calloc(self.mask + 1, 4)
        if not self.terms or not self.slots:
            raise MemoryError

    def __dealloc__(self):
        free(self.terms)
        free(self.slots)

    cdef inline Term* find(self, uint64_t key) noexcept:
        cdef size_t slot = key >> 32 & self.mask
        while self.slots[slot] and self.terms[self.slots[slot] - 1].key != key:
            slot = slot + 1 & self.mask
        if not self.slots[slot]:
            self.terms[self.size] = Term(key, 0, 0, 0)
            self.size += 1
            self.slots[slot] = self.size
        return &self.terms[self.slots[slot] - 1]

    cdef void keep_heaviest(self, size_t most):
        """Sorting by comparisons alone takes most of a profile's time, so the terms first go into classes by weight."""
        cdef uint32_t ends[CLASSES + 1]
        cdef double scale = 1e-9
        cdef size_t at, start = 0
        cdef Term* ordered = <Term*>malloc((self.size + 1) * sizeof(Term))
        if not ordered:
            raise MemoryError
        memset(ends, 0, sizeof(ends))
        for at in range(self.size):
            scale = max(scale, self.terms[at].weight)
        scale = (CLASSES - 1) / scale
        for at in range(self.size):
            ends[CLASSES - <int>(self.terms[at].weight * scale)] += 1
        for at in range(<size_t>CLASSES):
            ends[at + 1] += ends[at]
        for at in range(self.size):
            start = CLASSES - 1 - <int>(self.terms[at].weight * scale)
            ordered[ends[start]] = self.terms[at]
            ends[start] += 1
        free(self.terms)
        self.terms, self.size, start = ordered, min(self.size, most), 0
        for at in range(<size_t>CLASSES):
            if start < self.size and not is_sorted(ordered + start, ends[at] - start):
                qsort(ordered + start, ends[at] - start, sizeof(Term), by_weight)
            start = ends[at]

    cdef bytes packed(self, double scale):
        cdef bytearray bag = bytearray(3 * self.size)
        cdef uint8_t* out = bag
        cdef size_t at
        for at in range(self.size):
            out[3 * at], out[3 * at + 1] = self.terms[at].term & 255, self.terms[at].term >> 8
            out[3 * at + 2] = <uint8_t>min(rint(self.terms[at].weight * scale), 255)
        return bytes(bag)


@cython.final
cdef class Words:
    """Counts words by their first letters, but for `stop_words`. All is UTF-8, and small beyond ASCII."""

    cdef uint64_t stops[STOP_SLOTS]

    def __init__(self, list stop_words):
        cdef uint64_t key
        cdef uint8_t byte
        if len(stop_words) > STOP_SLOTS // 2:
            raise ValueError("too many stop words")
        for word in stop_words:
            key = 0
            for byte in <bytes?>word:
                key = extended(key, byte)
            self.stop_slot(key)[0] = key

    cdef inline uint64_t* stop_slot(self, uint64_t key) noexcept:
        cdef size_t slot = (key >> 32) % STOP_SLOTS
        while self.stops[slot] and self.stops[slot] != key:
            slot = (slot + 1) % STOP_SLOTS
        return &self.stops[slot]

    def bag(self, bytes text not None, limit=None):
        """The terms with their counts, in the text's order; or the `limit` commonest, if there are more."""
        cdef const uint8_t* at = text  # It ends with a zero.
        cdef const uint8_t* end = at + len(text)
        cdef Tally tally = Tally.__new__(Tally, len(text) // 2 + 1)
        cdef uint64_t word, stem
        cdef uint32_t crc
        cdef int letters
        cdef Term* term
        while at < end:
            if SMALL[at[0]]:
                stem, crc, letters = 0, 0xFFFFFFFFU, 0
                while SMALL[at[0]] and (letters < STEM or at[0] >> 6 == 2):
                    stem, crc = extended(stem, SMALL[at[0]]), CRC[<uint8_t>crc ^ SMALL[at[0]]] ^ crc >> 8
                    letters += at[0] >> 6 != 2
                    at += 1
                word = stem
                while SMALL[at[0]]:
                    word = extended(word, SMALL[at[0]])
                    at += 1
                if not self.stop_slot(word)[0]:
                    term = tally.find(stem)
                    term.term, term.order, term.weight = <uint16_t>~crc, term - tally.terms, term.weight + 1
            at += 1
        if limit is not None and tally.size > <size_t>limit:
            tally.keep_heaviest(limit)
        return tally.packed(1)


def count_terms(bytearray frequencies not None, bytes bags not None):
    """Add one to each term's place in `frequencies`, which holds 32-bit numbers."""
    if len(frequencies) != TERMS * sizeof(uint32_t):
        raise ValueError("a frequency is needed for each term")
    cdef uint32_t* counts = <uint32_t*><char*>frequencies
    cdef const uint8_t* terms = bags
    cdef Py_ssize_t at
    for at in range(len(bags) // 3):
        counts[terms[3 * at] | terms[3 * at + 1] << 8] += 1


def profile(documents, bytes rarities not None, size_t size):
    """The `size` heaviest terms of the centroid of some documents' keywords, each a TF-IDF vector of unit length."""
    if len(rarities) != TERMS:
        raise ValueError("a rarity is needed for each term")
    cdef const uint8_t* rarity = rarities
    cdef bytes document
    cdef const uint8_t* bag
    cdef Tally tally = Tally.__new__(Tally, sum(map(len, documents)) // 3)
    cdef bint is_alone = len(documents) == 1
    cdef Py_ssize_t at, count
    cdef double length, weight
    cdef uint32_t order
    cdef uint16_t number
    cdef Term* term
    for document in documents:
        bag, count, length = document, len(document) // 3, 0
        for at in range(count):
            weight = DAMPED[bag[3 * at + 2]] * rarity[bag[3 * at] | bag[3 * at + 1] << 8]
            length += weight * weight
        length = sqrt(length) or 1
        for at in range(count):
            number = bag[3 * at] | bag[3 * at + 1] << 8
            order = at if is_alone else number
            term = tally.find(<uint64_t>order << 32)
            term.term, term.order = number, order
            term.weight += DAMPED[bag[3 * at + 2]] * rarity[number] / length
    tally.keep_heaviest(size)
    return tally.packed(255 / max(tally.terms[0].weight if tally.size else 0, 1e-9))
