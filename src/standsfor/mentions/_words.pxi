# Characters, words and hash tables: what the scan is built from. Nothing here needs the GIL.

from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc

cdef extern from "Python.h" nogil:
    Py_UCS4 PyUnicode_READ(int kind, void* data, Py_ssize_t index)
    bint Py_UNICODE_ISALPHA(Py_UCS4)
    bint Py_UNICODE_ISDECIMAL(Py_UCS4)
    bint Py_UNICODE_ISLOWER(Py_UCS4)
    bint Py_UNICODE_ISSPACE(Py_UCS4)
    bint Py_UNICODE_ISUPPER(Py_UCS4)
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4)

cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)

cdef enum:
    UPPER = 1
    LOWER = 2
    DIGIT = 4
    MARK = 8  # a combining accent or a soft hyphen
    UNCASED = 16  # a letter of a script with spaces and no capitals, such as Arabic
    UNSPACED = 32  # a letter of a script without spaces, such as Chinese: a word by itself
    SPACE = 64
    LETTER = UPPER | LOWER
    IN_WORD = UPPER | LOWER | DIGIT | MARK

cdef struct Text:
    int width
    void* data
    Py_ssize_t length

cdef struct Word:
    Py_ssize_t start, end, upper, lower, digits

cdef struct Entry:
    uint64_t key
    int32_t flags
    int32_t value

cdef struct Table:
    Entry* entries
    size_t mask

cdef uint64_t NO_LETTERS = 0xCBF29CE484222325ULL
cdef unsigned char LATIN_1[256]


cdef int classify(Py_UCS4 c) noexcept nogil:
    cdef unsigned int code = c
    if 0x300 <= code < 0x370 or code == 0xAD:
        return MARK
    if 0x1D400 <= code < 0x1D800 or c in "ªº":  # mathematical letters and ordinal marks
        return 0
    if Py_UNICODE_ISUPPER(c):
        return UPPER
    if Py_UNICODE_ISLOWER(c):
        return LOWER
    if Py_UNICODE_ISDECIMAL(c):
        return DIGIT
    if 0x900 <= code < 0xE00 and not 0x964 <= code <= 0x965:  # Indic vowel signs are not "alphabetic"
        return UNCASED
    if Py_UNICODE_ISALPHA(c):
        return UNSPACED if 0xE00 <= code < 0xF00 or 0x3000 <= code < 0xA000 or code >= 0x20000 else UNCASED
    return SPACE if Py_UNICODE_ISSPACE(c) else 0


cdef void classify_latin_1() noexcept nogil:
    cdef unsigned int code
    for code in range(256):
        LATIN_1[code] = classify(code)


classify_latin_1()


cdef Text view(str string) noexcept:
    return Text(PyUnicode_KIND(string), PyUnicode_DATA(string), len(string))


cdef inline Py_UCS4 at(const Text* text, Py_ssize_t index) noexcept nogil:
    """The only read of a text. Beyond either end there are line breaks, so no caller checks bounds."""
    if <size_t>index >= <size_t>text.length:
        return "\n"
    return PyUnicode_READ(text.width, text.data, index)


cdef inline int kind_of(Py_UCS4 c) noexcept nogil:
    return LATIN_1[<unsigned int>c] if <unsigned int>c < 256 else classify(c)


cdef inline int kind(const Text* text, Py_ssize_t index) noexcept nogil:
    return kind_of(at(text, index))


cdef inline bint is_hyphen(Py_UCS4 c) noexcept nogil:
    return c in "-‐‑"


cdef inline bint is_line_break(Py_UCS4 c) noexcept nogil:
    return c in "\n\r\f"


cdef inline bint is_blank(Py_UCS4 c) noexcept nogil:
    return kind_of(c) == SPACE and not is_line_break(c)


cdef bint spells(const Text* text, Py_ssize_t start, const char* literal) noexcept nogil:
    cdef Py_ssize_t index = 0
    while literal[index] and <unsigned int>at(text, start + index) == <unsigned int>literal[index]:
        index += 1
    return not literal[index]


cdef inline Word word_at(const Text* text, Py_ssize_t start) noexcept nogil:
    """The run of cased letters and digits from `start`, which can be empty."""
    cdef Word word = Word(start, start, 0, 0, 0)
    cdef int current = kind(text, start)
    while current & IN_WORD:
        word.upper += current == UPPER
        word.lower += current == LOWER
        word.digits += current == DIGIT
        word.end += 1
        current = kind(text, word.end)
    return word


cdef Word word_before(const Text* text, Py_ssize_t end) noexcept nogil:
    """The word that ends at `end`; of a long one, the last 30 characters."""
    cdef Py_ssize_t start = end
    while end - start < 30 and kind(text, start - 1) & IN_WORD:
        start -= 1
    return word_at(text, start) if start < end else Word(end, end, 0, 0, 0)


cdef inline bint is_title_case(const Text* text, Word word) noexcept nogil:
    return word.upper == 1 and word.lower > 0 and not word.digits and kind(text, word.start) == UPPER


cdef inline uint64_t extend(uint64_t key, Py_UCS4 c) noexcept nogil:
    key = (key ^ <uint64_t>c) * 0x9E3779B97F4A7C15ULL
    return key ^ (key >> 29)


cdef uint64_t key_of(const Text* text, Py_ssize_t start, Py_ssize_t end, bint fold) noexcept nogil:
    cdef uint64_t key = NO_LETTERS
    cdef Py_ssize_t index
    for index in range(start, end):
        key = extend(key, Py_UNICODE_TOLOWER(at(text, index)) if fold else at(text, index))
    return key


cdef bint open_table(Table* table, size_t most_keys) noexcept nogil:
    """Make room for `most_keys`. The table never grows and is never full, so entries stay put and probes end."""
    cdef size_t size = 8
    while size < 2 * most_keys:
        size *= 2
    table.entries = <Entry*>calloc(size, sizeof(Entry))
    table.mask = size - 1
    return table.entries != NULL


cdef inline Entry* entry(const Table* table, uint64_t key) noexcept nogil:
    """The entry of `key`; if it has none, the free one that it would take, whose flags are 0."""
    cdef size_t index = key & table.mask
    while table.entries[index].flags and table.entries[index].key != key:
        index = (index + 1) & table.mask
    return &table.entries[index]


cdef inline Entry* add(Table* table, uint64_t key, int flags) noexcept nogil:
    cdef Entry* found = entry(table, key)
    found.key = key
    found.flags |= flags
    return found
