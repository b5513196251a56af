# Whole tokens, such as "CD40" and "mAbs", where `_words.pxd` would see their pieces.

from libc.stdint cimport uint32_t, uint8_t

from standsfor.text._characters cimport (
    CASELESS, CLASSES, DIGIT, LOWER, MARK, NEWLINE, SPACE, SYMBOL, TAB, UPPER, Py_UNICODE_ISDECIMAL, Py_UNICODE_ISSPACE,
    Text, char_at, class_of, code_at, likely,
)
from standsfor.text._classes cimport Room, classify, run_before, run_of
from standsfor.text._search cimport BLOCK, beyond_ascii, block_at, lowest_bit, sixteen_between

cdef struct Token:
    Py_ssize_t start, end, upper, lower, digits


cdef inline uint8_t kind_of(Py_UCS4 character) noexcept nogil:
    """The character's class, except that what only clings to a token is a SYMBOL, and so stays out of its span."""
    cdef uint32_t code = character
    return CLASSES[code] if likely(code < 0xA0) else kind_beyond_ascii(code)


cdef inline uint8_t kind_beyond_ascii(uint32_t code) noexcept nogil:
    cdef uint8_t kind = class_of(code)
    if kind == MARK and code >= 0x370 or code == 0xAE:  # "®", or a vowel sign of another script
        return CASELESS if 0x900 <= code < 0xE00 else SYMBOL
    if kind == DIGIT and not Py_UNICODE_ISDECIMAL(code):  # a footnote's number
        return SYMBOL
    if kind == SPACE and not Py_UNICODE_ISSPACE(code):  # zero width
        return SYMBOL
    if 0x1D400 <= code < 0x1D800 or code in (0xAA, 0xBA):  # mathematical letters and ordinal marks
        return SYMBOL
    return NEWLINE if code == 0x2029 else kind


cdef inline bint find_kinds(Text* text, Room* room) noexcept nogil:
    """As `classify`, for the functions below. Beyond either end there are line breaks."""
    cdef uint8_t spare[BLOCK]
    cdef uint32_t others
    cdef int start = 0, at
    if not classify(text, room, NEWLINE):
        return False
    while start < text.length:
        others = beyond_ascii(block_at(text, start, spare))
        while others:
            at = start + lowest_bit(others)
            text.classes[at] = kind_of(code_at(text, at))
            others &= others - 1
        start += BLOCK
    return True


cdef inline uint8_t kind_at(const Text* text, Py_ssize_t index) noexcept nogil:
    return text.classes[index]


cdef inline bint in_token(uint8_t kind) noexcept nogil:
    return kind <= DIGIT or kind == MARK


cdef inline bint is_cased(uint8_t kind) noexcept nogil:
    return kind <= UPPER


cdef inline bint is_unspaced(Py_UCS4 character) noexcept nogil:
    """Whether it is a letter of a script without spaces, such as Chinese or Thai: a word by itself."""
    cdef uint32_t code = character
    return (0xE00 <= code < 0xF00 or 0x3000 <= code < 0xA000 or code >= 0x20000) and class_of(code) == CASELESS


cdef inline bint is_hyphen(Py_UCS4 character) noexcept nogil:
    return character in "-‐‑"


cdef inline bint space_at(const Text* text, Py_ssize_t index) noexcept nogil:
    """Whether there is white space other than a line break."""
    return kind_at(text, index) in (SPACE, TAB)


cdef inline bint spells(const Text* text, Py_ssize_t start, const char* literal) noexcept nogil:
    cdef Py_ssize_t index = 0
    while literal[index] and <unsigned int>char_at(text, start + index) == <unsigned int>literal[index]:
        index += 1
    return not literal[index]


cdef inline Token token_at(const Text* text, Py_ssize_t start) noexcept nogil:
    """The run of cased letters and digits from `start`, which can be empty."""
    cdef int size = run_of(text, start, LOWER, DIGIT)
    return carried_on(text, counted(text, start, size))


cdef inline Token counted(const Text* text, Py_ssize_t start, int size) noexcept nogil:
    """For at most 16 cased letters and digits."""
    cdef const uint8_t* kinds = text.classes + start
    cdef uint32_t inside = (1u << size) - 1
    cdef uint32_t counts = bits_in_halves(
        sixteen_between(kinds, UPPER, UPPER) & inside | (sixteen_between(kinds, DIGIT, DIGIT) & inside) << 16)
    return Token(start, start + size, counts & 255, size - (counts & 255) - (counts >> 16), counts >> 16)


cdef inline uint32_t bits_in_halves(uint32_t bits) noexcept nogil:
    """How many bits are set in each half, in that half."""
    bits -= bits >> 1 & 0x55555555u
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u)
    bits = bits + (bits >> 4) & 0x0F0F0F0Fu
    return bits + (bits >> 8) & 0x00FF00FFu


cdef inline Token carried_on(const Text* text, Token word) noexcept nogil:
    cdef int current = kind_at(text, word.end)
    while in_token(current):
        count_in(&word, current)
        word.end += 1
        current = kind_at(text, word.end)
    return word


cdef inline void count_in(Token* word, int kind) noexcept nogil:
    word.upper += kind == UPPER
    word.lower += kind == LOWER
    word.digits += kind == DIGIT


cdef inline Token token_before(const Text* text, Py_ssize_t end) noexcept nogil:
    """The word that ends at `end`; of a long one, the last 30 characters."""
    cdef int size = run_before(text, end, LOWER, DIGIT)
    cdef Token word = counted(text, end - size, size)
    cdef int current = kind_at(text, word.start - 1)
    while in_token(current) and end - word.start < 30:
        count_in(&word, current)
        word.start -= 1
        current = kind_at(text, word.start - 1)
    return carried_on(text, word) if word.start < end else word


cdef inline bint is_title_case(const Text* text, Token word) noexcept nogil:
    return word.upper == 1 and word.lower > 0 and not word.digits and kind_at(text, word.start) == UPPER
