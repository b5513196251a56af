"""Gives each candidate of a text its chance of being each kind, from all that the text shows of its form."""

from libc.stdint cimport int8_t, uint32_t, uint64_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from standsfor.mentions._neighbours cimport put_context, run_around, spells_bases
from standsfor.mentions._network cimport (
    ACRONYM, CUE_SLOTS, CUE_STEPS, HIDDEN, KINDS, MOST_CUES, MOST_INPUTS, Row, put, to_chances, weigh,
)
from standsfor.mentions._spelling cimport Form, look_closer, plain_kind, put_recurrence, put_spelling, put_usage
from standsfor.mentions._table cimport HashTable, Slot, add, open_table, slot_for
from standsfor.mentions._usage cimport STEPS, TRIGRAMS, Evidence, Usage, small, spelling_key, usage_by_key, usage_of
from standsfor.text._characters cimport SPACE, SYMBOL, TAB, Text, class_at, code_at, is_blank, view
from standsfor.text._classes cimport Room
from standsfor.text._search cimport BLOCK, between, equal_to, lowest_bit
from standsfor.text._tokens cimport Token, find_kinds, is_cased, kind_at, token_at

SHAPE = (HIDDEN, CUE_SLOTS, CUE_STEPS, TRIGRAMS, STEPS)

cdef float PLAIN = 0.975  # how often the development set agrees with `plain_kind`

cdef enum:  # what a key of the tally stands for
    SPELLING, STEM, PLAIN_WORD, SORTS

cdef struct Tally:
    HashTable table
    Form* forms
    int form_count, candidates, shouted
    bint seeks_words
    uint8_t openings[32 * 32]  # of the forms that could be words


cdef class Classifier:
    """The fitted tables, as `classifier.py` reads them."""

    def __cinit__(self, bytes network, bytes cues, bytes trigrams, bytes usages, double threshold):
        self.tables, self.threshold = (network, cues, trigrams, usages), threshold
        self.weights, self.cues = <const float*><const char*>network, <const int8_t*><const char*>cues
        self.evidence = Evidence(
            <const Usage*><const char*>usages, len(usages) // sizeof(Usage), <const int8_t*>trigrams
        )

    def entry(self, str spelling not None):
        """The three stored counts of a spelling, and its votes."""
        cdef Text text = view(spelling)
        cdef Usage found = usage_of(&self.evidence, &text, 0, text.length, False)
        return found.used, found.defined, found.sources, found.votes

    cdef bint judge(self, const Text* text, Hit* hits, Py_ssize_t count, Row* rows) noexcept nogil:
        """Fill in the candidates' chances, or else their `rows`. False if memory runs out."""
        cdef Tally tally
        cdef Py_ssize_t number
        cdef int candidates = 0
        for number in range(count):
            candidates += hits[number].definition == CANDIDATE
        if not candidates:
            return True
        memset(&tally, 0, sizeof(Tally))
        tally.candidates = candidates
        tally.forms = <Form*>calloc(tally.candidates, sizeof(Form))
        if tally.forms == NULL or not open_table(&tally.table, 2 * tally.candidates):
            free(tally.forms)
            return False
        for number in range(count):
            if hits[number].definition == CANDIDATE:
                count_use(&tally, &self.evidence, text, &hits[number])
        if tally.seeks_words:
            find_plain_words(&tally, text)
        for number in range(count):
            if hits[number].definition == CANDIDATE:
                if rows == NULL:
                    score(self, &tally, text, &hits[number])
                else:
                    describe(&rows[number], &tally, &self.evidence, text, &hits[number])
        for number in range(count if rows == NULL else 0):
            if hits[number].definition == CANDIDATE and hits[number].is_weighed:
                pool(&tally.forms[hits[number].form], &hits[number])
        free(tally.forms)
        free(tally.table.entries)
        return True


cdef inline uint64_t tally_key(uint64_t spelling, int sort) noexcept nogil:
    return spelling * SORTS + sort


cdef inline void count_use(Tally* tally, const Evidence* evidence, const Text* text, Hit* hit) noexcept nogil:
    cdef Py_ssize_t start = hit.start, end = hit.singular_end
    cdef Slot* slot = add(&tally.table, tally_key(hit.key, SPELLING), 1)
    if not slot.value:
        tally.form_count += 1
        slot.value = tally.form_count
    hit.form, hit.run = slot.value - 1, run_around(evidence, text, start, hit.end)
    cdef Form* form = &tally.forms[hit.form]
    form.uses += 1
    form.plurals += end < hit.end
    form.shouted += hit.run.words > 0
    tally.shouted += hit.run.words > 0
    if form.uses > 1:
        return
    form.usage, form.word = usage_by_key(evidence, hit.key), usage_by_key(evidence, hit.word_key)
    while start + form.letters < end and is_cased(kind_at(text, start + form.letters)):
        form.letters += 1
    form.start, form.end = start, end
    if plain_kind(form) == KINDS:
        look_closer(form, evidence, text)
    if start + form.letters < end:
        slot = add(&tally.table, tally_key(spelling_key(text, start, start + form.letters, False), STEM), 1)
        slot.value += 1
        form.siblings = <const int*>&slot.value
    elif could_be_a_word(form) and not token_at(text, start).lower:
        add(&tally.table, tally_key(hit.word_key, PLAIN_WORD), 1).value = hit.form
        tally.openings[opening_at(text, start)] = True
        tally.seeks_words = True


