"""The finder's compiled core: one pass over a text, without the GIL. Its stages are the headers beside it."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport PyObject
from libc.stdint cimport int8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from standsfor.core._frozen cimport Maker, untracked
from standsfor.core._task cimport Task
from standsfor.finder.features cimport FEATURES, Features
from standsfor.finder.features.levels cimport LEVELS
from standsfor.finder.readings cimport BEFORE_COLON, BEFORE_DASH, IN_LIST
from standsfor.finder.scan cimport Found, scan
from standsfor.finder.scorer cimport HIDDEN, SCALE, SIDES, Network, Reading, Search
from standsfor.finder.stops cimport STOP_SLOTS
from standsfor.text._characters cimport EDGE, MARK, Py_UNICODE_ISSPACE, Text, char_at, class_at, code_at, view
from standsfor.text._classes cimport Room, classify, release
from standsfor.text._lexicon cimport Lexicon, fill_lexicon
from standsfor.text._search cimport next_occurrence

from standsfor.result import Definition
from standsfor.text._spacing import collapsed

SHAPE = (SIDES, FEATURES, LEVELS, HIDDEN)
WEIGHT_SCALE = SCALE
STOP_BYTES = STOP_SLOTS

cdef Maker DEFINITIONS = Maker(Definition)

cdef size_t CACHE_LINE = 64
cdef int WORTH_THE_GIL = 4096  # on fewer characters, handing it over costs more than the search
cdef float SURE = 0.95, SECOND_MEANING_ODDS = 8

cdef tuple METHODS = (
    "brackets", "brackets", "cue", "brackets", "brackets",
    "list", "colon", "comma", "dash", "cue", "adjacent",
    "comma", "dash", "cue", "quotes", "adjacent",
)


def features():
    """Each feature's name, in the order of the network's rows, and whether it is an amount."""
    cdef Features every
    memset(&every, 255, sizeof(Features))  # which an Amount, being signed, reads as -1
    cdef dict subjects = every
    return {f"{subject}.{name}": level < 0 for subject, levels in subjects.items() for name, level in levels.items()}


def may_hold_markdown(string):
    """A quick test that most prose fails."""
    cdef str exact = string if type(string) is str else str.__str__(string)
    cdef Text text = view(exact)
    cdef int index, at
    cdef uint32_t mark
    for index in range(5):
        mark = (<const char*>b"*_`]\\")[index]
        at = next_occurrence(&text, mark, 0, text.length - 1)
        while at >= 0:
            if is_markup(&text, mark, at):
                return True
            at = next_occurrence(&text, mark, at + 1, text.length - 1)
    return False


cdef inline bint is_markup(const Text* text, uint32_t mark, int at) noexcept:
    if mark == c"\\":
        return char_at(text, at + 1) in "[]()*_`#&<>-"
    if mark == c"]":
        return char_at(text, at + 1) == "("
    if mark == c"_" and class_at(text, at - 1) < MARK:
        return False
    return next_occurrence(text, mark, at + 1, text.length) >= 0  # the others come in pairs


cdef str form_at(str string, const Text* text, int start, int end):
    cdef int at
    cdef uint32_t code, previous = 0
    for at in range(start, end):
        code = code_at(text, at)
        if code == previous == 32 or not 32 <= code < 127 and Py_UNICODE_ISSPACE(code):
            return collapsed(string[start:end])
        previous = code
    return string[start:end]


cdef object definition_of(str string, const Text* text, const Reading* reading):
    method = METHODS[reading.pattern]
    if BEFORE_COLON <= reading.pattern <= BEFORE_DASH and reading.features.site.detail >= IN_LIST:
        method = "list"
    short_form = form_at(string, text, reading.short_start, reading.short_end)
    long_form = form_at(string, text, reading.long_start, reading.long_end)
    short_span = untracked((reading.short_start, reading.short_end))
    long_span = untracked((reading.long_start, reading.long_end))
    confidence, long_parts = <object>(<int>(reading.weight * 1000 + 0.5) / 1000.0), untracked((long_span,))
    return untracked(DEFINITIONS.make([
        <PyObject*>short_form, <PyObject*>long_form, <PyObject*>short_span, <PyObject*>long_span,
        <PyObject*>confidence, <PyObject*>method, <PyObject*>long_parts,
    ]))


cdef inline uint64_t mark_of(const Text* text, const Reading* reading) noexcept:
    """One bit, the same for equal short forms."""
    return 1ULL << (7 * code_at(text, reading.short_start) + code_at(text, reading.short_end - 1) & 63)


cdef doubt_second_meanings(str string, const Text* text, Found* found):
    """A text seldom gives one short form two meanings, so an unsure reading loses odds to a sure one elsewhere."""
    cdef Reading* reading
    cdef dict sure = None
    cdef uint64_t marks = 0
    for reading in found.readings[:found.count]:
        marks |= mark_of(text, reading) if reading.weight >= SURE else 0
    for reading in found.readings[:found.count]:
        if reading.weight >= SURE or not marks & mark_of(text, reading):
            continue
        if sure is None:
            sure = {
                string[other.short_start:other.short_end]: string[other.long_start:other.long_end].lower()
                for other in found.readings[:found.count] if other.weight >= SURE
            }
        meaning = sure.get(string[reading.short_start:reading.short_end])
        if meaning is not None and meaning != string[reading.long_start:reading.long_end].lower():
            reading.weight /= reading.weight + SECOND_MEANING_ODDS * (1 - reading.weight)


cdef list definitions_in(str string, const Text* text, Found* found):
    cdef int index
    if found.out_of_memory:
        raise MemoryError
    if not found.rivals:
        doubt_second_meanings(string, text, found)
    return [definition_of(string, text, &found.readings[index]) for index in range(found.count)
            if found.readings[index].weight >= found.threshold]


cdef struct Job:
    Text text
    Found found


cdef class Kernel:
    """Holds a lexicon, the weights of stops and a network. It never changes, so threads can share it."""

    cdef Lexicon lexicon
    cdef bytearray room
    cdef Network* network  # within the room, where each row fills one line of the cache
    cdef bytes stops
    cdef const int8_t* stop_weights

    def __cinit__(self, bytes entries not None, bytes stops=None, bytes network=None):
        """Without a network it can still list its readings."""
        self.stops = bytes(STOP_SLOTS) if stops is None else stops
        self.stop_weights = <const int8_t*><const char*>self.stops
        if network is None:
            network = bytes(sizeof(Network))
        if (len(network) != sizeof(Network) or len(self.stops) != STOP_SLOTS
                or not fill_lexicon(&self.lexicon, entries, len(entries))):
            raise ValueError(
                "the weights do not fit this finder; rebuild them with python -m standsfor.training.finder"
            )
        self.room = bytearray(sizeof(Network) + CACHE_LINE)
        self.network = <Network*>(<char*>self.room + -<size_t><char*>self.room % CACHE_LINE)
        memcpy(self.network, <const char*>network, sizeof(Network))

    cdef void run(self, const Text* text, Found* found) noexcept nogil:
        cdef Search search
        cdef Room room
        search.text, search.lexicon, search.network = text[0], &self.lexicon, self.network
        search.stops = self.stop_weights
        if classify(&search.text, &room, EDGE):
            scan(&search, found)
            release(&search.text)
        else:
            found.out_of_memory = True

    cdef int search(self, const Text* text, Found* found) except -1:
        if text.length > WORTH_THE_GIL:
            with nogil:
                self.run(text, found)
        else:
            self.run(text, found)
        if found.out_of_memory:
            raise MemoryError
        return 0

    def definitions(self, string, float threshold, bint rivals):
        """The best reading of each site, or with `rivals` all of them, that reach `threshold`."""
        cdef str exact = string if type(string) is str else str.__str__(string)
        cdef Text text = view(exact)
        cdef Found found = Found(NULL, 0, 0, threshold, rivals, False, 0)
        try:
            self.search(&text, &found)
            return definitions_in(exact, &text, &found)
        finally:
            free(found.readings)

    def definitions_of_each(self, strings, float threshold, Task meanwhile):
        """What `definitions` gives for each string. The GIL is handed over once for them all, and for `meanwhile`."""
        cdef list exact = [str.__str__(string) for string in strings]
        cdef Py_ssize_t index, count = len(exact)
        cdef Job* jobs = <Job*>calloc(count + 1, sizeof(Job))
        if jobs == NULL:
            raise MemoryError
        try:
            for index in range(count):
                jobs[index].text, jobs[index].found.threshold = view(exact[index]), threshold
            with nogil:
                if meanwhile is not None:
                    meanwhile.run()
                for index in range(count):
                    self.run(&jobs[index].text, &jobs[index].found)
            return [definitions_in(exact[index], &jobs[index].text, &jobs[index].found) for index in range(count)]
        finally:
            for index in range(count):
                free(jobs[index].found.readings)
            free(jobs)

    def readings(self, str string):
        """Every reading as a packed record, for training."""
        cdef Text text = view(string)
        cdef Found found = Found(NULL, 0, 0, 0, True, False, 0)
        try:
            self.search(&text, &found)
            return PyBytes_FromStringAndSize(<char*>found.readings, found.count * sizeof(Reading))
        finally:
            free(found.readings)
