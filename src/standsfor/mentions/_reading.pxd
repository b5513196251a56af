# One pass over a text that records the uses of its defined short forms, and the other candidates.

from libc.stdint cimport uint32_t, uint8_t
from libc.stdlib cimport realloc

from standsfor.mentions._classifier cimport CANDIDATE, IDENTIFIER, LOOSE, Hit
from standsfor.mentions._context cimport Context, in_address, in_code, in_snake_case
from standsfor.mentions._defined cimport (
    LONGEST_FORM, OPENS_FORM, OPENS_WITHOUT_CAPITAL, Forms, Match, is_edge, is_lone_letter, match_form,
)
from standsfor.mentions._neighbours cimport run_around
from standsfor.mentions._table cimport Slot
from standsfor.mentions._undefined cimport candidate_end, prefix_start
from standsfor.mentions._usage cimport Evidence, anticipated, spelling_key, usage_of
from standsfor.text._characters cimport DIGIT, LOWER, UPPER, Text, code_at
from standsfor.text._search cimport BLOCK, between, beyond_ascii, block_at, lowest_bit
from standsfor.text._short_forms cimport plural_size, stands_out
from standsfor.text._tokens cimport Token, in_token, is_cased, kind_at, token_at

cdef enum:
    MOST_SPELLINGS = 2

cdef struct Origin:  # where a definition's own short form stands
    Py_ssize_t start, end
    int definition
    Slot* forms[MOST_SPELLINGS]

cdef struct Reading:
    Text text
    const Evidence* evidence
    bint guess, keep_rejected, out_of_memory
    Context context
    Forms forms
    Origin* origins  # in the order of the text
    Hit* hits
    Py_ssize_t origin_count, hit_count, hit_room


cdef inline void read_text(Reading* reading) noexcept nogil:
    cdef Py_ssize_t index = 0, number
    cdef Origin* origin
    for number in range(reading.origin_count - 1, -1, -1):  # the first definition also serves earlier uses
        enter(&reading.origins[number])
    for number in range(reading.origin_count):
        origin = &reading.origins[number]
        read_between(reading, index, origin.start)
        record(reading, origin.start, origin.end, origin.definition, False)
        enter(origin)
        index = max(index, origin.end)
    read_between(reading, index, reading.text.length)


cdef inline void enter(Origin* origin) noexcept nogil:
    cdef int spelling
    for spelling in range(MOST_SPELLINGS):
        if origin.forms[spelling] != NULL:
            origin.forms[spelling].value = origin.definition


cdef inline void record(
    Reading* reading, Py_ssize_t start, Py_ssize_t end, int definition, bint is_faint
) noexcept nogil:
    cdef Hit* hit
    if reading.hit_count == reading.hit_room:
        hit = <Hit*>realloc(reading.hits, (2 * reading.hit_room + 14) * sizeof(Hit))
        if hit == NULL:
            reading.out_of_memory = True
            return
        reading.hits, reading.hit_room = hit, 2 * reading.hit_room + 14
    hit = &reading.hits[reading.hit_count]
    hit.start, hit.end, hit.definition, hit.is_faint = start, end, definition, is_faint
    if definition == CANDIDATE:
        hit.singular_end = end = end - plural_size(&reading.text, start, end)
        hit.key = anticipated(reading.evidence, spelling_key(&reading.text, start, end, False))
        hit.word_key = anticipated(reading.evidence, spelling_key(&reading.text, start, end, True))
    reading.hit_count += 1


cdef inline void read_between(Reading* reading, Py_ssize_t index, Py_ssize_t stop) noexcept nogil:
    cdef const Text* text = &reading.text
    cdef Py_ssize_t start, end
    cdef Token word
    while index < stop and not is_edge(text, index):
        index += 1
    while True:
        start = next_sign(reading, index, stop)
        if start >= stop:
            return
        if in_token(kind_at(text, start)):
            while start > index and in_token(kind_at(text, start - 1)):
                start -= 1
            start = prefix_start(text, start, index)
        end = read_defined(reading, start, stop)
        if end == start:
            word = token_at(text, start)
            end = read_undefined(reading, word, stop) if reading.guess and word.end > start else word.end
        index = max(end, start + 1)


cdef inline Py_ssize_t next_sign(Reading* reading, Py_ssize_t index, Py_ssize_t stop) noexcept nogil:
    """The next character that gives a mention away: a capital that opens no plain word, or a defined form's first."""
    cdef const Text* text = &reading.text
    cdef uint8_t spare[BLOCK]
    cdef const uint8_t* kinds
    cdef const uint8_t* block
    cdef uint32_t hits
    cdef Py_ssize_t at
    while index < stop:
        kinds = text.classes + index
        hits = between(kinds, UPPER, DIGIT if reading.keep_rejected else UPPER)
        if reading.forms.lacks_capitals:
            block = block_at(text, index, spare)
            hits |= between(block, reading.forms.lowest, reading.forms.highest) | beyond_ascii(block)
        while hits:
            at = index + lowest_bit(hits)
            if at >= stop or is_sign(reading, at):
                return at
            hits &= hits - 1
        index += BLOCK
    return stop


cdef inline bint is_sign(const Reading* reading, Py_ssize_t index) noexcept nogil:
    cdef const Text* text = &reading.text
    cdef uint8_t kind = kind_at(text, index), flags = reading.forms.first_letters[code_at(text, index) & 255]
    if kind == UPPER:
        return flags & OPENS_FORM or kind_at(text, index + 1) != LOWER or in_token(kind_at(text, index - 1))
    return (kind == DIGIT and reading.keep_rejected) or (flags & OPENS_WITHOUT_CAPITAL and is_edge(text, index))


cdef inline Py_ssize_t read_defined(Reading* reading, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    """Past the defined form at `start`; `start` itself if there is none."""
    cdef const Text* text = &reading.text
    cdef Match match = match_form(&reading.forms, text, start)
    if match.form == NULL or match.end > stop or not is_edge(text, start):
        return start
    cdef bint one_letter = match.end - start == 1 and is_cased(kind_at(text, start))
    if in_snake_case(text, start, match.end) or in_address(&reading.context, text, start, match.end):
        return start
    if one_letter and not is_lone_letter(text, start):
        return start
    # Where "NO" or "As" is defined, "NO SMOKING" and "As a result" are still plain words.
    cdef Token word = token_at(text, start)
    if word.end == match.end and (
        one_letter or word.lower or run_around(reading.evidence, text, start, match.end).words
    ) and match.letters == word.end - start and usage_of(reading.evidence, text, start, match.end, True).votes:
        return match.end
    record(reading, start, match.end, match.form.value, one_letter)
    return match.end


cdef inline Py_ssize_t read_undefined(Reading* reading, Token word, Py_ssize_t stop) noexcept nogil:
    """Past the candidate that starts with `word`, or else past the word."""
    cdef const Text* text = &reading.text
    cdef Py_ssize_t end = candidate_end(&reading.context, reading.evidence, &reading.forms, text, word)
    cdef int sort = CANDIDATE
    if end == word.start:
        if not (reading.keep_rejected and stands_out(word.upper, word.digits, kind_at(text, word.start))):
            return word.end
        end, sort = word.end, LOOSE
    if end > stop:
        return word.end
    if end - word.start <= LONGEST_FORM and not in_address(&reading.context, text, word.start, end):
        if sort == CANDIDATE and in_code(text, word.start, end):
            sort = IDENTIFIER
        record(reading, word.start, end, sort, False)
    return max(end, word.end)
