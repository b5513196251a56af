# Finds a long form's near end, past the cues, articles and asides that part it from its site.

from libc.stdint cimport uint32_t, uint8_t

from standsfor.finder.readings cimport (
    BEFORE_BRACKETS, BEFORE_COLON, BEFORE_COMMA, BESIDE_BRACKETS, IN_BRACKETS, IN_LIST, PAST_ARTICLE, PAST_CUE,
    PAST_WORDS, Site,
)
from standsfor.finder.scorer cimport Search, weigh
from standsfor.finder.tally cimport needs_good_fit
from standsfor.text._characters cimport (
    APOSTROPHE, CASELESS, CLOSE, COLON, COMMA, DASH, HYPHEN, LOWER, MARK, OPEN, PERIOD, PLUS, SPACE, UPPER, Text,
    char_at, code_at, fold, is_blank,
)
from standsfor.text._classes cimport skip_blanks
from standsfor.text._lexicon cimport ARTICLE, FILLER, LINK, NAMES_LONG, NAMES_SHORT, Entry, filter_slot, look_up
from standsfor.text._short_forms cimport bracket_start, token_end
from standsfor.text._words cimport latin_key, plain_word

cdef enum:
    MAX_CUE_WORDS = 6


cdef inline bint is_dash(const Text* text, int at) noexcept nogil:
    """An em dash, or a hyphen that stands free or doubled."""
    cdef uint8_t kind = text.classes[at]
    if kind != HYPHEN:
        return kind == DASH
    return (text.classes[at + 1] == HYPHEN or text.classes[at - 1] == HYPHEN
            or is_blank(text.classes[at - 1]) and is_blank(text.classes[at + 1]))


cdef inline int pass_cue(const Search* search, int at, int step, uint8_t trait) noexcept nogil:
    """Where a phrase such as "also known as" ends, read from `at`; `at` itself if there is none."""
    cdef const Text* text = &search.text
    cdef int past = at, next = at, beyond, _
    cdef bint cued = False
    cdef uint32_t key
    cdef Entry entry
    for _ in range(MAX_CUE_WORDS):
        if text.classes[next] > MARK or (cued and text.classes[next] == UPPER and step > 0):
            break
        key = latin_key(text, next, step, &beyond)
        if not key:
            next = plain_word(text, search.lexicon, next, step, &entry)
        elif search.lexicon.traits[filter_slot(key)] & (trait | FILLER):
            next, entry = beyond, look_up(search.lexicon, key)
        else:
            break
        if not entry.traits & (trait | FILLER) and entry.role != ARTICLE:
            break
        cued |= entry.traits & trait != 0
        if text.classes[next] == HYPHEN or text.classes[next] == PERIOD or text.classes[next] == COLON:
            if step < 0 and text.classes[next] == COLON:
                break
            next += step
        next = skip_blanks(text, next, step, True)
        if cued:
            past = next
    return past


cdef inline int end_before(const Text* text, int at) noexcept nogil:
    """Where a phrase ends that is followed by the separator at `at`."""
    return skip_blanks(text, at - 1, -1, True) + 1


cdef inline void weigh_before(Search* search, Site* site, int end) noexcept nogil:
    """The long form ends at `end`."""
    cdef const Text* text = &search.text
    cdef uint8_t kind = text.classes[end - 1]
    cdef int opening
    if kind == CLOSE:
        opening = bracket_start(text, end - 1)
        if opening >= 0 and code_at(text, opening) == c"{":  # "\emph{long form} (SF)"
            weigh(search, site, end - 1, 0)
            return
        if opening >= 0 and (is_blank(text.classes[opening - 1]) or text.classes[opening - 1] == CASELESS
                             or code_at(text, opening) > 127):
            if site.pattern < BEFORE_BRACKETS:  # "term (long form) (SF)", or "long form (aside) (SF)"
                site.detail |= BESIDE_BRACKETS
                weigh(search, site, end_before(text, end - 1), 0)
                weigh(search, site, end_before(text, opening), 0)
                site.detail ^= BESIDE_BRACKETS
            return
    elif (kind == COMMA or kind == HYPHEN and text.classes[end - 2] != SPACE) and site.pattern == IN_BRACKETS:
        site.detail |= BESIDE_BRACKETS + 3  # "long form, (SF)"
        weigh(search, site, end_before(text, end - 1), 0)
        site.detail = 0
        return
    elif kind == LOWER and text.classes[end - 2] == APOSTROPHE and code_at(text, end - 1) == c"s":
        end = end_before(text, end - 2)  # "the long form's (SF) report"
    if kind <= MARK or kind == CLOSE or kind == PLUS or (kind == PERIOD and site.pattern < BEFORE_BRACKETS):
        weigh(search, site, end, 0)


cdef inline bint moves_on(const Text* text, int start, int past, uint32_t initial) noexcept nogil:
    """Whether to pass over a long form's first words: not if they alone give the short form's initial."""
    return fold(code_at(text, start)) != initial or fold(char_at(text, past)) == initial


cdef inline void weigh_after(Search* search, Site* site, int start, int limit) noexcept nogil:
    """The long form starts at `start`, or past a cue or an article there."""
    cdef const Text* text = &search.text
    cdef Entry entry
    cdef int past, _
    cdef uint32_t initial = site.form.letters[0]
    start = skip_blanks(text, start, 1, True)
    if text.classes[start] in (LOWER, CASELESS) or (
            (site.pattern in (BEFORE_COLON, BEFORE_BRACKETS) or site.detail & IN_LIST)
            and fold(char_at(text, start)) != initial):
        past = pass_cue(search, start, 1, NAMES_LONG | NAMES_SHORT)
        if past > start and moves_on(text, start, past, initial):
            site.detail += PAST_CUE
            start = past
        else:
            past = skip_blanks(text, plain_word(text, search.lexicon, start, 1, &entry), 1, True)
            if (text.classes[past] <= MARK and (entry.role == ARTICLE or entry.role == LINK)  # "(for long form)"
                    and (text.classes[start] == LOWER or site.pattern == BEFORE_COLON or entry.role == ARTICLE)
                    and (site.pattern == BEFORE_COMMA or moves_on(text, start, past, initial))):
                site.detail += PAST_ARTICLE
                start = past
                for _ in range(3):  # "SF, a new and simple long form"
                    if text.classes[past] > MARK or site.pattern != BEFORE_COMMA:
                        break
                    if fold(code_at(text, past)) == initial:
                        site.detail += PAST_WORDS - PAST_ARTICLE if past > start else 0
                        start = past
                        break
                    past = skip_blanks(text, token_end(text, past), 1, True)
    if text.classes[start] > MARK and not (text.classes[start] == OPEN and site.pattern == BEFORE_BRACKETS):
        return
    if not needs_good_fit(site) or fold(code_at(text, start)) == initial:
        weigh(search, site, start, limit)
