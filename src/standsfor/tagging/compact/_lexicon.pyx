"""The loops of `lexicon.py`. On a sentence, NumPy would spend its time on getting started."""

from libc.stdint cimport int32_t, uint32_t


cdef inline uint32_t join(uint32_t first, uint32_t second) noexcept:
    cdef uint32_t mixed = first * 0x9E3779B1U
    return (mixed ^ mixed >> 15) + second if first and second else 0


def fill_phrases(const uint32_t[:, :] traits, uint32_t[:, :] keys):
    """Each token's key in each of `PHRASES`, from its word, lower case, next and last anchor, and compound."""
    cdef Py_ssize_t token, count = traits.shape[0]
    cdef uint32_t word, after, pair
    if (traits.shape[1], keys.shape[0], keys.shape[1]) != (5, count, 8):
        raise ValueError("the keys do not fit the traits")
    for token in range(count):
        word = traits[token, 0]
        after = traits[token + 1, 0] if token + 1 < count else 1
        pair = join(traits[token - 1, 0] if token else 1, word)
        keys[token, 0] = word
        keys[token, 1] = pair
        keys[token, 2] = join(pair, after)
        keys[token, 3] = join(join(word, after), traits[token + 2, 0] if token + 2 < count else 1)
        keys[token, 4] = join(traits[token, 1], traits[token, 2])
        keys[token, 5] = join(pair, traits[token, 2])
        keys[token, 6] = join(pair, traits[token, 3])
        keys[token, 7] = join(word, traits[token, 4])


def mark_columns(uint32_t[:, :] keys):
    """Make equal values in different columns differ."""
    cdef Py_ssize_t token, column
    for token in range(keys.shape[0]):
        for column in range(keys.shape[1]):
            keys[token, column] = join(column + 1, keys[token, column])


def fill_summaries(const int32_t[:, :] counts, uint32_t[:] codes):
    """For each row of label counts: the commonest label, on how much evidence, and how common. 0 if it is empty."""
    cdef Py_ssize_t row, label, commonest
    cdef int32_t total, amount, purity
    cdef double share
    if codes.shape[0] != counts.shape[0]:
        raise ValueError("the codes do not fit the counts")
    for row in range(counts.shape[0]):
        total = commonest = 0
        for label in range(counts.shape[1]):
            total += counts[row, label]
            if counts[row, label] > counts[row, commonest]:
                commonest = label
        codes[row] = 0
        if total > 0:
            share = <double>counts[row, commonest] / total
            amount = (total >= 2) + (total >= 3) + (total >= 6) + (total >= 20)
            purity = (share >= 0.6) + (share >= 0.8) + (share >= 0.95)
            codes[row] = 1 + 20 * commonest + 4 * amount + purity


def fill_places(const uint32_t[:] table, const int32_t[:] firsts, const uint32_t[:] keys, int32_t[:] places):
    """The place of each key in `table`, from 1, or 0. `firsts` parts the range of keys evenly, and says where to start."""
    cdef Py_ssize_t at, place
    cdef unsigned long long parts = firsts.shape[0]
    if places.shape[0] != keys.shape[0] or not parts:
        raise ValueError("the places do not fit the keys")
    for at in range(keys.shape[0]):  # by itself, so that the reads from memory overlap
        places[at] = firsts[keys[at] * parts >> 32]
    for at in range(keys.shape[0]):
        place = places[at]
        while place < table.shape[0] and table[place] < keys[at]:
            place += 1
        places[at] = place + 1 if place < table.shape[0] and table[place] == keys[at] else 0
