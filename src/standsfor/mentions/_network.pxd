# The network that sorts candidates into four kinds, and the row of inputs that it reads.

from libc.math cimport expf
from libc.stdint cimport int8_t, uint16_t, uint64_t

from standsfor.mentions._table cimport extend
from standsfor.text._search cimport prefetch

cdef enum:
    ACRONYM, NAME, CODE, WORD, KINDS

cdef enum:
    HIDDEN = 32
    MOST_INPUTS = 160
    MOST_CUES = 16
    CUE_SLOTS = 1 << 15
    CUE_STEPS = 32  # a cue's weight is stored as a whole number of these to one

cdef struct Row:  # only the inputs that are not zero
    int inputs, size, cue_count
    uint16_t places[MOST_INPUTS]  # A byte could be part of the counts, which compilers would then keep in memory.
    float values[MOST_INPUTS]
    int cues[MOST_CUES]
    const char** names  # of all inputs and cues, where somebody asks for them


cdef inline void put(Row* row, const char* name, float value) noexcept nogil:
    """An input to the hidden layer."""
    if row.names != NULL:
        row.names[row.inputs] = name
    row.places[row.size], row.values[row.size] = row.inputs, value
    row.size += value != 0
    row.inputs += 1


cdef inline void cue(Row* row, const char* name, uint64_t key) noexcept nogil:
    """One of an open set, such as the next word. Each member has a weight of its own for each kind."""
    if row.names != NULL:
        row.names[MOST_INPUTS + row.cue_count] = name
    row.cues[row.cue_count] = extend(key, row.cue_count) % CUE_SLOTS
    row.cue_count += 1


cdef inline void weigh(const float* weights, const int8_t* cues, Row* row, float* scores) noexcept nogil:
    """`weights` has a bias and then a row for each input, first for the hidden layer and then for the kinds."""
    cdef float hidden[HIDDEN]
    cdef float total[KINDS]
    cdef int cued[KINDS]
    cdef const float* own
    cdef float value
    cdef int unit, kind, at
    for at in range(row.cue_count):
        prefetch(&cues[row.cues[at] * KINDS])
    for unit in range(HIDDEN):
        hidden[unit] = weights[unit]
    row.values[row.size], at = 0, 0
    while row.values[at] != 0:  # gcc would interleave the turns of a counted loop, and then not vectorise them
        own, value = weights + (1 + row.places[at]) * HIDDEN, row.values[at]
        for unit in range(HIDDEN):
            hidden[unit] += value * own[unit]
        at += 1
    weights += (1 + row.inputs) * HIDDEN
    for kind in range(KINDS):
        total[kind] = weights[kind]
    for unit in range(HIDDEN):
        hidden[unit] = max(hidden[unit], <float>0)
    for unit in range(HIDDEN):
        for kind in range(KINDS):
            total[kind] += hidden[unit] * weights[(1 + unit) * KINDS + kind]
    for kind in range(KINDS):
        cued[kind] = 0
    for at in range(row.cue_count):
        for kind in range(KINDS):
            cued[kind] += cues[row.cues[at] * KINDS + kind]
    for kind in range(KINDS):
        scores[kind] = total[kind] + cued[kind] / <float>CUE_STEPS


cdef inline void to_chances(float* scores) noexcept nogil:
    cdef float total = 0
    cdef int kind
    for kind in range(KINDS):
        scores[kind] = expf(max(min(scores[kind], <float>60), <float>-60))
        total += scores[kind]
    for kind in range(KINDS):
        scores[kind] /= total
