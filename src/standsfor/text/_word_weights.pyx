"""Adds up the weights of a few known words in a text, without making a string of any word."""

cimport cython
from libc.stdint cimport int8_t, uint64_t

from standsfor.text._characters cimport Py_UNICODE_ISSPACE, Text, code_at, view

cdef enum:
    SLOTS = 1 << 11
    AT_ONCE = 512  # characters

cdef uint64_t IN_WORD[256]  # all ones, or none
for code in range(256):
    IN_WORD[code] = 0 if chr(code).isspace() else <uint64_t>-1


cdef inline uint64_t extended(uint64_t key, uint64_t code) noexcept:
    return (key + code + 1) * 0x9E3779B97F4A7C15ULL


@cython.final
cdef class WordWeights:
    cdef uint64_t keys[SLOTS]
    cdef int8_t weights[SLOTS]

    def __init__(self, dict weights not None):
        cdef uint64_t key
        cdef Py_UCS4 code
        if len(weights) > SLOTS // 2:
            raise ValueError("too many words")
        for word, weight in weights.items():
            key = 0
            for code in <str?>word:
                key = extended(key, code)
            self.weights[self.slot(key)] = weight
            self.keys[self.slot(key)] = key

    cdef inline size_t slot(self, uint64_t key) noexcept:
        cdef size_t slot = key >> 53
        while self.keys[slot] and self.keys[slot] != key:
            slot = (slot + 1) % SLOTS
        return slot

    def total(self, str string not None):
        """Over `string.split()`. Words are first gathered without a branch, which their ends would mispredict."""
        cdef Text text = view(string)
        cdef uint64_t keys[AT_ONCE + 1]
        cdef uint64_t key = 0, code, in_word
        cdef int start = 0, at, count, total = 0
        while start < text.length:
            count = 0
            for at in range(start, min(start + AT_ONCE, text.length)):
                code = code_at(&text, at)
                in_word = IN_WORD[code] if code < 256 else <uint64_t>Py_UNICODE_ISSPACE(code) - 1
                keys[count] = key
                count += ~in_word & 1
                key = extended(key, code) & in_word
            for at in range(count):
                total += self.weights[self.slot(keys[at])]
            start += AT_ONCE
        return total + self.weights[self.slot(key)]
