# What each character is, and the letter that it is compared as.

from unicodedata import category, normalize

cdef extern from "Python.h" nogil:
    Py_UCS4 PyUnicode_READ(int width, const void* data, Py_ssize_t index)
    bint likely(bint)
    bint Py_UNICODE_ISALPHA(Py_UCS4)
    bint Py_UNICODE_ISUPPER(Py_UCS4)
    bint Py_UNICODE_ISLOWER(Py_UCS4)
    bint Py_UNICODE_ISDIGIT(Py_UCS4)
    bint Py_UNICODE_ISSPACE(Py_UCS4)
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4)

cdef enum:
    # Word characters come first, so that `<= MARK` tests for them.
    LOWER, UPPER, DIGIT, CASELESS, MARK
    SPACE, NEWLINE, TAB
    HYPHEN, DASH, SLASH, APOSTROPHE, QUOTE, AMPERSAND, PLUS
    COMMA, PERIOD, COLON, SEMICOLON, EQUALS, OPEN, CLOSE, STOP, SYMBOL
    EDGE  # beyond the text

cdef enum:
    TABLED = 0x2200

cdef struct Text:
    const void* data
    int width
    int length

cdef uint8_t CLASSES[TABLED]
cdef uint16_t FOLDED[TABLED]


cdef uint8_t class_by_property(Py_UCS4 character) noexcept nogil:
    if Py_UNICODE_ISUPPER(character):
        return UPPER
    if Py_UNICODE_ISLOWER(character):
        return LOWER
    if Py_UNICODE_ISALPHA(character):
        return CASELESS
    if Py_UNICODE_ISDIGIT(character):
        return DIGIT
    return SPACE if Py_UNICODE_ISSPACE(character) else SYMBOL


cdef uint8_t class_beyond_table(uint32_t code) noexcept nogil:
    if 0xFF01 <= code <= 0xFF5E:  # full-width ASCII
        return CLASSES[code - 0xFEE0]
    if code in (0x3008, 0x300A, 0x3010, 0x3014, 0x27E8):
        return OPEN
    if code in (0x3009, 0x300B, 0x3011, 0x3015, 0x27E9):
        return CLOSE
    if 0x300C <= code <= 0x300F:
        return QUOTE
    if code == 0x3001:
        return COMMA
    if code == 0x3002 or code == 0xFFFC:  # readers write U+FFFC for code and maths
        return STOP
    if code == 0x2212:
        return HYPHEN
    return class_by_property(code)


cdef void fill_character_tables():
    cdef uint32_t code
    for code in range(TABLED):
        CLASSES[code] = class_by_property(code)
        FOLDED[code] = Py_UNICODE_TOLOWER(code)
        if code >= 0x300 and CLASSES[code] == SYMBOL and category(chr(code))[0] == "M":
            CLASSES[code] = MARK
    for first, last in ((0xAA, 0x250), (0x370, 0x500), (0x1E00, 0x2000), (0x2070, 0x208A)):
        for code in range(first, last):
            if CLASSES[code] <= DIGIT:
                FOLDED[code] = Py_UNICODE_TOLOWER(normalize("NFKD", chr(code))[0])
    for letter, plain in zip("øØæÆœŒßđĐłŁıς", "ooaaoosddlliσ"):
        FOLDED[ord(letter)] = ord(plain)
    for characters, kind in (
        ("\u00ad\u200c\u200d\u2060®™", MARK), ("\u200b\u200e\u200f", SPACE),
        ("\n\r\x0b\x0c\x85\u2028", NEWLINE), ("\t", TAB),
        ("-\u2010\u2011\u2012\u2013_", HYPHEN), ("\u2014\u2015", DASH), ("/", SLASH),
        ("'’‘`´′", APOSTROPHE), ('"“”„«»‹›', QUOTE), ("&", AMPERSAND), ("+⁺", PLUS),
        (",،", COMMA), (".", PERIOD), (":", COLON), (";؛", SEMICOLON), ("=", EQUALS),
        ("([{", OPEN), (")]}", CLOSE), ("!?•|\u2029\0", STOP),
    ):
        for character in characters:
            CLASSES[ord(character)] = kind


fill_character_tables()


cdef inline uint8_t class_of(uint32_t code) noexcept nogil:
    return CLASSES[code] if code < TABLED else class_beyond_table(code)


cdef inline uint32_t fold(uint32_t code) noexcept nogil:
    """The character in lower case and without accents; always one character, so offsets hold."""
    if code < TABLED:
        return FOLDED[code]
    if 0xFF01 <= code <= 0xFF5E:
        return FOLDED[code - 0xFEE0]
    if 0xFB00 <= code <= 0xFB04:  # ligatures
        return c"f"
    return Py_UNICODE_TOLOWER(code)


cdef inline uint32_t code_at(const Text* text, int at) noexcept nogil:
    """Only for an offset known to be inside the text."""
    return PyUnicode_READ(text.width, text.data, at)


cdef inline uint8_t class_inside(const Text* text, int at) noexcept nogil:
    if likely(text.width == 1):
        return CLASSES[(<const uint8_t*>text.data)[at]]
    return class_of(code_at(text, at))


cdef inline uint8_t class_at(const Text* text, int at) noexcept nogil:
    return class_inside(text, at) if <unsigned>at < <unsigned>text.length else EDGE


cdef inline uint32_t code_at_or_space(const Text* text, int at) noexcept nogil:
    return code_at(text, at) if <unsigned>at < <unsigned>text.length else 32


cdef inline bint is_blank(uint8_t kind) noexcept nogil:
    return SPACE <= kind <= TAB


cdef inline bint is_quote(uint8_t kind) noexcept nogil:
    return kind == QUOTE or kind == APOSTROPHE


cdef inline bint ends_line(const Text* text, int at) noexcept nogil:
    """For a NEWLINE character: CR LF counts once."""
    return not (code_at(text, at) == 13 and at + 1 < text.length and code_at(text, at + 1) == 10)


cdef inline int skip_blanks(const Text* text, int at, int step, bint quotes) noexcept nogil:
    """The first offset from `at` that is not a space or a single line end, nor a quote if those are skipped."""
    cdef int line_ends = 0, _
    cdef uint8_t kind
    for _ in range(80):
        kind = class_at(text, at)
        if kind == NEWLINE:
            line_ends += ends_line(text, at)
            if line_ends > 1:
                break
        elif kind != SPACE and not (quotes and is_quote(kind)):
            break
        at += step
    return at
