# Proposes the sites without brackets: items of lists, and tokens that look like short forms.

from libc.stdint cimport uint32_t, uint8_t

from standsfor.finder.anchors cimport end_before, is_dash, pass_cue, weigh_after, weigh_before
from standsfor.finder.features.site cimport BY_COLON, BY_LINE_END, BY_SEMICOLON, BY_TAB, neighbour
from standsfor.finder.readings cimport (
    AFTER_COMMA, AFTER_CUE, AFTER_DASH, AFTER_QUOTE, AFTER_SPACE, BEFORE_COLON, BEFORE_COMMA, BEFORE_CUE, BEFORE_DASH,
    BEFORE_EQUALS, BEFORE_SPACE, IN_LIST, NEXT_ITEM, Site,
)
from standsfor.finder.scorer cimport Search
from standsfor.text._characters cimport (
    CASELESS, CLOSE, COLON, COMMA, DIGIT, EDGE, EQUALS, HYPHEN, LOWER, MARK, OPEN, SEMICOLON, SPACE, TAB, UPPER, Text,
    code_at, fold, is_blank, is_quote,
)
from standsfor.text._classes cimport skip_blanks
from standsfor.text._lexicon cimport NAMES_LONG, NAMES_SHORT
from standsfor.text._search cimport between, lowest_bit, next_occurrence
from standsfor.text._short_forms cimport MAX_SHORT, form_stands_out, read_short, token_end, token_start
from standsfor.text._words cimport MAX_REACH


