# Which of a short form's letters a native long form would give in English: "网络" or "сеть" for the N of "VPN".

from libc.stdint cimport uint32_t, uint8_t

from standsfor.text._characters cimport CYRILLIC, HAN, HANGUL, LATIN, Text, char_at, code_at
from standsfor.text._lexicon cimport Lexicon, extend_key, look_up
from standsfor.text._short_forms cimport Short, size_of
from standsfor.text._words cimport MAX_WORDS, Walk, Word, is_function

cdef enum:
    SHORTEST_STEM = 3
    LONGEST_STEM = 8

cdef struct Rendering:  # for the words up to each one of a walk
    int count  # 0 if it was not needed
    uint8_t given[MAX_WORDS]  # letters
    uint8_t idle[MAX_WORDS]  # words with a known translation that give none
    uint32_t initials[MAX_WORDS]  # that the word alone can give

cdef struct Letters:
    uint32_t taken  # one bit for each letter of the short form
    uint32_t offered  # by the word in hand, one bit a letter from "a"
    int given, idle


cdef inline void take(Letters* letters, const Short* form, uint32_t initials, int step) noexcept nogil:
    """Give one word the letter, of those that it can give, that is nearest to the site."""
    cdef int near, index
    letters.offered |= initials
    if not initials:
        return
    for near in range(size_of(form)):
        index = near if step > 0 else size_of(form) - 1 - near
        if not letters.taken >> index & 1 and initials & bit_of(form.letters[index]):
            letters.taken |= 1 << index
            letters.given += 1
            return
    letters.idle += 1


cdef inline uint32_t bit_of(uint32_t letter) noexcept nogil:
    return 1u << (letter - c"a") if c"a" <= letter <= c"z" else 0


cdef inline uint32_t initials_of_stem(const Lexicon* lexicon, const Word* word) noexcept nogil:
    """Its own initial counts too, since so many terms are cognates."""
    cdef uint32_t key = word.letters[0], initials = bit_of(key) | look_up(lexicon, key).english
    cdef int at
    for at in range(1, min(word.size, LONGEST_STEM)):
        key = extend_key(key, word.letters[at])
        if at + 1 >= SHORTEST_STEM:
            initials |= look_up(lexicon, key).english
    return initials


cdef inline void render(const Text* text, const Lexicon* lexicon, const Short* form, const Walk* walk,
                        Rendering* rendering) noexcept nogil:
    cdef Letters letters = Letters(0, 0, 0, 0)
    cdef const Word* word
    cdef int index, at
    cdef uint32_t initials
    rendering.count = walk.count
    for index in range(walk.count):
        word = &walk.words[index]
        letters.offered = 0
        if is_function(word):
            pass
        elif word.script == LATIN or word.script == CYRILLIC:
            take(&letters, form, initials_of_stem(lexicon, word), walk.step)
        elif word.script == HANGUL or word.script >= HAN:
            # An ideograph is a word by itself here, and answers for the pair that it opens.
            for at in range(word.start, max(word.end - 1, word.start + 1)):
                initials = look_up(lexicon, extend_key(code_at(text, at), char_at(text, at + 1))).english
                if at == word.start and not initials:
                    initials = look_up(lexicon, code_at(text, at)).english
                take(&letters, form, initials, walk.step)
        rendering.given[index], rendering.idle[index] = letters.given, min(letters.idle, 255)
        rendering.initials[index] = letters.offered
