# Features of what lies around a site: the words on its other side, its line, and the lines above and below.

from libc.stdint cimport uint32_t, uint8_t

from standsfor.finder.features.levels cimport ABSENT, Amount, Category, clip, flag, one_of, pack2, pack3
from standsfor.finder.readings cimport BEFORE_BRACKETS, Site
from standsfor.text._characters cimport (
    CASELESS, DIGIT, EDGE, LOWER, MARK, NEWLINE, OPEN, PERIOD, TAB, UPPER, Text, code_at, ends_line, fold, is_blank,
    is_quote,
)
from standsfor.text._lexicon cimport NAMES_LONG, NAMES_SHORT, Entry, Lexicon
from standsfor.text._search cimport BLOCK, between, block_at, highest_bit, lowest_bit
from standsfor.text._short_forms cimport MAX_SHORT, Short, size_of
from standsfor.text._words cimport Walk, plain_word

cdef enum:
    LONG_LINE = 100


cdef struct AroundFeatures:
    Category word_before  # the short form
    Category word_after
    Category quotes_and_bracket
    Category spelled_before


cdef inline void describe_around(const Text* text, const Lexicon* lexicon, const Site* site,
                                 AroundFeatures* out) noexcept nogil:
    cdef const Short* form = &site.form
    cdef uint32_t bracket = code_at(text, form.start - 1) if form.start else 0
    out.word_before = word_beside(text, lexicon, form.start - 1, -1) if site.pattern else ABSENT
    out.word_after = word_beside(text, lexicon, form.end, 1)
    out.quotes_and_bracket = pack3(
        flag(is_quote(text.classes[form.start - 1])), flag(is_quote(text.classes[form.end])), flag(bracket == c"["))
    out.spelled_before = spelled_before(text, form) if 0 < site.pattern < BEFORE_BRACKETS else ABSENT


cdef inline uint8_t word_beside(const Text* text, const Lexicon* lexicon, int at, int step) noexcept nogil:
    """The role, or else the shape, of the next word on the line."""
    cdef Entry entry
    cdef int _
    for _ in range(4):
        if text.classes[at] <= MARK or text.classes[at] == NEWLINE:
            break
        at += step
    cdef uint8_t kind = text.classes[at]
    if kind > MARK or kind == DIGIT:
        return 9 if kind == DIGIT else 14
    cdef int past = plain_word(text, lexicon, at, step, &entry)
    if entry.traits & (NAMES_SHORT | NAMES_LONG):
        return 10
    if entry.role or kind == CASELESS:
        return entry.role or 11
    if text.classes[at if step > 0 else past + 1] != UPPER:
        return 0
    return 12 + (text.classes[past - 1 if step > 0 else at] == UPPER)


cdef inline uint8_t spelled_before(const Text* text, const Short* form) noexcept nogil:
    """How many quarters of the letters are initials earlier in the bracket, which then holds the better long form."""
    cdef int at, index, found = 0
    cdef uint32_t claimed = 0
    for at in range(form.start - 1, max(0, form.start - LONG_LINE), -1):
        if text.classes[at] == OPEN:
            break
        if text.classes[at] == UPPER or text.classes[at] == LOWER and text.classes[at - 1] > UPPER:
            for index in range(form.size):
                if not claimed >> index & 1 and form.letters[index] == fold(code_at(text, at)):
                    claimed |= 1 << index
                    found += 1
                    break
    return clip(4 * found // size_of(form), 4)


cdef struct LineFeatures:
    Amount before  # characters of the line before the short form
    Amount after
    Category above
    Category below
    Category forms_apart


cdef inline void describe_lines(const Text* text, const Site* site, const Walk* walk, bint matter,
                                LineFeatures* out) noexcept nogil:
    if not matter:
        out.before = out.after = out.above = out.below = out.forms_apart = ABSENT
        return
    cdef const Short* form = &site.form
    cdef int start = line_edge(text, form.start - 1, -1), end = line_edge(text, form.end, 1)
    out.before = length_level(form.start - 1 - start)
    out.after = length_level(end - form.end)
    out.above = line_beside(text, start, -1)
    out.below = line_beside(text, end, 1)
    out.forms_apart = 0 if start < walk.anchor <= end else 1 + length_level(end - start)


cdef inline int line_edge(const Text* text, int at, int step) noexcept nogil:
    """The nearest line end from `at`, unless that is far."""
    cdef uint8_t spare[BLOCK]
    cdef uint32_t ends
    cdef int passed = 0
    if <unsigned>at >= <unsigned>text.length:
        return at
    cdef int reach = min(<int>LONG_LINE, text.length - at if step > 0 else at + 1)
    while passed < reach:
        ends = between(block_at(text, at + passed if step > 0 else at - passed - BLOCK + 1, spare), 10, 13)
        if ends:
            passed += lowest_bit(ends) if step > 0 else BLOCK - 1 - highest_bit(ends)
            break
        passed += BLOCK
    return at + step * min(passed, reach)


cdef inline uint8_t length_level(int size) noexcept nogil:
    return (size > 0) + (size > 2) + (size > 6) + (size > 15) + (size > 30) + (size > 55) + (size >= LONG_LINE)


cdef inline uint8_t line_beside(const Text* text, int at, int step) noexcept nogil:
    """What the next line with words is: prose, a short line, or an item, whose initial may fit its first word."""
    cdef int line_ends = 0, start, end, past, _
    if text.classes[at] != NEWLINE:
        return 14 * (text.classes[at] == EDGE)
    for _ in range(MAX_SHORT):
        if not is_blank(text.classes[at]):
            break
        line_ends += text.classes[at] == NEWLINE and ends_line(text, at)
        at += step
    if text.classes[at] == EDGE:
        return 14
    start = line_edge(text, at, -1) + 1 if step < 0 else at
    end = line_edge(text, start, 1)
    cdef int kind = 0 if end - start >= LONG_LINE - 1 else 1 if end - start > 45 else 2
    while start < end and text.classes[start] > MARK:
        start += 1
    past = start
    while past < end and text.classes[past] <= MARK:
        past += 1
    at = past
    while at < end and text.classes[at] > MARK:
        at += 1
    if at < end and (at > past + 1 or text.classes[past] == TAB) and text.classes[past] != PERIOD:
        kind = 3
        if text.classes[past - 1] == UPPER:
            kind = 4 + (fold(code_at(text, start)) == fold(code_at(text, at)))
    return 1 + pack2(one_of(kind, 6), flag(line_ends > 1))
