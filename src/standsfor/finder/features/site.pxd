# Features that a site's readings share: the short form, and what stands around it.

from libc.stdint cimport uint32_t, uint8_t

from standsfor.finder.features.kinds cimport fit_level, gap_kind
from standsfor.finder.features.levels cimport ABSENT, Amount, Category, clip, flag, one_of, pack2, pack3, pack4, up_to
from standsfor.finder.readings cimport BEFORE_BRACKETS, Best, Site
from standsfor.finder.recurrence cimport Uses, uses_of
from standsfor.text._characters cimport (
    AMPERSAND, CASELESS, CLOSE, COLON, COMMA, DASH, DIGIT, EDGE, HYPHEN, LOWER, MARK, OPEN, PERIOD, PLUS, SLASH, SPACE,
    TAB, UPPER, Text, is_blank, is_quote,
)
from standsfor.text._classes cimport skip_blanks
from standsfor.text._lexicon cimport REFERENCE, Entry, Lexicon, look_up
from standsfor.text._short_forms cimport Short, is_roman, size_of
from standsfor.text._words cimport Walk, Word, is_foreign

cdef enum:  # some values of `neighbour`
    BY_COMMA = 3
    BY_COLON = 5
    BY_SEMICOLON = 6
    BY_LINE_END = 11
    BY_TAB = 15


cdef struct ShortFeatures:
    Amount size
    Category case
    Category digits_and_plural
    Category tokens_and_small_run
    Category punctuation
    Category as_word
    Amount commonness
    Amount definedness
    Category later_uses
    Category earlier_uses


cdef inline void describe_short(const Text* text, const Lexicon* lexicon, const Short* form,
                                ShortFeatures* out) noexcept nogil:
    cdef Entry entry = look_up(lexicon, form.key)
    cdef Uses uses = uses_of(text, form)
    cdef int room = text.length - form.end
    cdef uint32_t marks = form.punctuation
    out.size = clip(size_of(form), 10)
    out.case = case_pattern(form)
    out.digits_and_plural = pack3(up_to(form.digits, 3), flag(form.kinds[0] == DIGIT), flag(form.plural))
    out.tokens_and_small_run = pack2(one_of(form.tokens - 1, 3), up_to((form.small_run + 1) // 2, 4))
    out.punctuation = pack4(
        flag(marks & 1 << PERIOD),
        flag(marks & (1 << HYPHEN | 1 << AMPERSAND)),
        flag(marks & (1 << SLASH | 1 << COMMA | 1 << COLON)),
        flag(marks & (1 << OPEN | 1 << PLUS)),
    )
    out.as_word = word_kind(form, entry)
    out.commonness = entry.commonness
    out.definedness = entry.definedness
    out.later_uses = pack2(one_of(uses.after, 4), one_of((room >= 150) + (room >= 500), 3))
    out.earlier_uses = pack2(up_to(uses.before, 2), up_to(uses.bracketed, 2))


cdef struct SiteFeatures:
    Category pattern
    Category detail
    Category before_short
    Category after_short
    Category touches_bracket
    Category after_bracket
    Amount best_fit
    Amount foreign_words
    Category nearest_shape  # of the long form's word that is nearest to the site
    Category nearest_role
    Amount nearest_termhood
    Category nearest_habit
    Category nearest_gap
    Category nearest_script


cdef inline void describe_setting(const Text* text, const Site* site, const Walk* walk, Best best,
                                  SiteFeatures* out) noexcept nogil:
    cdef const Short* form = &site.form
    cdef const Word* nearest = &walk.words[0]
    cdef int index, foreign = 0
    for index in range(walk.count):
        foreign += is_foreign(&walk.words[index])
    out.pattern = site.pattern
    out.detail = site.detail
    out.before_short = neighbour(text, form.start - 1, -1)
    out.after_short = neighbour(text, form.end, 1)
    out.touches_bracket = (site.pattern < BEFORE_BRACKETS and text.classes[walk.anchor] == OPEN
                           or site.pattern == BEFORE_BRACKETS and text.classes[form.end] == OPEN)
    out.after_bracket = sequel(text, form.end + 1) if text.classes[form.end] == CLOSE else ABSENT
    out.best_fit = fit_level(best.score, size_of(form))
    out.foreign_words = clip(foreign, 3)
    out.nearest_shape = nearest.shape
    out.nearest_role = nearest.entry.role
    out.nearest_termhood = nearest.entry.termhood
    out.nearest_habit = nearest.entry.habit
    out.nearest_script = nearest.script
    out.nearest_gap = gap_kind(nearest.gap or 1 << SPACE)


cdef inline uint8_t case_pattern(const Short* form) noexcept nogil:
    cdef int smalls = form.smalls - form.plural
    if form.capitals == 0:
        return 0 if smalls else 1
    if smalls == 0:
        return 2 if form.capitals > 1 else 3
    if form.capitals == 1:
        return 4 if form.kinds[0] == UPPER else 5
    return 6 if form.kinds[0] == LOWER else 7 if form.capitals > smalls else 8


cdef inline uint8_t word_kind(const Short* form, Entry entry) noexcept nogil:
    """What else a short form could be: a word with a role, a term's word, a shouted word or a Roman numeral."""
    if is_roman(form):
        return 15
    if form.smalls == form.plural and entry.role != REFERENCE:
        return 11 + (size_of(form) > 5) if entry.habit and size_of(form) > 3 else 0
    return entry.role or 10 * (entry.termhood > 0)


cdef inline uint8_t neighbour(const Text* text, int at, int step) noexcept nogil:
    """What stands next to a short form, past any space."""
    cdef uint8_t kind = text.classes[at]
    if kind == SPACE:
        kind = text.classes[at + step]
        if kind == SPACE:
            kind = text.classes[at + 2 * step]
    if kind <= DIGIT:
        return kind
    if kind == CASELESS or kind == TAB:
        return BY_TAB if kind == TAB else 14
    if COMMA <= kind <= CLOSE:
        return BY_COMMA + kind - COMMA
    if kind == HYPHEN or kind == DASH:
        return 10
    if kind == EDGE or is_blank(kind):
        return BY_LINE_END
    return 12 if is_quote(kind) else 13


cdef inline uint8_t sequel(const Text* text, int at) noexcept nogil:
    """What follows a bracket. A serial number, as in "Regulation (EU) No 12/2031", makes the bracket a label."""
    cdef int past
    if text.classes[at] != SPACE:
        return 1 + (text.classes[at] <= MARK or text.classes[at] == HYPHEN)
    at += 1
    if text.classes[at] <= UPPER and text.classes[at + 2] > MARK:
        at = skip_blanks(text, at + 2 + (text.classes[at + 2] == PERIOD), 1, False)
    past = at
    while text.classes[past] == DIGIT and past < at + 5:
        past += 1
    return 0 if past == at else 3 + (text.classes[past] == SLASH and text.classes[past + 1] == DIGIT)
