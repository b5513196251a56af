# What looks like a short form, what its plural is, and a span read as one: its letters and its make-up.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from standsfor.text._characters cimport (
    AMPERSAND, APOSTROPHE, CASELESS, CLOSE, DIGIT, EDGE, EQUALS, HYPHEN, LOWER, MARK, NEWLINE, OPEN, PERIOD, PLUS,
    QUOTE, SEMICOLON, SLASH, SPACE, STOP, SYMBOL, TAB, UPPER, Text, class_of, code_at, fold, is_blank, is_quote, likely,
)
from standsfor.text._classes cimport run_before, run_of
from standsfor.text._lexicon cimport REFERENCE, Lexicon, extend_key, look_up
from standsfor.text._words cimport MAX_REACH

cdef enum:
    MAX_LETTERS = 15
    MAX_SHORT = 32  # characters

cdef struct Short:
    int start, end
    int size
    uint32_t letters[MAX_LETTERS]
    uint8_t kinds[MAX_LETTERS]
    int offsets[MAX_LETTERS]
    uint64_t alphabet
    int capitals, smalls, digits, tokens
    int small_run  # the longest
    uint32_t punctuation  # one bit a class
    bint plural  # perhaps, as "Tregs" is: looser than `plural_size`, since the long form settles it
    uint32_t key  # in the lexicon


cdef inline bint stands_out(Py_ssize_t capitals, Py_ssize_t digits, uint8_t first) noexcept nogil:
    """Whether the spelling is no ordinary word's: "HRU", "B2" and "mAb", but not "Ras". `first` is a class."""
    return capitals > 1 or capitals and (digits or first == LOWER)


cdef inline bint form_stands_out(const Short* form) noexcept nogil:
    return stands_out(form.capitals, form.digits, form.kinds[0])


cdef inline bint takes_es(Py_UCS4 last) noexcept nogil:
    """Whether a short form with this last letter has a plural in "es", as "OSes" does."""
    return last in "SX"


cdef inline int plural_size(const Text* text, int start, int end) noexcept nogil:
    """How many of the span's last characters are surely a plural ending: in "HRUs" and "mAbs", not "Ras" or "iOS"."""
    cdef int at
    if end - start < 3 or code_at(text, end - 1) != c"s":
        return 0
    cdef uint32_t before = code_at(text, end - 2), earlier = code_at(text, end - 3)
    if before == c"e" and takes_es(earlier) and end - start > 3 and class_of(code_at(text, end - 4)) < MARK:
        return 2
    if is_blank(class_of(before)) or before == c"s" or (before == c"i" and earlier == c"s"):
        return 0  # "ER stress", "PC analysis"
    for at in range(start + 1, end - 1):
        if class_of(code_at(text, at)) == UPPER:
            return 1
    return 0


cdef inline int size_of(const Short* form) noexcept nogil:
    """Letters and digits, less the "s" of a plural."""
    return form.size - form.plural


cdef inline bint is_joiner(uint8_t kind) noexcept nogil:
    return kind == HYPHEN or kind == SLASH or kind == AMPERSAND or kind == PLUS or kind == PERIOD