cdef inline void propose_item(Search* search, Site* site, int separator) noexcept nogil:
    """`SF = long form` and its kin. The long form stops before the next item's short form."""
    cdef const Text* text = &search.text
    cdef int at, limit = text.length, start = separator + 1
    cdef uint8_t kind = text.classes[separator], before = neighbour(text, site.form.start - 1, -1)
    site.pattern = (BEFORE_EQUALS if kind == EQUALS else BEFORE_COLON if kind == COLON
                    else BEFORE_COMMA if kind == COMMA else BEFORE_DASH)
    site.detail = 0
    if before == BY_SEMICOLON or before == BY_COLON or (kind != COMMA and before in (BY_LINE_END, BY_TAB)):
        site.detail = IN_LIST
    while site.pattern == BEFORE_DASH and text.classes[start] == HYPHEN and start < separator + 3:
        start += 1
    if kind == EQUALS or kind == COLON:
        at = next_occurrence(text, code_at(text, separator), start, min(text.length, start + MAX_REACH // 2))
        if at >= 0:
            limit = token_start(text, end_before(text, at))
            site.detail += NEXT_ITEM
    weigh_after(search, site, start, limit)


cdef inline void propose_at_equals(Search* search, int equals) noexcept nogil:
    cdef const Text* text = &search.text
    cdef Site site
    cdef int end = end_before(text, equals), start = skip_blanks(text, equals + 1, 1, True)
    if text.classes[start] > MARK or (text.classes[start] == DIGIT and text.classes[start + 1] > UPPER):
        return
    if read_short(text, search.lexicon, token_start(text, end), end, &site.form):
        if end < equals or not is_setting(text, site.form.start, equals):
            propose_item(search, &site, equals)


cdef inline bint is_setting(const Text* text, int key, int equals) noexcept nogil:
    """Whether `key=value` is code: its value is quoted, or it is joined to its neighbours without a space."""
    cdef uint8_t before = text.classes[key - 1]
    cdef int at
    if is_quote(text.classes[equals + 1]) or (before > TAB and before != OPEN and before != EDGE):
        return True
    for at in range(equals + 1, min(text.length, equals + MAX_SHORT)):
        if text.classes[at] == EQUALS:
            return not is_blank(text.classes[token_start(text, at) - 1]) and text.classes[at - 1] <= MARK
    return False


cdef inline void propose_listed(Search* search, int separator) noexcept nogil:
    """After a semicolon or colon, a short form needs no two capitals: "; bp, base pair"."""
    cdef const Text* text = &search.text
    cdef Site site
    cdef int start = skip_blanks(text, separator + 1, 1, False), end
    if start == separator + 1 or text.classes[start] > UPPER:
        return
    end = token_end(text, start)
    if text.classes[end] != COMMA and text.classes[end] != COLON:
        return
    if read_short(text, search.lexicon, start, end, &site.form):
        if not form_stands_out(&site.form) and site.form.size < 6:
            propose_item(search, &site, end)


cdef inline bint is_wide(const Text* text, int start, int end) noexcept nogil:
    """Whether the blanks between two words part them like columns: there are several, or an en or em space."""
    return end > start + 2 or end > start and code_at(text, start) in (0x2002, 0x2003, 0x3000)


cdef inline bint opens_alike(const Text* text, int token, int word) noexcept nogil:
    """Whether a word starts as the token before it does, as in a list whose line ends were lost."""
    return fold(code_at(text, token)) == fold(code_at(text, word))


cdef inline bint may_stand_out(const Text* text, int start, int end) noexcept nogil:
    """A quick test that "Short-term" and "Ltd." fail: only a later capital or a digit can set them off."""
    cdef uint32_t later = between(text.classes + start + 1, UPPER, DIGIT)
    return text.classes[start] != UPPER or later and start + 1 + lowest_bit(later) < end


cdef inline bint is_enclosed(const Text* text, int start, int end) noexcept nogil:
    return text.classes[start - 1] == OPEN and text.classes[end] == CLOSE


cdef inline bint is_mere_use(const Search* search, int start, int end) noexcept nogil:
    """Whether the token stands between plain words, as most do."""
    cdef const Text* text = &search.text
    return (text.classes[end] == SPACE and text.classes[end + 1] == LOWER
            and text.classes[start - 1] == SPACE and text.classes[start - 2] == LOWER
            and not opens_alike(text, start, end + 1)
            and pass_cue(search, end + 1, 1, NAMES_LONG) == end + 1
            and pass_cue(search, start - 2, -1, NAMES_SHORT) == start - 2)


cdef inline void propose_at_token(Search* search, int start, int end) noexcept nogil:
    """The patterns without brackets, on either side of a token with capitals."""
    cdef const Text* text = &search.text
    cdef Site site
    cdef int at, past
    cdef uint8_t kind
    if not may_stand_out(text, start, end) or is_enclosed(text, start, end) or is_mere_use(search, start, end):
        return
    if not read_short(text, search.lexicon, start, end, &site.form) or not form_stands_out(&site.form):
        return
    if 2 * site.form.small_run > site.form.size + 1 and site.form.size > 7:
        return

    at = skip_blanks(text, end, 1, True)
    kind = text.classes[at]
    site.detail = 0
    if kind == EQUALS:
        return
    if kind == COMMA or kind == COLON or is_dash(text, at):
        propose_item(search, &site, at)
    elif kind == TAB or at > end and kind <= CASELESS or kind == CASELESS:
        past = pass_cue(search, at, 1, NAMES_LONG) if kind != TAB else at
        site.pattern = BEFORE_CUE if past > at else BEFORE_SPACE
        if past > at:
            weigh_after(search, &site, past, text.length)
        elif kind == TAB or kind == UPPER or is_wide(text, end, at) or opens_alike(text, start, at):
            site.detail = IN_LIST * (kind == TAB or is_wide(text, end, at))
            weigh_after(search, &site, at + (kind == TAB), text.length)

    at = skip_blanks(text, start - 1, -1, True)
    kind = text.classes[at]
    site.detail = 0
    if (kind == COMMA or kind == COLON or kind == EQUALS or is_dash(text, at)
            or kind == SEMICOLON and text.classes[end] == CLOSE):
        site.pattern = AFTER_COMMA if kind == COMMA else AFTER_DASH
        site.detail = (kind == COLON) + 2 * (kind == EQUALS) + 3 * (kind == SEMICOLON)
        while text.classes[at - 1] == HYPHEN and at > start - 8:
            at -= 1
    elif kind <= MARK:
        past = pass_cue(search, at, -1, NAMES_SHORT)
        if past < at:
            site.pattern = AFTER_CUE
            site.detail = (at - past > 4) + 2 * (text.classes[past] > MARK)
            at = past + (text.classes[past] != COMMA and not is_dash(text, past))
        elif is_quote(text.classes[start - 1]) and is_quote(text.classes[end]):
            site.pattern = AFTER_QUOTE
            at += 1
        elif site.form.capitals > 2 and text.classes[end + 1] != LOWER:
            site.pattern = AFTER_SPACE
            at += 1
        else:
            return
    else:
        return
    weigh_before(search, &site, end_before(text, at))
