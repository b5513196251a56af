"""What a text is about, in the starter's terms: which words it has, and where they lie in a space of topics."""

from cpython.mem cimport PyMem_Free
from libc.string cimport memcpy

from standsfor.dictionary._terms cimport RARITY_UNIT, TERMS
from standsfor.dictionary._vocabulary cimport CAPITAL, JOINED, MINOR, PLAIN, STOP, zeroed
from standsfor.text._characters cimport Text, view

NEAR = NEAR_TERMS
TOPICS = DIMENSIONS


cdef class Space:
    """Each known term's rarity and direction. Words that are used alike point alike."""

    def __init__(self, Vocabulary vocabulary not None, bytes rarities not None, bytes directions not None):
        if len(rarities) != TERMS or len(directions) < vocabulary.size * DIMENSIONS:
            raise ValueError("the arrays are cut short")
        self.vocabulary, self.rarities, self.directions = vocabulary, rarities, directions

    cdef float rarity(self, uint16_t term) noexcept:
        return (<const uint8_t*>self.rarities)[term] / <float>RARITY_UNIT

    cdef void add(self, float* vector, uint16_t term, float weight) noexcept:
        cdef int8_t direction[DIMENSIONS]
        cdef int index
        if term < self.vocabulary.size:
            memcpy(direction, <const char*>self.directions + term * DIMENSIONS, DIMENSIONS)
            for index in range(DIMENSIONS):
                vector[index] += weight * direction[index]


cdef class Topic:
    """One text, prepared once for all its short forms."""

    def __init__(self, text, Space space not None):
        self.text, self.space = str.__str__(text), space
        cdef Text characters = view(self.text)
        cdef int index, before = -1
        cdef uint16_t term
        self.words = <Word*>zeroed(characters.length // 2 + 1, sizeof(Word))
        self.count = space.vocabulary.fill(&characters, self.words)
        for index in range(self.count):
            self.kept += not self.words[index].flags & STOP
        self.pair_bits = 2
        while 1 << self.pair_bits < 3 * self.kept // 2 + 1:
            self.pair_bits += 1
        self.pairs = <uint32_t*>zeroed(1 << self.pair_bits, sizeof(uint32_t))
        for index in range(self.count):
            term = self.words[index].term
            if self.words[index].flags & STOP:
                continue
            if before >= 0:
                self.pair(before, term)[0] = <uint32_t>before << 16 | term
            before = term
            if added(&self.terms, term):
                self.distinct += 1
                self.unknown += term >= space.vocabulary.size
                space.add(self.vector, term, space.rarity(term))

    def __dealloc__(self):
        PyMem_Free(self.words)
        PyMem_Free(self.pairs)

    cdef uint32_t* pair(self, uint32_t first, uint32_t second) noexcept:
        """The slot of two terms, which holds 0 unless they follow each other in the text."""
        cdef uint32_t key = first << 16 | second, slot = <uint32_t>(key * 0x9E3779B1U) >> (32 - self.pair_bits)
        while self.pairs[slot] and self.pairs[slot] != key:
            slot = (slot + 1) & ((1 << self.pair_bits) - 1)
        return self.pairs + slot

    cdef int word_at(self, int offset) noexcept:
        cdef int low = 0, high = self.count, middle
        while low < high:
            middle = (low + high) // 2
            if self.words[middle].start < offset:
                low = middle + 1
            else:
                high = middle
        return low

    cdef void gather(self, int word, int reach, uint16_t own, TermSet* terms, float* vector) noexcept:
        """Adds the terms within `reach` of a word, but for the short form's `own`, to a set and perhaps a vector."""
        cdef int side, at, left
        cdef uint16_t term
        for side in range(2):
            at, left = word - 1 + side, reach + side
            while 0 <= at < self.count and left:
                term = self.words[at].term
                if not self.words[at].flags & STOP:
                    left -= 1
                    if term != own and added(terms, term) and vector:
                        self.space.add(vector, term, self.space.rarity(term))
                at += 2 * side - 1

    cdef int phrases(self, const uint8_t* letters, int size, int word, Phrase* found) noexcept:
        """The distinct runs of plain words around `word` whose initials are `letters`, and how many there are."""
        cdef int first, count = 0, index
        cdef Phrase phrase
        for first in range(max(0, word - PHRASE_REACH), min(self.count, word + PHRASE_REACH)):
            if self.words[first].initial != letters[0] or self.words[first].flags & (STOP | PLAIN) != PLAIN:
                continue
            if not (self.spells(first, letters, size, False, &phrase) or self.spells(first, letters, size, True, &phrase)):
                continue
            index = 0
            while index < count and found[index].key != phrase.key:
                index += 1
            if index < count:
                found[index].count += 1
            elif count < PHRASES and (phrase.is_name or size > 2):  # any two small words would do
                found[count] = phrase
                count += 1
        return count

    cdef bint spells(self, int first, const uint8_t* letters, int size, bint minor_counts, Phrase* phrase) noexcept:
        cdef int at = first, matched = 0
        cdef Word word
        phrase[0] = Phrase(first, first, 1, 0, 0, True, True, 0)
        while matched < size:
            word = self.words[at]  # past the last is one with no flags
            if not word.flags & PLAIN or (matched and not word.flags & JOINED) or phrase.skipped > 2:
                return False
            if word.flags & STOP and word.flags & MINOR:
                if minor_counts and word.initial == letters[matched] and matched < size - 1:
                    matched += 1
                else:
                    phrase.skipped += 1
            elif word.initial == letters[matched] and (word.flags & CAPITAL or not word.flags & STOP):
                matched += 1
                phrase.key = phrase.key * 65599 + word.term
                phrase.is_name &= word.flags & CAPITAL != 0
                phrase.rarity += self.space.rarity(word.term) / size
            else:
                return False
            at += 1
        phrase.last = at - 1
        phrase.stands_alone = not (
            (first and self.words[first].flags & JOINED and continues(self.words[first - 1], phrase.is_name))
            or (self.words[at].flags & JOINED and continues(self.words[at], phrase.is_name))
        )
        return True


cdef inline bint continues(Word word, bint is_name) noexcept:
    return not word.flags & STOP and (word.flags & CAPITAL or not is_name)
