# Where terms start, judged by the words alone: the evidence that is left when the letters do not match.
#
# Walking back from a term's end, each gap between two words has odds of being its start. They are the sum of a few
# weights, each found by hashing some of the words, endings and shapes around the gap. Some keys hold a letter of the
# short form too, and so learn which words open a term whose English name starts with that letter.

from libc.math cimport expf, log1pf
from libc.stdint cimport int8_t, uint32_t

from standsfor.text._lexicon cimport LEADS_IN, extend_key
from standsfor.text._search cimport prefetch_once
from standsfor.text._short_forms cimport Short, size_of
from standsfor.text._words cimport BREAK, MAX_WORDS, UNCASED, Walk, Word, gap_beyond, is_function

cdef enum:
    STOP_BITS = 20
    WORD_SLOTS = 1 << STOP_BITS
    STOP_SLOTS = WORD_SLOTS + WORD_SLOTS // 2  # the later keys have slots of their own, which older weights lack
    STOP_KEYS = 26
    STEM = 5  # letters
    STOP_SCALE = 32  # weights are whole numbers, in units of 1 / STOP_SCALE
    LOOK_PAST = 2  # words beyond a gap that its keys can name

cdef struct Stops:  # for the far side of each word of a walk
    int count  # 0 if they were not needed
    float odds[MAX_WORDS]  # of stopping there, once there; these are all logarithms
    float chance[MAX_WORDS]  # of getting there, and stopping
    float best_chance

cdef struct Clue:
    uint32_t word, stem, ending, look


cdef inline Clue clue_at(const Walk* walk, int index) noexcept nogil:
    if not 0 <= index < walk.count:
        return Clue(0, 0, 0, 0)
    cdef const Word* word = &walk.words[index]
    cdef uint32_t ending = word.letters[word.size - 1], look = 1 + word.shape + 8 * word.script + 64 * word.entry.role
    cdef uint32_t stem = 0
    cdef int at
    for at in range(min(word.size, STEM)):
        stem = extend_key(stem, word.letters[at])
    look += 64 * (word.entry.traits & LEADS_IN)
    if is_function(word):
        ending = word.key
    elif word.size > 2 and word.shape != UNCASED:
        ending = extend_key(ending, word.letters[word.size - 2])
    return Clue(word.key, stem, ending, look)


cdef inline uint32_t slot(uint32_t kind, uint32_t first, uint32_t second, uint32_t third) noexcept nogil:
    cdef uint32_t key = (first + kind * 0x632BE5ABu) * 0x9E3779B1u
    key = ((key ^ key >> 15) + second) * 0x85EBCA6Bu
    return ((key ^ key >> 13) + third) * 0xC2B2AE35u >> 32 - STOP_BITS


cdef inline uint32_t later_slot(uint32_t kind, uint32_t first, uint32_t second, uint32_t third) noexcept nogil:
    return WORD_SLOTS + slot(kind, first, second, third) // 2


cdef inline void stop_slots(const Walk* walk, int index, const Short* form, uint32_t* slots) noexcept nogil:
    """The `STOP_KEYS` weights for the gap on the far side of a word. Training knows some terms without a `form`."""
    cdef Clue first = clue_at(walk, index), second = clue_at(walk, index - 1), third = clue_at(walk, index - 2)
    cdef Clue before = clue_at(walk, index + 1), earlier = clue_at(walk, index + 2)
    cdef uint32_t gap = gap_beyond(walk, index)
    cdef uint32_t initial = form.letters[0] if form else 0, size = size_of(form) if form else 0
    slots[0] = slot(0, first.word, index == 0, 0)
    slots[1] = slot(1, before.word, gap, 0)
    slots[2] = slot(2, before.word, first.word, 0)
    slots[3] = slot(3, earlier.word, before.word, 0)
    slots[4] = slot(4, first.word, second.word, 0)
    slots[5] = slot(5, before.word, first.word, second.word)
    slots[6] = slot(6, earlier.word, before.word, first.word)
    slots[7] = slot(7, first.word, second.word, third.word)
    slots[8] = slot(8, before.ending, first.ending, before.look)
    slots[9] = slot(9, first.ending, second.ending, first.look)
    slots[10] = slot(10, before.look, first.look, gap)
    slots[11] = slot(11, first.look, min(index, 12), walk.words[0].script)
    slots[12] = slot(12, first.word, walk.words[0].key, index)
    slots[13] = slot(13, before.ending, before.look, first.look)
    slots[14] = slot(14, earlier.ending, before.look, first.look)
    slots[15] = slot(15, first.ending, first.look, second.look)
    slots[16] = slot(16, before.word, min(index, 6), 0)
    slots[17] = slot(17, earlier.look, before.look + 4096 * second.look, first.look)
    slots[18] = later_slot(18, first.stem, initial, 0)
    slots[19] = later_slot(19, before.stem, initial, 0)
    slots[20] = later_slot(20, first.stem, second.stem, initial)
    slots[21] = later_slot(21, earlier.stem, before.stem, initial)
    slots[22] = later_slot(22, min(index, 14), size, walk.words[0].script)
    slots[23] = later_slot(23, first.stem, before.look, 0)
    slots[24] = later_slot(24, first.stem, form.alphabet >> 32 if form else 0, initial)
    slots[25] = later_slot(25, before.stem, first.look, 0)


cdef inline void weigh_stops(const int8_t* weights, const Walk* walk, const Short* form, int count,
                             Stops* stops) noexcept nogil:
    cdef uint32_t slots[MAX_WORDS][STOP_KEYS]
    cdef int index, key, total
    cdef float reaching = 0
    for index in range(count):  # few of the weights are in the cache, so all are sent for before one is needed
        if not gap_beyond(walk, index) & BREAK:
            stop_slots(walk, index, form, slots[index])
            for key in range(STOP_KEYS):
                prefetch_once(&weights[slots[index][key]])
    stops.count, stops.best_chance = count, -999
    for index in range(count):
        total = 8 * STOP_SCALE
        if not gap_beyond(walk, index) & BREAK:
            total = 0
            for key in range(STOP_KEYS):
                total += weights[slots[index][key]]
        stops.odds[index] = total / <float>STOP_SCALE
        reaching -= log1pf(expf(stops.odds[index]))
        stops.chance[index] = reaching + stops.odds[index]
        stops.best_chance = max(stops.best_chance, stops.chance[index])
