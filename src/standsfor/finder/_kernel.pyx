# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False, auto_pickle=False
"""The finder's compiled core: one pass over a text, without the GIL. Its stages are the included files."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.math cimport expf
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs, free, realloc
from libc.string cimport memchr, memcmp, memcpy, memset

from standsfor.result import Definition, form as collapsed

include "characters.pxi"
include "words.pxi"
include "short_forms.pxi"
include "alignment.pxi"
include "recurrence.pxi"
include "features.pxi"
include "scorer.pxi"
include "sites.pxi"
include "scan.pxi"

SHAPE = (2, FEATURES, LEVELS, HIDDEN)
SLOTS = LEXICON_SLOTS
WEIGHT_SCALE = SCALE
FORWARD_PATTERNS = range(BEFORE_BRACKETS, BEFORE_SPACE + 1)

cdef float SURE = 0.95, SECOND_MEANING_ODDS = 8

cdef tuple METHODS = (
    "brackets", "brackets", "cue", "brackets", "brackets",
    "list", "colon", "comma", "dash", "cue", "adjacent",
    "comma", "dash", "cue", "quotes", "adjacent",
)


cdef Text view(str text):
    if len(text) > 1 << 30:
        raise ValueError("the text is too long")
    return Text(PyUnicode_DATA(text), PyUnicode_KIND(text), len(text))


def word_key(str word):
    """The lexicon's key for a word."""
    cdef uint32_t key = 0
    cdef Py_UCS4 character
    for character in word:
        if class_of(character) != MARK:
            key = extend_key(key, fold(character))
    return key


cdef str form_at(str string, const Text* text, int start, int end):
    cdef int at
    cdef uint32_t code, previous = 0
    for at in range(start, end):
        code = code_at(text, at)
        if code == previous == 32 or not 32 <= code < 127 and Py_UNICODE_ISSPACE(code):
            return collapsed(string, (start, end))
        previous = code
    return string[start:end]


# A frozen dataclass's __init__ takes longer than finding the pair, so its slots are set directly.
cdef extern from "Python.h":
    int PyObject_GenericSetAttr(object instance, object name, object value) except -1

cdef object new_object = object.__new__


cdef object definition_of(str string, const Text* text, const Reading* reading):
    method = METHODS[reading.pattern]
    if BEFORE_COLON <= reading.pattern <= BEFORE_DASH and reading.features[1] >= IN_LIST:
        method = "list"
    pair = new_object(Definition)
    PyObject_GenericSetAttr(pair, "short_form", form_at(string, text, reading.short_start, reading.short_end))
    PyObject_GenericSetAttr(pair, "long_form", form_at(string, text, reading.long_start, reading.long_end))
    PyObject_GenericSetAttr(pair, "short_span", (reading.short_start, reading.short_end))
    PyObject_GenericSetAttr(pair, "long_span", (reading.long_start, reading.long_end))
    PyObject_GenericSetAttr(pair, "confidence", <int>(reading.weight * 1000 + 0.5) / 1000.0)
    PyObject_GenericSetAttr(pair, "method", method)
    return pair


cdef doubt_second_meanings(str string, Found* found):
    """A text seldom gives one short form two meanings, so an unsure reading loses odds to a sure one elsewhere."""
    cdef Reading* reading
    cdef dict sure = None
    for reading in found.readings[:found.count if found.count > 1 else 0]:
        if reading.weight >= SURE:
            continue
        if sure is None:
            sure = {
                string[other.short_start:other.short_end]: string[other.long_start:other.long_end].lower()
                for other in found.readings[:found.count] if other.weight >= SURE
            }
        meaning = sure.get(string[reading.short_start:reading.short_end])
        if meaning is not None and meaning != string[reading.long_start:reading.long_end].lower():
            reading.weight /= reading.weight + SECOND_MEANING_ODDS * (1 - reading.weight)