cdef inline bint could_be_a_word(const Form* form) noexcept nogil:
    """Sparing the search for other forms saves most texts a second pass."""
    return plain_kind(form) == KINDS and (
        form.word.used > form.usage.used or (form.letters > 3 and form.likeness > (0 if form.usage.used else -1))
    )


cdef inline void find_plain_words(Tally* tally, const Text* text) noexcept nogil:
    """Note which forms the text also has in small letters or in title case."""
    cdef uint32_t gaps
    cdef Py_ssize_t start = 0, at
    while start < text.length:
        gaps = between(text.classes + start, SPACE, TAB) | equal_to(text.classes + start, SYMBOL)  # or of no width
        while gaps:
            at = start + lowest_bit(gaps) + 1
            if at + 1 >= text.length:
                return
            if tally.openings[opening_at(text, at)] and is_blank(class_at(text, at - 1)):
                note_plain_word(tally, text, token_at(text, at))
            gaps &= gaps - 1
        start += BLOCK


cdef inline void note_plain_word(Tally* tally, const Text* text, Token word) noexcept nogil:
    if word.upper > 1:
        return
    cdef Slot* found = slot_for(&tally.table, tally_key(spelling_key(text, word.start, word.end, True), PLAIN_WORD))
    if found.flags and tally.forms[found.value].letters == word.end - word.start:
        tally.forms[found.value].small |= not word.upper
        tally.forms[found.value].titled |= word.upper


cdef inline unsigned int opening_at(const Text* text, Py_ssize_t index) noexcept nogil:
    """The same in either case, which in Latin-1 differ only in a higher bit."""
    cdef unsigned int first = code_at(text, index), second = code_at(text, index + 1)
    if first | second > 255:
        first, second = small(first), small(second)
    return (first & 31) << 5 | second & 31


cdef void describe(Row* row, Tally* tally, const Evidence* evidence, const Text* text, const Hit* hit) noexcept nogil:
    cdef Py_ssize_t end = hit.singular_end
    look_closer(&tally.forms[hit.form], evidence, text)
    row.inputs = row.size = row.cue_count = 0
    put(row, "plural", end < hit.end)
    put_spelling(row, text, hit.start, end)
    put_usage(row, &tally.forms[hit.form])
    put_recurrence(row, &tally.forms[hit.form])
    put_context(row, text, hit.start, hit.end, hit.run)
    put(row, "share of all candidates shouted", tally.shouted / <float>(tally.candidates + 4))
    put(row, "only a sentence or two", min(max(600 - text.length, 0), 300) / <float>300)


cdef inline void score(Classifier classifier, Tally* tally, const Text* text, Hit* hit) noexcept nogil:
    cdef Form* form = &tally.forms[hit.form]
    cdef Row row
    cdef int kind, plain = plain_kind(form)
    hit.is_weighed = plain == KINDS or (plain == ACRONYM and (
        hit.run.capitals > hit.run.acronyms or (hit.run.capitals and spells_bases(text, hit.start, hit.end))
    ))
    if not hit.is_weighed:
        for kind in range(KINDS):
            hit.chances[kind] = PLAIN if kind == plain else (1 - PLAIN) / (KINDS - 1)
        return
    row.names = NULL
    describe(&row, tally, &classifier.evidence, text, hit)
    weigh(classifier.weights, classifier.cues, &row, hit.chances)
    if not hit.run.words:
        form.pooled += 1
        for kind in range(KINDS):
            form.scores[kind] += hit.chances[kind]


cdef inline void pool(const Form* form, Hit* hit) noexcept nogil:
    """A form mostly has one sense in a text, so a use that is not shouted goes halfway to the mean of those."""
    cdef int kind
    if hit.run.words:
        hit.is_faint = form.word.votes and form.letters == hit.end - hit.start
    else:
        for kind in range(KINDS):
            hit.chances[kind] = (hit.chances[kind] + form.scores[kind] / form.pooled) / 2
    to_chances(hit.chances)


def feature_names():
    """The names of the network's inputs, and those of its cues."""
    cdef const char* names[MOST_INPUTS + MOST_CUES]
    cdef Text text = view("AB")
    cdef Hit hit
    cdef Row row
    cdef Room room
    find_kinds(&text, &room)
    memset(&hit, 0, sizeof(Hit))
    hit.end, hit.singular_end, hit.definition, row.names = 2, 2, CANDIDATE, names
    if not Classifier(b"", b"", bytes(TRIGRAMS), bytes(sizeof(Usage)), 0).judge(&text, &hit, 1, &row):
        raise MemoryError
    inputs = [names[at].decode() for at in range(row.inputs)]
    return inputs, [names[MOST_INPUTS + at].decode() for at in range(row.cue_count)]
