"""Takes a text and its definitions, reads it without the GIL, and makes its mentions."""

cimport cython
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.unicode cimport PyUnicode_Substring
from libc.stdlib cimport calloc, free, qsort

from standsfor.core._frozen cimport Maker, untracked
from standsfor.core._task cimport Task
from standsfor.mentions._classifier cimport CANDIDATE, IDENTIFIER, Classifier, Hit
from standsfor.mentions._defined cimport LONGEST_FORM, add_form
from standsfor.mentions._network cimport ACRONYM, CODE, KINDS
from standsfor.mentions._reading cimport MOST_SPELLINGS, Origin, Reading, read_text
from standsfor.mentions._table cimport open_table
from standsfor.text._characters cimport UPPER, Text, char_at, code_at, is_blank, view
from standsfor.text._classes cimport Room, release
from standsfor.text._tokens cimport find_kinds, in_token, kind_of

from functools import lru_cache

from standsfor.result import Definition, Mention
from standsfor.text.short_forms import singular_beside

cdef enum:
    WORTH_THE_GIL = 4096  # on fewer characters, handing it over costs more than the scan

cdef double FAINT = 0.6  # the share of its definition's confidence that a use of a single letter gets

cdef Maker MENTIONS = Maker(Mention), DEFINITIONS = Maker(Definition)
cdef int SHORT_FORM, LONG_FORM, SHORT_SPAN, CONFIDENCE
SHORT_FORM, LONG_FORM, SHORT_SPAN, CONFIDENCE = map(
    Definition.__slots__.index, ("short_form", "long_form", "short_span", "confidence")
)


@lru_cache(maxsize=4096)
def _spellings(short_form, long_ends_in_s):
    """The forms to look for. The scan itself allows for plural endings, dots and hyphens."""
    base = singular_beside(short_form, "s" if long_ends_in_s else "")
    if len(base) > 2 and base[0].islower():
        return base, base[0].upper() + base[1:]  # at the start of a sentence
    return (base,)


cdef inline bint has_one_spelling(const Text* form) noexcept nogil:
    """Whether `_spellings` would give only the form itself, as it does for most."""
    cdef int at
    for at in range(form.length):
        if not in_token(kind_of(code_at(form, at))):
            return False
    return kind_of(char_at(form, 0)) == UPPER and char_at(form, form.length - 1) != "s"


cdef int by_place(const void* one, const void* other) noexcept nogil:
    cdef const Origin* first = <const Origin*>one
    cdef const Origin* second = <const Origin*>other
    return first.start - second.start or first.end - second.end or first.definition - second.definition


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Scan:
    cdef str string
    cdef list definitions
    cdef Classifier classifier
    cdef Reading reading
    cdef bint judges  # the candidates; if not, they are dropped

    def __dealloc__(self):
        free(self.reading.forms.prefixes.entries)
        free(self.reading.origins)
        free(self.reading.hits)

    cdef int define(self) except -1:
        cdef Reading* reading = &self.reading
        cdef Py_ssize_t letters = 0, number
        cdef Origin* origin
        cdef Text spelling
        for pair in self.definitions:
            letters += MOST_SPELLINGS * min(len(DEFINITIONS.field(pair, SHORT_FORM)) + 2, LONGEST_FORM)
        reading.origins = <Origin*>calloc(len(self.definitions), sizeof(Origin))
        if reading.origins == NULL or not open_table(&reading.forms.prefixes, letters):
            raise MemoryError
        for pair in self.definitions:
            origin = &reading.origins[reading.origin_count]
            (origin.start, origin.end), origin.definition = DEFINITIONS.field(pair, SHORT_SPAN), reading.origin_count
            reading.origin_count += 1
            if not 0 <= origin.start < origin.end <= reading.text.length:
                raise ValueError(f"the definition's span {pair.short_span} is not in the text")
            short_form = DEFINITIONS.field(pair, SHORT_FORM)
            spelling = view(short_form)
            if has_one_spelling(&spelling):
                origin.forms[0] = add_form(&reading.forms, &spelling)
                continue
            for number, string in enumerate(<tuple>_spellings(short_form, pair.long_form.endswith("s"))):
                spelling = view(string)
                origin.forms[number] = add_form(&reading.forms, &spelling)
        qsort(reading.origins, reading.origin_count, sizeof(Origin), by_place)
        return 0

    cdef void run(self) noexcept nogil:
        cdef Reading* reading = &self.reading
        cdef Room room
        if not find_kinds(&reading.text, &room):
            reading.out_of_memory = True
            return
        read_text(reading)
        if self.judges:
            reading.out_of_memory |= not self.classifier.judge(&reading.text, reading.hits, reading.hit_count, NULL)
        release(&reading.text)

    cdef list mentions(self):
        cdef Hit* hit
        cdef Py_ssize_t number
        cdef double chance
        cdef list mentions = []
        if self.reading.out_of_memory:
            raise MemoryError
        for number in range(self.reading.hit_count):
            hit = &self.reading.hits[number]
            if hit.definition >= 0:
                mentions.append(self.use(hit, self.definitions[hit.definition]))
                continue
            if not self.judges:
                continue
            chance = <int>(1000 * hit.chances[ACRONYM]) / 1000.0 if hit.definition == CANDIDATE else 0
            if chance >= self.classifier.threshold:
                mentions.append(mention(hit, self.form(hit), None, None, None, chance))
            elif self.reading.keep_rejected and not hit.is_faint:
                mentions.append(mention(hit, self.form(hit), None, None, None, 0.0))
        return mentions

    cdef object use(self, const Hit* hit, pair):
        short_form, confidence = DEFINITIONS.field(pair, SHORT_FORM), DEFINITIONS.field(pair, CONFIDENCE)
        if not is_written(&self.reading.text, hit, short_form):
            short_form = self.form(hit)
        if hit.is_faint:
            confidence = round(confidence * FAINT, 4)
        return mention(hit, short_form, DEFINITIONS.field(pair, LONG_FORM), "document", hit.definition, confidence)

    cdef object form(self, const Hit* hit):
        cdef Py_ssize_t index
        written = PyUnicode_Substring(self.string, hit.start, hit.end)
        for index in range(hit.start, hit.end):
            if is_blank(kind_of(code_at(&self.reading.text, index))):
                return " ".join(written.split())
        return written


