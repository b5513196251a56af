cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from standsfor.dictionary._vocabulary cimport Vocabulary, Word

cdef enum:
    DIMENSIONS = 96
    NEAR_TERMS = 10
    PLACES = 4
    PHRASE_REACH = 20000  # words on either side of a short form, so that time grows only with the text's length
    PHRASES = 32

cdef struct TermSet:
    uint8_t bits[8192]  # one for each term

cdef struct Phrase:
    int first, last, count, skipped
    uint32_t key
    bint is_name, stands_alone
    float rarity


cdef inline bint has(const TermSet* terms, uint16_t term) noexcept:
    return terms.bits[term >> 3] >> (term & 7) & 1


cdef inline bint added(TermSet* terms, uint16_t term) noexcept:
    """Whether it is new."""
    cdef bint is_new = not has(terms, term)
    terms.bits[term >> 3] |= 1 << (term & 7)
    return is_new


cdef inline float dot(const float* one, const float* other) noexcept:
    cdef float sums[8]  # several, so that the compiler may work on them at once
    cdef int block, lane
    memset(sums, 0, sizeof(sums))
    for block in range(DIMENSIONS // 8):
        for lane in range(8):
            sums[lane] += one[8 * block + lane] * other[8 * block + lane]
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7]


cdef inline void normalise(float* vector) noexcept:
    cdef float scale = 1 / sqrtf(dot(vector, vector) + <float>1e-9)
    cdef int index
    for index in range(DIMENSIONS):
        vector[index] *= scale


@cython.final
cdef class Space:
    cdef readonly Vocabulary vocabulary
    cdef bytes rarities, directions

    cdef float rarity(self, uint16_t term) noexcept
    cdef void add(self, float* vector, uint16_t term, float weight) noexcept


@cython.final
cdef class Topic:
    cdef str text
    cdef Space space
    cdef Word* words
    cdef uint32_t* pairs  # a hash table of each two terms that follow each other
    cdef int count, kept, distinct, unknown, pair_bits
    cdef TermSet terms
    cdef float vector[DIMENSIONS]

    cdef uint32_t* pair(self, uint32_t first, uint32_t second) noexcept
    cdef int word_at(self, int offset) noexcept
    cdef void gather(self, int word, int reach, uint16_t own, TermSet* terms, float* vector) noexcept
    cdef int phrases(self, const uint8_t* letters, int size, int word, Phrase* found) noexcept
    cdef bint spells(self, int first, const uint8_t* letters, int size, bint minor_counts, Phrase* phrase) noexcept
