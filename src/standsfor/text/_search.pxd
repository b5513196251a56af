# Finds characters many at a time. A mask has one bit for each character of a block, the first one lowest.

from libc.stdint cimport uint32_t, uint8_t
from libc.string cimport memchr

from standsfor.text._characters cimport Text, code_at

cdef extern from * nogil:
    """
    #if (defined(__SSE2__) || defined(_M_X64)) && !defined(STANDSFOR_PLAIN)  /* every x86-64 processor has these */
    #include <emmintrin.h>
    static CYTHON_INLINE uint32_t standsfor_between(const uint8_t* block, uint8_t low, uint8_t high) {
        __m128i above = _mm_sub_epi8(_mm_loadu_si128((const __m128i*)block), _mm_set1_epi8((char)low));
        return _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_min_epu8(above, _mm_set1_epi8((char)(high - low))), above));
    }
    #else
    static CYTHON_INLINE uint32_t standsfor_between(const uint8_t* block, uint8_t low, uint8_t high) {
        uint8_t hits[16];
        uint64_t halves[2] = {0, 0};
        int at;
        for (at = 0; at < 16; at++) hits[at] = (uint8_t)(block[at] - low) <= (uint8_t)(high - low);
        for (at = 0; at < 16; at++) ((uint8_t*)halves)[PY_LITTLE_ENDIAN ? at : at ^ 7] = hits[at];
        return (uint32_t)(halves[0] * 0x0102040810204080ULL >> 56 | halves[1] * 0x0102040810204080ULL >> 56 << 8);
    }
    #endif
    #ifdef __GNUC__
    #define standsfor_prefetch __builtin_prefetch
    #else
    #define standsfor_prefetch (void)
    #endif
    """
    uint32_t between "standsfor_between"(const uint8_t* block, uint8_t low, uint8_t high)
    void prefetch "standsfor_prefetch"(const void*)

cdef enum:
    BLOCK = 16


cdef inline uint32_t equal_to(const uint8_t* block, uint8_t code) noexcept nogil:
    return between(block, code, code)


cdef inline int lowest_bit(uint32_t bits) noexcept nogil:
    """By de Bruijn's multiplication, which compilers know and turn into one instruction."""
    return (<const char*>b"\0\1\34\2\35\16\30\3\36\26\24\17\31\21\4\10\37\33\15\27\25\23\20\7\32\14\22\6\13\5\12\11")[
        <uint32_t>((bits & -bits) * 0x077CB531u) >> 27]


cdef inline int next_occurrence(const Text* text, uint32_t code, int at, int end) noexcept nogil:
    """The first offset of `code` in `[at, end)`, or -1."""
    cdef const char* base = <const char*>text.data
    cdef const char* hit
    cdef int shift = text.width >> 1
    while at < end:
        hit = <const char*>memchr(base + (<size_t>at << shift), code & 255, <size_t>(end - at) << shift)
        if hit == NULL:
            break
        at = (hit - base) >> shift
        if code_at(text, at) == code:
            return at
        at += 1
    return -1