cdef inline bint is_written(const Text* text, const Hit* hit, str short_form) except -1:
    """Whether a use is this very string, and so can share it."""
    cdef Text form = view(short_form)
    cdef int at
    if form.length != hit.end - hit.start:
        return False
    for at in range(form.length):
        if code_at(&form, at) != code_at(text, hit.start + at) or not c" " < code_at(&form, at) < 128:
            return False
    return True


cdef object mention(const Hit* hit, short_form, long_form, source, definition, confidence):
    span = untracked((hit.start, hit.end))
    return untracked(MENTIONS.make([
        <PyObject*>short_form, <PyObject*>span, <PyObject*>long_form, <PyObject*>source, <PyObject*>definition,
        <PyObject*>confidence,
    ]))


cdef Scan prepared(text, definitions, Classifier classifier, bint guess, bint keep_rejected, bint judges):
    cdef Scan state = Scan.__new__(Scan)
    state.judges = judges
    state.string, state.classifier = text if type(text) is str else str.__str__(text), classifier
    state.reading.text, state.reading.evidence = view(state.string), &classifier.evidence
    state.reading.guess, state.reading.keep_rejected = guess, keep_rejected
    if definitions:
        state.definitions = list(definitions)
        state.define()
    return state


cdef Scan scanned(text, definitions, Classifier classifier, bint guess, bint keep_rejected):
    cdef Scan state = prepared(text, definitions, classifier, guess, keep_rejected, True)
    if state.reading.text.length > WORTH_THE_GIL:
        with nogil:
            state.run()
    else:
        state.run()
    return state


def scan(text, definitions, Classifier classifier not None, bint guess, bint keep_rejected, /):
    """The mentions in `text`, in order.

    With `guess`, undefined acronyms are found too; with `keep_rejected`, so is all that might be one, at a confidence
    of 0.
    """
    return scanned(text, definitions, classifier, guess, keep_rejected).mentions()


@cython.final
cdef class Scans(Task):
    """What `scan` gives for each text with `guess`, or only the defined ones of those. One thread may use it."""

    cdef list states
    cdef PyObject** items
    cdef Py_ssize_t count, finished

    def __cinit__(self, list texts, list definitions, Classifier classifier not None, bint keep_rejected,
                  bint undefined):
        self.states = [
            prepared(text, own, classifier, True, keep_rejected, undefined) for text, own in zip(texts, definitions)
        ]
        self.items, self.count = PySequence_Fast_ITEMS(self.states), len(self.states)

    cdef void run(self) noexcept nogil:
        while self.finished < self.count:
            (<Scan>self.items[self.finished]).run()
            self.finished += 1

    def mentions(self):
        if self.finished < self.count:
            with nogil:
                self.run()
        return [(<Scan>state).mentions() for state in self.states]


def chances(text, Classifier classifier not None):
    """The span of each candidate, and its chance of being each kind."""
    cdef Scan state = scanned(text, (), classifier, True, False)
    cdef Hit hit
    if state.reading.out_of_memory:
        raise MemoryError
    code = [float(kind == CODE) for kind in range(KINDS)]
    return [
        ((hit.start, hit.end), code if hit.definition == IDENTIFIER else hit.chances)
        for hit in state.reading.hits[: state.reading.hit_count]
    ]