cdef inline int bracket_start(const Text* text, int closing) noexcept nogil:
    """The bracket that the one at `closing` closes, or -1."""
    cdef int at, depth = 0
    cdef uint8_t kind
    for at in range(closing, max(-1, closing - MAX_REACH // 2), -1):
        kind = text.classes[at]
        depth += (kind == CLOSE) - (kind == OPEN)
        if depth == 0:
            return at
    return -1


cdef inline bint read_short(const Text* text, const Lexicon* lexicon, int start, int end, Short* form) noexcept nogil:
    """Fill `form` from the span, less its quotes and case ending. False if it cannot be a short form."""
    cdef int at, run = 0, depth = 0, size = 0
    cdef uint8_t kind, previous = EDGE
    cdef uint32_t key = 0, letter
    while start < end and (is_blank(text.classes[start]) or is_quote(text.classes[start])):
        start += 1
    while start < end and (is_blank(text.classes[end - 1]) or is_quote(text.classes[end - 1])):
        end -= 1
    if not 0 < end - start <= MAX_SHORT:
        return False
    if text.classes[end - 1] == CLOSE and bracket_start(text, end - 1) == start:
        start, end = start + 1, end - 1  # ([ASN.1])
    at = end - 1
    while at > start and text.classes[at] == LOWER:
        at = max(start, at - run_before(text, at + 1, LOWER, LOWER))
    if at > start + 1 and text.classes[at] == APOSTROPHE and text.classes[at - 1] == UPPER:
        end = at  # EPA's, SMV'er
    cdef int capitals = 0, smalls = 0, digits = 0, small_run = 0
    cdef uint64_t alphabet = 0
    form.tokens, form.punctuation = 1, 0
    for at in range(start, end):
        kind = text.classes[at]
        if likely(kind < MARK):
            if size == MAX_LETTERS:
                return False
            letter = fold(code_at(text, at))
            form.letters[size], form.kinds[size], form.offsets[size] = letter, kind, at
            size += 1
            key = extend_key(key, letter)
            alphabet |= 1ULL << (letter & 63)
            capitals += kind == UPPER
            smalls += kind == LOWER
            digits += kind == DIGIT
            run = (run + 1) * (kind == LOWER)
            small_run = max(small_run, run)
        elif kind == SPACE or kind == NEWLINE:
            if form.tokens == 1 and smalls and look_up(lexicon, key).role == REFERENCE:
                return False  # "Fig. 1A"
            form.tokens += not is_blank(previous)
            run = 0
        elif kind == TAB or kind == SEMICOLON or kind == EQUALS or kind == STOP or kind == QUOTE:
            return False
        elif kind == SYMBOL and code_at(text, at) != c"*":
            return False
        elif kind != MARK:
            depth += (kind == OPEN) - (kind == CLOSE)
            if depth < 0:
                return False
            form.punctuation |= 1 << kind
            run = 0
        previous = kind
    if depth or size == digits or form.tokens > 3:
        return False
    form.start, form.end, form.size, form.alphabet = start, end, size, alphabet
    form.capitals, form.smalls, form.digits, form.small_run = capitals, smalls, digits, small_run
    form.plural = size > 2 and form.letters[size - 1] == c"s" and form.kinds[size - 1] == LOWER and form.capitals
    form.key = key
    return True


cdef inline bint is_roman(const Short* form) noexcept nogil:
    cdef int index
    for index in range(form.size):
        if form.letters[index] not in (c"i", c"v", c"x"):
            return False
    return True


cdef inline int token_start(const Text* text, int end) noexcept nogil:
    """Where the token that ends at `end` starts. It can hold joiners and whole brackets, as "G(AC)" does."""
    cdef int at = end - run_before(text, end, LOWER, DIGIT), start = at, depth = 0
    cdef uint8_t kind
    while end - at <= MAX_SHORT:
        at -= 1
        kind = text.classes[at]
        if kind == CLOSE:
            depth += 1
        elif kind == OPEN and depth:
            depth -= 1
        elif kind == CASELESS and start < end and text.classes[start] <= DIGIT:
            break
        elif kind == APOSTROPHE and text.classes[at - 1] == UPPER and text.classes[at + 1] == LOWER:
            continue
        elif kind > MARK:
            if not is_joiner(kind) or (text.classes[at - 1] > MARK and at < end - 1 and not depth):
                break
            continue
        if depth == 0:
            start = at
    return start


cdef inline int token_end(const Text* text, int start) noexcept nogil:
    """Where the token that starts at `start` ends. It stops at a script without case, and keeps the dot of "U.S."."""
    cdef int at = start
    cdef uint8_t kind
    while True:
        at += run_of(text, at, LOWER, DIGIT)
        kind = text.classes[at]
        if kind == CASELESS or (kind > MARK and not (is_joiner(kind) and text.classes[at + 1] <= DIGIT)):
            break
        at += 1
    if kind == PLUS or (kind == PERIOD and at - start > 2 and text.classes[at - 2] == PERIOD):
        at += 1
    return at