cdef class Kernel:
    """Holds one lexicon and one network. It never changes, so threads can share it."""

    cdef Entry lexicon[LEXICON_SLOTS]
    cdef Network network

    def __init__(self, bytes entries, bytes network=None):
        """Without a network it can still align, and list its readings."""
        cdef Entry entry
        cdef uint32_t slot
        cdef size_t at
        if network is None:
            network = bytes(sizeof(Network))
        if len(entries) % sizeof(Entry) or len(entries) >= sizeof(self.lexicon) or len(network) != sizeof(Network):
            raise ValueError("the weights do not fit this finder; rebuild them with python -m standsfor.training.finder")
        memcpy(&self.network, <const char*>network, sizeof(Network))
        memset(self.lexicon, 0, sizeof(self.lexicon))
        for at in range(0, len(entries), sizeof(Entry)):
            memcpy(&entry, <const char*>entries + at, sizeof(Entry))
            if entry.key:
                self.lexicon[slot_of(self.lexicon, entry.key)] = entry

    cdef int search(self, const Text* text, Found* found) except -1:
        cdef Search search
        search.text, search.lexicon, search.network = text[0], self.lexicon, &self.network
        if text.length > 4096:  # on less, handing the GIL over costs more than the search
            with nogil:
                scan(&search, found)
        else:
            scan(&search, found)
        if found.out_of_memory:
            raise MemoryError
        return 0

    def definitions(self, string, float threshold, bint rivals):
        """The best reading of each site, or with `rivals` all of them, that reach `threshold`."""
        cdef str exact = string if type(string) is str else str.__str__(string)
        cdef Text text = view(exact)
        cdef Found found = Found(NULL, 0, 0, threshold, rivals, False, 0)
        cdef int index
        try:
            self.search(&text, &found)
            if not rivals:
                doubt_second_meanings(exact, &found)
            return [definition_of(exact, &text, &found.readings[index]) for index in range(found.count)
                    if found.readings[index].weight >= threshold]
        finally:
            free(found.readings)

    def readings(self, str string):
        """Every reading as a packed record, for training."""
        cdef Text text = view(string)
        cdef Found found = Found(NULL, 0, 0, 0, True, False, 0)
        try:
            self.search(&text, &found)
            return PyBytes_FromStringAndSize(<char*>found.readings, found.count * sizeof(Reading))
        finally:
            free(found.readings)

    def align(self, str short_form, str long_form):
        """A score from 0 to 1, and the offset in `long_form` of each character of `short_form`, or -1."""
        cdef Text short_text = view(short_form), text = view(long_form)
        cdef Short form
        cdef Walk walk
        cdef Table table
        cdef Fit fit
        cdef int index, at = 0, words = 0
        cdef const Word* word
        positions = [-1] * len(short_form)
        if not read_short(&short_text, self.lexicon, 0, short_text.length, &form):
            return 0.0, tuple(positions)
        start_walk(&walk, 0, text.length, 1)
        start_table(&table, &form, 1)
        while next_word(&text, self.lexicon, &walk):
            extend_table(&table, &form, &walk, words)
            words += 1
        trace(&table, &form, &walk, words - 1, &fit)
        cdef int score = table.cells[words][form.size].score
        score += (MISS_COST + SKIP_COST + INITIAL_GAIN // 2) * place_out_of_order(&form, &walk, words - 1, &fit)
        score -= SKIP_COST * len(long_form[walk.at:].split())  # words that the walk did not reach
        for index in range(form.size):
            if fit.word_of[index] < 0:
                continue
            word = &walk.words[fit.word_of[index]]
            at = at + 1 if index and fit.word_of[index - 1] == fit.word_of[index] else word.start
            while not fit.opens[index] and at < word.end - 1 and fold(code_at(&text, at)) != form.letters[index]:
                at += 1
            at = min(at, word.end - 1)
            positions[form.offsets[index]] = at
        cdef int size = size_of(&form)
        cdef double share = (score + MISS_COST * size) / <double>((INITIAL_GAIN + MISS_COST) * size)
        return max(0.0, min(1.0, share)), tuple(positions)
