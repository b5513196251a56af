# Aligns a short form's letters with the words of a walk.
#
# table[k][n] is the best score for the n letters nearest the site in the k words nearest the site, so one pass
# gives the alignment for every far edge. A word takes a run of letters, or is skipped; a letter can be missed.

from libc.stdint cimport int16_t, int8_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from standsfor.text._characters cimport DIGIT, LOWER, UPPER
from standsfor.text._lexicon cimport PREFIX, Lexicon, extend_key, look_up
from standsfor.text._search cimport lowest_bit
from standsfor.text._short_forms cimport MAX_LETTERS, Short, size_of
from standsfor.text._words cimport CAPITALS, DIGITS, MAX_WORDS, Walk, Word, is_function

cdef enum:
    INITIAL_GAIN = 20
    FUNCTION_INITIAL_GAIN = 13
    INNER_GAIN = 6
    ADJACENT_BONUS = 2
    SMALL_INNER_BONUS = 6  # the "t" of "StVO" is meant to be an inner letter
    INNER_START_COST = 8
    SKIP_COST = 9
    MISS_COST = 14

# A cell is POINT times a score, plus the move that leads there. So the larger of two is the better, and of moves that
# score alike a skip comes first, then a run that starts early or ends early, then a miss.
cdef enum:
    MISS = 0
    SKIP = 31
    RUN = 16  # going back, a run's move is this less its letters; going on, it is their number
    POINT = 32

cdef struct Table:
    int16_t cells[MAX_WORDS + 1][MAX_LETTERS + 1]
    int16_t miss_costs[MAX_LETTERS]  # in cells' units, nearest the site first

cdef struct Fit:
    int8_t word_of[MAX_LETTERS]  # -1 for a missed letter
    uint8_t opens[MAX_LETTERS]  # whether the letter is its word's initial
    uint64_t used  # one bit a word


cdef inline bint opens_word(const Word* word, uint32_t letter) noexcept nogil:
    return word.letters[0] == letter or word.entry.stand_in == letter


cdef inline int find_letter(const Word* word, uint32_t letter, int at) noexcept nogil:
    if word.alphabet >> (letter & 63) & 1:
        while at < word.size:
            if word.letters[at] == letter:
                return at
            at += 1
    return -1


cdef inline bint at_seam(const Lexicon* lexicon, const Word* word, uint32_t letter) noexcept nogil:
    """Whether the letter starts a part of a compound: it follows a known prefix, or opens a known word."""
    cdef uint32_t before = word.letters[0], after
    cdef int at, later
    for at in range(1, min(word.size - 2, 40)):
        if word.letters[at] == letter and at > 1:
            if look_up(lexicon, before).traits & PREFIX:
                return True
            after = 0
            for later in range(at, word.size):
                after = extend_key(after, word.letters[later])
            if word.size - at > 3 and look_up(lexicon, after).habit:
                return True
        before = extend_key(before, word.letters[at])
    return False


