cimport cython
from cpython.mem cimport PyMem_Calloc
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from standsfor.dictionary._terms cimport TERMS
from standsfor.text._characters cimport Text

cdef enum:
    SLOT_BITS = 17
    STEM = 7

cdef enum:  # what is noted of a word
    STOP = 1
    MINOR = 2  # "of", "and"
    CAPITAL = 4
    PLAIN = 8  # two letters or more, and only the first may be a capital
    JOINED = 16  # one space or hyphen parts it from the word before

cdef struct Word:
    int start
    uint16_t term
    uint8_t initial
    uint8_t flags


@cython.final
cdef class Vocabulary:
    cdef readonly bytes known
    cdef readonly int size
    cdef uint16_t slots[1 << SLOT_BITS]  # a term plus 1
    cdef uint8_t flags[TERMS]

    cdef inline uint32_t slot(self, uint64_t stem) noexcept
    cdef inline uint16_t term(self, uint64_t stem) noexcept
    cdef int fill(self, const Text* text, Word* words) noexcept


cdef int word_end(const Text* text, int at) noexcept


cdef inline void* zeroed(size_t count, size_t size) except NULL:
    cdef inline void* memory = PyMem_Calloc(count + 1, size)
    if memory == NULL:
        raise MemoryError
    return memory
