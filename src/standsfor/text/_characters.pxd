# Reads a string without the GIL: what each character is, and the letter that it is compared as.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint16_t, uint32_t, uint8_t

cdef extern from "Python.h" nogil:
    Py_UCS4 PyUnicode_READ(int width, const void* data, Py_ssize_t index)
    bint likely(bint)
    bint Py_UNICODE_ISALPHA(Py_UCS4)
    bint Py_UNICODE_ISUPPER(Py_UCS4)
    bint Py_UNICODE_ISLOWER(Py_UCS4)
    bint Py_UNICODE_ISDIGIT(Py_UCS4)
    bint Py_UNICODE_ISDECIMAL(Py_UCS4)
    bint Py_UNICODE_ISSPACE(Py_UCS4)
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4)

cdef enum:
    # Word characters come first, so that `<= MARK` tests for them.
    LOWER, UPPER, DIGIT, CASELESS, MARK
    SPACE, NEWLINE, TAB
    HYPHEN, DASH, SLASH, APOSTROPHE, QUOTE, AMPERSAND, PLUS
    COMMA, PERIOD, COLON, SEMICOLON, EQUALS, OPEN, CLOSE, STOP, SYMBOL
    EDGE  # beyond the text

cdef enum:  # scripts; those from HAN on are written without spaces
    LATIN, CYRILLIC, ARABIC, HANGUL, OTHER_SCRIPT, HAN, HIRAGANA, KATAKANA
    SCRIPTS

cdef enum:
    TABLED = 0x2200

cdef struct Text:
    const void* data
    int width
    int length
    uint8_t* classes  # of its characters, once `classify` in _classes.pxd has run

cdef uint8_t CLASSES[TABLED]
cdef uint16_t FOLDED[TABLED]

cdef uint8_t class_beyond_table(uint32_t code) noexcept nogil


cdef inline Text view(str string):
    """Valid for as long as the caller holds `string`."""
    if len(string) > 1 << 30:
        raise ValueError("the text is too long")
    return Text(PyUnicode_DATA(string), PyUnicode_KIND(string), len(string), NULL)


cdef inline uint8_t class_of(uint32_t code) noexcept nogil:
    return CLASSES[code] if code < TABLED else class_beyond_table(code)


cdef inline uint8_t script_of(uint32_t code) noexcept nogil:
    """For a letter. Greek counts as Latin, since science mixes the two."""
    if code < 0x400 or 0x1D00 <= code < 0x3000 or 0xFB00 <= code <= 0xFB06 or 0xFF00 <= code <= 0xFF5E:
        return LATIN
    if code < 0x3000:
        return (CYRILLIC if code < 0x530 else ARABIC if 0x600 <= code < 0x780
                else HANGUL if 0x1100 <= code < 0x1200 else OTHER_SCRIPT)
    if 0x3040 <= code < 0x3100 or 0xFF66 <= code < 0xFFA0:
        return HIRAGANA if code < 0x30A0 else KATAKANA
    if code < 0xA000 or 0xF900 <= code < 0xFB00 or code >= 0x20000:
        return HAN
    return HANGUL if 0xAC00 <= code < 0xD800 else ARABIC if 0xFB50 <= code < 0xFF00 else LATIN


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


cdef inline uint8_t class_at(const Text* text, int at) noexcept nogil:
    """For a look here and there. A kernel that reads all of a text has `text.classes`."""
    return class_of(code_at(text, at)) if <unsigned>at < <unsigned>text.length else EDGE


cdef inline Py_UCS4 char_at(const Text* text, Py_ssize_t at) noexcept nogil:
    """Beyond either end there are line breaks, so the caller need not check bounds."""
    return code_at(text, at) if <size_t>at < <size_t>text.length else 10


cdef inline bint is_blank(uint8_t kind) noexcept nogil:
    return SPACE <= kind <= TAB


cdef inline bint is_quote(uint8_t kind) noexcept nogil:
    return kind == QUOTE or kind == APOSTROPHE


cdef inline bint ends_line(const Text* text, int at) noexcept nogil:
    """For a NEWLINE character: CR LF counts once."""
    return not (code_at(text, at) == 13 and at + 1 < text.length and code_at(text, at + 1) == 10)