cdef inline void start_table(Table* table, const Short* form, int step) noexcept nogil:
    cdef int near, index
    memset(table.cells[0], 0, sizeof(table.cells[0]))
    for near in range(form.size):
        index = near if step > 0 else form.size - 1 - near
        if form.plural and index == form.size - 1:
            table.miss_costs[near] = 0
        else:
            table.miss_costs[near] = POINT * (MISS_COST // 3 if form.kinds[index] == DIGIT else MISS_COST)
        table.cells[0][near + 1] = table.cells[0][near] - table.miss_costs[near]


cdef inline int points(int cell) noexcept nogil:
    return cell & -POINT


cdef inline int score_at(const Table* table, int words, int near) noexcept nogil:
    return points(table.cells[words][near]) // POINT


cdef inline int taken_at(const Table* table, int words, int near, int step) noexcept nogil:
    """How many letters the last of the words takes."""
    cdef int move = table.cells[words][near] & POINT - 1
    return 0 if move == MISS or move == SKIP else move if step > 0 else RUN - move


cdef inline void extend_table(Table* table, const Short* form, const Walk* walk, int index) noexcept nogil:
    """Fill the row for the walk's words up to `index`."""
    cdef const Word* word = &walk.words[index]
    cdef const int16_t* before = table.cells[index]
    cdef int16_t* row = table.cells[index + 1]
    cdef int size = form.size, first, last, near, at, found, gain, cell, source, target
    cdef int skip = 1 if is_function(word) else 3 if word.shape == DIGITS or word.size == 1 else SKIP_COST
    for near in range(MAX_LETTERS + 1):
        row[near] = (before[near] | SKIP) - POINT * skip
    # One bit for each letter that could start a run here: a test for each would be mispredicted half the time.
    cdef uint32_t starts = 0, letter
    cdef uint64_t inner = 0 if is_function(word) else word.alphabet
    for first in range(size_of(form)):
        letter = form.letters[first]
        starts |= (inner >> (letter & 63) & 1 | (word.letters[0] == letter) | (word.entry.stand_in == letter)) << first
    if not starts:
        return
    while starts:
        first = lowest_bit(starts)
        starts &= starts - 1
        if opens_word(word, form.letters[first]):
            at = 0
            gain = FUNCTION_INITIAL_GAIN if is_function(word) and form.kinds[first] == UPPER else INITIAL_GAIN
        else:
            at = find_letter(word, form.letters[first], 1)
            if at < 0:
                continue
            gain = INNER_GAIN - INNER_START_COST
        last = first + 1
        while True:
            source = first if walk.step > 0 else size - last
            target = source + last - first
            cell = points(before[source]) + POINT * gain + (last - first if walk.step > 0 else RUN - last + first)
            row[target] = max(<int>row[target], cell)
            if last == size or (form.plural and last == size - 1):
                break
            found = find_letter(word, form.letters[last], at + 1)
            if found < 0:
                break
            if word.shape == CAPITALS or word.shape == DIGITS:
                gain += INITIAL_GAIN - ADJACENT_BONUS  # "RNA" is taken over whole
            else:
                gain += INNER_GAIN + (SMALL_INNER_BONUS if form.kinds[last] == LOWER and form.capitals else 0)
            gain += ADJACENT_BONUS * (found == at + 1)
            at = found
            last += 1
    cell = row[0]
    for near in range(size):
        cell = max(<int>row[near + 1], points(cell) - table.miss_costs[near])
        row[near + 1] = cell


cdef inline void trace(const Table* table, const Short* form, const Walk* walk, int last, Fit* fit) noexcept nogil:
    """The best alignment with the words up to `last`."""
    cdef int row = last + 1, near = form.size, first, index, taken
    fit.used = 0
    while near:
        if table.cells[row][near] & POINT - 1 == MISS:
            index = near - 1 if walk.step > 0 else form.size - near
            fit.word_of[index], fit.opens[index] = -1, False
            near -= 1
            continue
        taken = taken_at(table, row, near, walk.step)
        row -= 1
        if taken:
            first = near - taken if walk.step > 0 else form.size - near
            for index in range(first, first + taken):
                fit.word_of[index], fit.opens[index] = row, False
            fit.opens[first] = opens_word(&walk.words[row], form.letters[first])
            fit.used |= 1ULL << row
            near -= taken


cdef inline int place_out_of_order(const Short* form, const Walk* walk, int last, Fit* fit) noexcept nogil:
    """Give missed letters to skipped words that start with them, and count those."""
    cdef int index, word, placed = 0
    for index in range(size_of(form)):
        if fit.word_of[index] >= 0:
            continue
        for word in range(last + 1):
            if (not fit.used >> word & 1 and opens_word(&walk.words[word], form.letters[index])
                    and not is_function(&walk.words[word])):
                fit.word_of[index], fit.opens[index] = word, True
                fit.used |= 1ULL << word
                placed += 1
                break
    return placed
