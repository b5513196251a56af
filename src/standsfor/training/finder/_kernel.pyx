"""The inner loops of the finder's training."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.math cimport expf, sqrtf
from libc.stdint cimport int64_t, uint32_t, uint8_t
from libc.string cimport memcpy, memset

import numpy as np

from standsfor.finder.features cimport FEATURES
from standsfor.finder.features.levels cimport LEVELS
from standsfor.finder.scorer cimport HIDDEN
from standsfor.finder.stops cimport LOOK_PAST, STOP_KEYS, STOP_SCALE, STOP_SLOTS, stop_slots
from standsfor.text._characters cimport Text, view
from standsfor.text._classes cimport with_classes
from standsfor.text._lexicon cimport Lexicon, fill_lexicon
from standsfor.text._short_forms cimport Short, read_short
from standsfor.text._words cimport BREAK, MAX_WORDS, Walk, gap_beyond, next_word, start_walk

STOP_SHAPE = (STOP_SLOTS, STOP_KEYS, STOP_SCALE)


cdef class Gaps:
    cdef Lexicon lexicon

    def __init__(self, bytes entries):
        if not fill_lexicon(&self.lexicon, entries, len(entries)):
            raise ValueError("the lexicon has too many words")

    def of(self, str before, str term, str short_form):
        """The slots of each gap in a term, each followed by whether the term starts there."""
        cdef str string = before + term
        cdef Text short_text = view(short_form), text = view(string)
        held = with_classes(&short_text), with_classes(&text)
        cdef Short form
        cdef Walk walk
        cdef uint32_t rows[MAX_WORDS][STOP_KEYS + 1]
        cdef int index, count = 0, start = len(before)
        cdef bint has_form = read_short(&short_text, &self.lexicon, 0, short_text.length, &form)
        start_walk(&walk, text.length, 0, -1)
        while next_word(&text, &self.lexicon, &walk):
            count += walk.words[walk.count - 1].start >= start
            if walk.count == count + LOOK_PAST:
                break
        if count == 0 or walk.words[count - 1].start != start:
            return b""
        for index in range(count):
            stop_slots(&walk, index, &form if has_form else NULL, rows[index])
            rows[index][STOP_KEYS] = index == count - 1
        count -= gap_beyond(&walk, count - 1) & BREAK != 0
        return PyBytes_FromStringAndSize(<char*>rows, count * sizeof(rows[0]))


def descend(float[::1] weights, float[::1] squares, const uint32_t[:, ::1] gaps, const int64_t[::1] order, float rate):
    """One pass of AdaGrad over the gaps, with a quarter of each one's slots hidden."""
    cdef const uint32_t* slots
    cdef uint32_t noise = 1, hidden
    cdef float odds, error
    cdef int index, key
    for index in range(len(order)):
        slots, odds = &gaps[order[index], 0], 0
        hidden = noise = shuffled(noise)
        noise = shuffled(noise)
        hidden &= noise
        for key in range(STOP_KEYS):
            odds += 0 if hidden >> key & 1 else weights[slots[key]]
        error = 1 / (1 + expf(-odds / 0.75)) - slots[STOP_KEYS]
        for key in range(STOP_KEYS):
            if not hidden >> key & 1:
                squares[slots[key]] += error * error
                weights[slots[key]] -= rate * error / sqrtf(squares[slots[key]])


cdef inline uint32_t shuffled(uint32_t bits) noexcept nogil:
    """Marsaglia's xorshift."""
    bits ^= bits << 13
    bits ^= bits >> 17
    return bits ^ bits << 5


cdef struct Row:
    float units[HIDDEN]


cdef inline Row plus(Row one, const Row* other) noexcept nogil:
    cdef size_t unit
    for unit in range(<size_t>HIDDEN):
        one.units[unit] += other.units[unit]
    return one


def summed(const float[:, ::1] rows, const uint8_t[:, ::1] levels, const int[::1] sides):
    """For each reading, the sum of its features' rows. A level past the last hides its feature."""
    sums = np.zeros((len(sides), HIDDEN), "f4")
    cdef float[:, ::1] totals = sums
    cdef const Row* own
    cdef Row total
    cdef int reading, feature
    for reading in range(len(sides)):
        own = <const Row*>&rows[sides[reading] * FEATURES * LEVELS, 0]
        memset(&total, 0, sizeof(Row))
        for feature in range(FEATURES):
            if levels[reading, feature] < LEVELS:
                total = plus(total, own + feature * LEVELS + levels[reading, feature])
        memcpy(&totals[reading, 0], &total, sizeof(Row))
    return sums


def spread(float[:, ::1] rows, const uint8_t[:, ::1] levels, const int[::1] sides, const float[:, ::1] values):
    """The reverse of `summed`: add each reading's values to its features' rows."""
    cdef Row* row
    cdef Row value
    cdef int reading, feature, unit
    for reading in range(len(sides)):
        memcpy(&value, &values[reading, 0], sizeof(Row))
        for feature in range(FEATURES):
            if levels[reading, feature] < LEVELS:
                row = <Row*>&rows[(sides[reading] * FEATURES + feature) * LEVELS + levels[reading, feature], 0]
                for unit in range(HIDDEN):
                    row.units[unit] += value.units[unit]
