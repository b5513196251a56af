# Proposes the sites at a bracket: a short form in one of its parts, or one before it.

from libc.stdint cimport uint8_t

from standsfor.finder.anchors cimport end_before, is_dash, pass_cue, weigh_after, weigh_before
from standsfor.finder.readings cimport (
    BEFORE_BRACKETS, BESIDE_BRACKETS, CUED_IN_BRACKETS, IN_BRACKETS, LATER_IN_BRACKETS, PAST_NOUN, PAST_PART,
    STARTS_BRACKETS, Site,
)
from standsfor.finder.scorer cimport Search
from standsfor.text._characters cimport (
    CASELESS, CLOSE, COLON, COMMA, DIGIT, HYPHEN, LOWER, MARK, OPEN, QUOTE, SEMICOLON, SLASH, SPACE, TAB, UPPER, Text,
)
from standsfor.text._classes cimport run_of, skip_blanks
from standsfor.text._lexicon cimport CONTENT, FILLER, NAMES_SHORT, look_up
from standsfor.text._search cimport next_occurrence
from standsfor.text._short_forms cimport Short, form_stands_out, read_short, token_end, token_start
from standsfor.text._words cimport MAX_REACH

cdef enum:
    MAX_PARTS = 6
    LONGEST_NOUN = 14


cdef inline void propose_in_part(Search* search, int start, int end, int part, int long_end) noexcept nogil:
    """One part of a bracket's content holds the short form, and the long form is before the bracket."""
    cdef const Text* text = &search.text
    cdef Site site
    cdef int past
    site.detail = min(part, BESIDE_BRACKETS - 1)
    start = skip_blanks(text, start, 1, True)
    if start >= end:
        return
    if read_short(text, search.lexicon, start, end, &site.form) and not mixes_scripts(&site.form):
        if site.form.capitals or (part == 0 and (site.form.tokens == 1 or site.form.kinds[0] != DIGIT)):
            site.pattern = LATER_IN_BRACKETS if part else IN_BRACKETS
            if part == 0 or form_stands_out(&site.form):
                weigh_before(search, &site, long_end)
        if site.form.punctuation & 1 << SLASH and part == 0:  # "(CAD/DFF40)"
            past = next_occurrence(text, c"/", start, end)
            if past > start and read_short(text, search.lexicon, start, past, &site.form) and site.form.capitals > 2:
                site.pattern = STARTS_BRACKETS
                weigh_before(search, &site, long_end)
            return
        if site.form.tokens == 1 and site.form.kinds[0] != CASELESS:
            return
    if read_cued(search, start, end, &site.form):
        site.pattern = CUED_IN_BRACKETS
        weigh_before(search, &site, long_end)
    elif part == 0:
        past = token_end(text, start)
        if (past < end and text.classes[past] != COLON
                and read_short(text, search.lexicon, start, past, &site.form) and site.form.capitals > 1):
            site.pattern = STARTS_BRACKETS
            weigh_before(search, &site, long_end)


cdef inline bint mixes_scripts(const Short* form) noexcept nogil:
    return 0 < form.capitals + form.smalls < form.size - form.digits


cdef inline bint read_cued(const Search* search, int start, int end, Short* form) noexcept nogil:
    """Read a short form that a cue or quotes set off from the other words of the span."""
    cdef const Text* text = &search.text
    cdef int at, opening = -1, past = pass_cue(search, start, 1, NAMES_SHORT | FILLER)
    for at in range(start - 1, end):
        if text.classes[at] != QUOTE:
            continue
        if opening < 0:
            opening = at
            continue
        if read_short(text, search.lexicon, opening, at, form) and (opening > start or at + 1 < end):
            if form_stands_out(form) or form.capitals and at + 1 == end or past > start and form.kinds[0] == CASELESS:
                return not mixes_scripts(form)
        opening = -1
    if not start < past < end:
        return False
    if read_short(text, search.lexicon, past, end, form) and not mixes_scripts(form):
        if form.capitals or form.kinds[0] == CASELESS:
            return True
    return read_short(text, search.lexicon, past, min(end, token_end(text, past)), form) and form_stands_out(form)


cdef inline void propose_at_bracket(Search* search, int opening) noexcept nogil:
    cdef const Text* text = &search.text
    cdef int ends[MAX_PARTS + 1]
    cdef int at, depth = 0, parts = 0, closing = -1, start = opening + 1, end = end_before(text, opening)
    cdef uint8_t kind
    if end <= 0:
        return
    at = opening
    while True:
        at += 1 + run_of(text, at + 1, LOWER, TAB)
        if at >= min(text.length, opening + MAX_REACH):
            break
        kind = text.classes[at]
        if kind == OPEN:
            depth += 1
            if depth > 3:
                return
        elif kind == CLOSE:
            depth -= 1
            if depth < 0:
                closing = at
                break
        elif depth == 0 and parts < MAX_PARTS and (
                kind == SEMICOLON or kind == COLON and text.classes[at + 1] != DIGIT or is_dash(text, at)
                or kind == COMMA and (text.classes[at + 1] > DIGIT or text.classes[at - 2] <= UPPER
                                      or text.classes[at - 1] == CASELESS)):
            ends[parts] = at
            parts += 1
    if closing < 0:
        return
    ends[parts] = closing
    for at in range(min(parts + 1, MAX_PARTS)):
        propose_in_part(search, start, ends[at], at, end)
        start = ends[at] + 1
    propose_before_bracket(search, end, opening, ends, parts)


cdef inline void propose_before_bracket(Search* search, int end, int opening, const int* ends,
                                        int parts) noexcept nogil:
    """The short form ends at `end`, or a word earlier, and the long form is in the bracket."""
    cdef const Text* text = &search.text
    cdef Site site
    cdef int start = token_start(text, end), earlier, limit = ends[parts] + 1, part
    site.pattern, site.detail = BEFORE_BRACKETS, 0
    if read_short(text, search.lexicon, start, end, &site.form) and not mixes_scripts(&site.form):
        if (site.form.capitals or site.form.punctuation
                or site.form.size < 5 and look_up(search.lexicon, site.form.key).role == CONTENT):
            weigh_after(search, &site, opening + 1, limit)
        if site.form.capitals > 1:
            for part in range(min(parts, 2)):
                site.detail = PAST_PART
                weigh_after(search, &site, ends[part] + 1, limit)
    if text.classes[start - 1] == SPACE and text.classes[start - 2] == UPPER:
        site.detail = 0  # two tokens, as in "HSA 2011"
        if read_short(text, search.lexicon, token_start(text, start - 1), end, &site.form):
            if not mixes_scripts(&site.form):
                weigh_after(search, &site, opening + 1, limit)
    earlier = end
    while end - earlier < LONGEST_NOUN and text.classes[earlier - 1] in (LOWER, CASELESS):
        earlier -= 1
    earlier -= text.classes[earlier - 1] == UPPER and text.classes[earlier - 2] == HYPHEN  # "SF-Protokoll"
    if earlier < end - 1 and (text.classes[earlier - 1] > MARK or text.classes[earlier] == CASELESS):
        earlier = end_before(text, earlier - (text.classes[earlier - 1] == HYPHEN))
        if text.classes[earlier - 1] == UPPER and text.classes[earlier - 2] == UPPER:
            if read_short(text, search.lexicon, token_start(text, earlier), earlier, &site.form):
                site.detail = PAST_NOUN
                weigh_after(search, &site, opening + 1, limit)
