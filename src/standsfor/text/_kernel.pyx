"""What Python needs of the compiled text layer, so that both go by the same definitions."""

from libc.stdint cimport uint32_t

from standsfor.text._alignment cimport (
    INITIAL_GAIN, MISS_COST, SKIP_COST, Fit, Table, extend_table, place_out_of_order, score_at, start_table, trace,
)
from standsfor.text._characters cimport MARK, Text, class_of, code_at, fold, view
from standsfor.text._classes cimport with_classes
from standsfor.text._lexicon cimport LEXICON_WORDS, Lexicon, extend_key, fill_lexicon
from standsfor.text._short_forms cimport Short, plural_size, read_short, size_of
from standsfor.text._words cimport Walk, Word, next_word, start_walk

SLOTS = LEXICON_WORDS


def word_key(str word):
    """The lexicon's key for a word."""
    cdef uint32_t key = 0
    cdef Py_UCS4 character
    for character in word:
        if class_of(character) != MARK:
            key = extend_key(key, fold(character))
    return key


def plural_ending(short_form):
    """How many of the last characters are a plural ending: 1 in "HRUs", 2 in "OSes", 0 in "Ras"."""
    cdef str exact = str.__str__(short_form)
    cdef Text text = view(exact)
    return plural_size(&text, 0, text.length)


cdef class Aligner:
    """Aligns letters, given the packed entries of a lexicon. It never changes, so threads can share it."""

    cdef Lexicon lexicon

    def __init__(self, bytes entries not None):
        if not fill_lexicon(&self.lexicon, entries, len(entries)):
            raise ValueError("the lexicon is cut short or has too many words")

    def align(self, str short_form, str long_form):
        """A score from 0 to 1, and the offset in `long_form` of each character of `short_form`, or -1."""
        cdef Text short_text = view(short_form), text = view(long_form)
        held = with_classes(&short_text), with_classes(&text)
        cdef Short form
        cdef Walk walk
        cdef Table table
        cdef Fit fit
        cdef int index, at = 0, words = 0
        cdef const Word* word
        positions = [-1] * len(short_form)
        if not read_short(&short_text, &self.lexicon, 0, short_text.length, &form):
            return 0.0, tuple(positions)
        start_walk(&walk, 0, text.length, 1)
        start_table(&table, &form, 1)
        while next_word(&text, &self.lexicon, &walk):
            extend_table(&table, &form, &walk, words)
            words += 1
        trace(&table, &form, &walk, words - 1, &fit)
        cdef int score = score_at(&table, words, form.size)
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
