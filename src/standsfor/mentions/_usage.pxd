# What public text shows of a spelling: who uses it, who defines it, and whether its letters run like a word's.

from libc.stdint cimport int8_t, uint32_t, uint64_t, uint8_t

from standsfor.mentions._table cimport NO_LETTERS, extend
from standsfor.text._characters cimport Py_UNICODE_TOLOWER, Text, char_at, code_at, likely
from standsfor.text._search cimport prefetch

cdef enum:
    TRIGRAMS = 1 << 15
    STEPS = 16  # a count is stored as STEPS * log2(1 + count)

cdef struct Usage:  # in documents; for a word in small letters, `defined` counts those that have it in title case
    uint32_t key
    uint8_t used, defined, sources
    uint8_t votes  # two bits for each kind: how often it was labelled so; for a word, whether it is a function word

cdef struct Evidence:
    const Usage* entries  # an open hash table, where a key of 0 is free
    uint64_t size
    const int8_t* trigrams


cdef inline uint32_t small(uint32_t code) noexcept nogil:
    return code + 32 * (code - c"A" < 26u) if likely(code < 128) else <uint32_t>Py_UNICODE_TOLOWER(code)


cdef inline bint is_spelled(uint32_t code) noexcept nogil:
    return likely(c"." < code < 0x2010) or <Py_UCS4>code not in ".-‐‑ "


cdef inline uint32_t spelling_key(const Text* text, Py_ssize_t start, Py_ssize_t end, bint in_small) noexcept nogil:
    """For a span inside the text."""
    cdef uint64_t key = NO_LETTERS
    cdef uint32_t code
    cdef Py_ssize_t index
    for index in range(start, end):
        code = code_at(text, index)
        if is_spelled(code):
            key = extend(key, small(code) if in_small else code)
    return (key >> 32) | 1


cdef inline Usage usage_by_key(const Evidence* evidence, uint32_t key) noexcept nogil:
    cdef uint64_t index = key * evidence.size >> 32
    while evidence.entries[index].key and evidence.entries[index].key != key:
        index = index + 1 if index + 1 < evidence.size else 0
    return evidence.entries[index]


cdef inline uint32_t anticipated(const Evidence* evidence, uint32_t key) noexcept nogil:
    """`key`, whose entry is now on its way: the table is larger than the processor's nearer caches."""
    prefetch(&evidence.entries[key * evidence.size >> 32])
    return key


cdef inline Usage usage_of(
    const Evidence* evidence, const Text* text, Py_ssize_t start, Py_ssize_t end, bint in_small
) noexcept nogil:
    return usage_by_key(evidence, spelling_key(text, start, end, in_small))


cdef inline uint32_t trigram(uint32_t first, uint32_t second, uint32_t third) noexcept nogil:
    return <uint32_t>(((first * 1009u + second) * 1009u + third) * 2654435761u) >> 17


cdef inline float wordlikeness(
    const Evidence* evidence, const Text* text, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """The mean log odds that its runs of three letters come from a word, and not from an acronym."""
    cdef int total = 0
    cdef uint32_t first = c" ", second = small(char_at(text, start)), third
    cdef Py_ssize_t index
    for index in range(start + 1, end + 1):
        third = small(char_at(text, index)) if index < end else c" "
        total += evidence.trigrams[trigram(first, second, third)]
        first, second = second, third
    return total / <float>(STEPS * (end - start))
