# Finds characters many at a time. A mask has one bit for each character of a block, the first one lowest.

from libc.stdint cimport uint16_t, uint32_t, uint8_t
from libc.string cimport memchr, memcpy, memset

from standsfor.text._characters cimport Text, code_at, likely

cdef extern from * nogil:
    """
    /* Every x86-64 processor has SSE2. Define STANDSFOR_PORTABLE to test there what the others run. */
    #if (defined(__SSE2__) || defined(_M_X64)) && !defined(STANDSFOR_PORTABLE)
    #include <emmintrin.h>
    static CYTHON_INLINE uint32_t standsfor_sixteen(const uint8_t* codes, uint8_t low, uint8_t high) {
        __m128i above = _mm_sub_epi8(_mm_loadu_si128((const __m128i*)codes), _mm_set1_epi8((char)low));
        return _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_min_epu8(above, _mm_set1_epi8((char)(high - low))), above));
    }
    #else
    static CYTHON_INLINE uint32_t standsfor_sixteen(const uint8_t* codes, uint8_t low, uint8_t high) {
        const uint64_t gather = PY_LITTLE_ENDIAN ? 0x0102040810204080ULL : 0x8040201008040201ULL;
        uint64_t halves[2];
        int at;
        for (at = 0; at < 16; at++) ((uint8_t*)halves)[at] = (uint8_t)(codes[at] - low) <= (uint8_t)(high - low);
        return (uint32_t)(halves[0] * gather >> 56 | halves[1] * gather >> 56 << 8);
    }
    #endif
    #ifdef _MSC_VER
    #include <intrin.h>
    static CYTHON_INLINE int standsfor_lowest(uint32_t x) { unsigned long at; _BitScanForward(&at, x); return at; }
    static CYTHON_INLINE int standsfor_highest(uint32_t x) { unsigned long at; _BitScanReverse(&at, x); return at; }
    #define standsfor_prefetch (void)
    #define standsfor_prefetch_once (void)
    #else
    #define standsfor_lowest __builtin_ctz
    #define standsfor_highest(bits) (31 - __builtin_clz(bits))
    #define standsfor_prefetch __builtin_prefetch
    #define standsfor_prefetch_once(address) __builtin_prefetch(address, 0, 0)
    #endif
    """
    uint32_t sixteen_between "standsfor_sixteen"(const uint8_t* codes, uint8_t low, uint8_t high)
    int lowest_bit "standsfor_lowest"(uint32_t bits)  # of bits that are not all 0
    int highest_bit "standsfor_highest"(uint32_t bits)
    void prefetch "standsfor_prefetch"(const void*)
    void prefetch_once "standsfor_prefetch_once"(const void*)  # without pushing anything out of the larger caches

cdef enum:
    BLOCK = 32


cdef inline const uint8_t* block_at(const Text* text, int at, uint8_t* spare) noexcept nogil:
    """The `BLOCK` characters from any offset, as bytes: 255 for one beyond Latin-1, and 0 beyond the text."""
    if likely(text.width == 1 and 0 <= at <= text.length - BLOCK):
        return <const uint8_t*>text.data + at
    copy_block(text[0], at, spare)
    return spare


cdef inline void copy_block(Text text, int at, uint8_t* block) noexcept nogil:
    cdef int first = max(0, -at), last = min(<int>BLOCK, text.length - at), index
    cdef uint16_t wide[BLOCK]
    if text.width == 2 and last - first == BLOCK:  # a loop that compilers vectorise
        memcpy(wide, <const uint16_t*>text.data + at, sizeof(wide))
        for index in range(BLOCK):
            block[index] = 255 if wide[index] >> 8 else <uint8_t>wide[index]
        return
    memset(block, 0, BLOCK)
    if text.width == 1 and first < last:
        memcpy(block + first, <const uint8_t*>text.data + (at + first), last - first)
        return
    for index in range(first, last):
        block[index] = min(code_at(&text, at + index), 255u)


cdef inline uint32_t between(const uint8_t* block, uint8_t low, uint8_t high) noexcept nogil:
    return sixteen_between(block, low, high) | sixteen_between(block + 16, low, high) << 16


cdef inline uint32_t equal_to(const uint8_t* block, uint8_t code) noexcept nogil:
    return between(block, code, code)


cdef inline uint32_t beyond_ascii(const uint8_t* block) noexcept nogil:
    return between(block, 128, 255)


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
