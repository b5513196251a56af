# What the text around a site says: is the short form used again, does the phrase recur?

from libc.stdint cimport uint32_t

from standsfor.text._characters cimport CLOSE, DIGIT, HAN, MARK, OPEN, UPPER, Text, class_of, code_at, fold
from standsfor.text._search cimport next_occurrence
from standsfor.text._short_forms cimport Short
from standsfor.text._words cimport MAX_REACH, Walk, Word

cdef enum:
    NEIGHBOURHOOD = 2000  # characters on each side; a bound keeps the time linear
    MAX_ECHOES = 16  # for an ideograph, which ends many other terms too
    MAX_SPACED_ECHOES = 4
    MAX_TRIES = 256

cdef struct Uses:
    int before, after, bracketed

cdef struct Echoes:
    int count
    int reach[MAX_ECHOES]  # how many characters from the anchor each other occurrence shares


cdef inline Uses uses_of(const Text* text, const Short* form) noexcept nogil:
    cdef Uses uses = Uses(0, 0, 0)
    cdef int size = form.end - form.start - form.plural, index, after, _
    cdef int at = max(0, form.start - NEIGHBOURHOOD) - 1
    cdef int end = min(text.length - size + 1, form.end + NEIGHBOURHOOD)
    cdef uint32_t first = code_at(text, form.start)
    for _ in range(MAX_TRIES):
        at = next_occurrence(text, first, at + 1, end)
        if at < 0 or uses.after == 3:
            break
        index = 1
        while index < size and code_at(text, at + index) == code_at(text, form.start + index):
            index += 1
        if index < size or at == form.start or text.classes[at - 1] <= DIGIT:
            continue
        after = at + size + (size > 1 and at + size < text.length and code_at(text, at + size) == c"s")
        if text.classes[after] <= UPPER:
            continue
        if text.classes[at - 1] == OPEN and text.classes[after] == CLOSE:
            uses.bracketed += 1
        elif at < form.start:
            uses.before += 1
        else:
            uses.after += 1
    return uses


cdef inline Echoes echoes_of(const Text* text, const Walk* walk) noexcept nogil:
    """Find the word next to the site elsewhere, and see how much of the phrase comes with it."""
    cdef Echoes echoes
    cdef const Word* word = &walk.words[0]
    cdef int step = walk.step, origin = word.start if step > 0 else word.end - 1
    cdef int rarest = word.start, rarity = -1, at, other, reach, _
    cdef uint32_t code
    for at in range(word.start + (word.size > 1), word.end):
        code = code_at(text, at)
        # The letters a to z, by how rare they are in Latin-script text.
        reach = (<const char*>b"17440765299352159221487969")[code - c"a"] if c"a" <= code <= c"z" else c"9"
        if reach > rarity:
            rarest, rarity = at, reach
    echoes.count = 0
    code = code_at(text, rarest)
    at = max(0, origin - NEIGHBOURHOOD) - 1
    for _ in range(MAX_TRIES):
        at = next_occurrence(text, code, at + 1, min(text.length, origin + NEIGHBOURHOOD))
        if at < 0 or echoes.count == (MAX_ECHOES if word.script >= HAN else MAX_SPACED_ECHOES):
            break
        other = at + origin - rarest
        reach = 0
        while (at != rarest and reach < MAX_REACH
               and <unsigned>(other + step * reach) < <unsigned>text.length
               and <unsigned>(origin + step * reach) < <unsigned>text.length
               and same_letter(code_at(text, other + step * reach), code_at(text, origin + step * reach))):
            reach += 1
        if reach >= max(word.end - word.start, 2):
            echoes.reach[echoes.count] = reach
            echoes.count += 1
    return echoes


cdef inline bint same_letter(uint32_t one, uint32_t other) noexcept nogil:
    return one == other or fold(one) == fold(other) or (class_of(one) > MARK and class_of(other) > MARK)
