# Finds the short forms that a document defines. They are kept as a trie: a table with an entry for each prefix.

from libc.stdint cimport uint64_t

from standsfor.mentions._table cimport NO_LETTERS, HashTable, Slot, add, extend, slot_for
from standsfor.text._characters cimport CASELESS, DIGIT, LOWER, UPPER, Text, char_at, is_blank
from standsfor.text._short_forms cimport takes_es
from standsfor.text._tokens cimport in_token, is_hyphen, is_unspaced, kind_at, kind_of, space_at, spells

cdef enum:
    PREFIX = 1
    WHOLE_FORM = 2  # the entry's value is then the definition that holds here
    JOINED = 4  # some definition has a dot, hyphen or space after this prefix
    SPACED = 8
    ENDS_IN_DOT = 16

cdef enum:  # what a character is to the defined forms
    OPENS_FORM = 1
    OPENS_WITHOUT_CAPITAL = 2  # no capital in the form's first word would draw the scan to it

cdef enum:
    LONGEST_FORM = 48

cdef struct Forms:
    HashTable prefixes
    unsigned char first_letters[256]
    bint lacks_capitals  # whether any first letter is OPENS_WITHOUT_CAPITAL
    unsigned char lowest, highest  # of those

cdef struct Match:
    Py_ssize_t end, letters
    Slot* form


cdef inline Slot* add_form(Forms* forms, const Text* spelling) noexcept nogil:
    """Add a spelling, less its hyphens and spaces; and less its dots if it has capitals, as "i.v." is not "iv"."""
    cdef Py_ssize_t index, capitals = 0, dots = 0, length = spelling.length
    cdef uint64_t key = NO_LETTERS
    cdef Slot* last = NULL
    cdef Py_UCS4 c
    cdef int kind
    cdef bint in_first_word = True, opens_with_capitals = False
    if not 0 < length <= LONGEST_FORM:
        return NULL
    for index in range(length):
        kind = kind_of(char_at(spelling, index))
        in_first_word &= in_token(kind)
        capitals += kind == UPPER
        opens_with_capitals |= in_first_word and kind == UPPER
        dots += char_at(spelling, index) == "."
    cdef bint final_dot = length > 1 and char_at(spelling, length - 1) == "."
    for index in range(length - final_dot):
        c = char_at(spelling, index)
        if last != NULL and (c == " " or is_hyphen(c) or c == "–" or (c == "." and capitals > 1)):
            last.flags |= (JOINED | SPACED) if c == " " else JOINED
        else:
            key = extend(key, c)
            last = add(&forms.prefixes, key, PREFIX)
    cdef unsigned char first = <unsigned int>char_at(spelling, 0) & 255
    forms.first_letters[first] |= OPENS_FORM
    if not opens_with_capitals:
        forms.first_letters[first] |= OPENS_WITHOUT_CAPITAL
        forms.lowest = min(forms.lowest, first) if forms.lacks_capitals else first
        forms.highest, forms.lacks_capitals = max(forms.highest, first), True
    last.flags |= (WHOLE_FORM | ENDS_IN_DOT) if final_dot and dots == 1 else WHOLE_FORM
    return last


cdef inline Py_ssize_t past_joiner(const Text* text, Py_ssize_t index, int flags, Py_ssize_t letters) noexcept nogil:
    """Where a form goes on after the dot, hyphen or space at `index`; `index` itself if it cannot."""
    cdef Py_UCS4 c = char_at(text, index)
    cdef Py_ssize_t end = index
    if flags & JOINED:
        if flags & SPACED or is_hyphen(c) or is_hyphen(char_at(text, index + 1)):
            while end - index < 12 and (is_blank(kind_at(text, end)) or char_at(text, end) in "-‐‑.–"):
                end += 1
            return end
        return index + (c in ".–")
    if is_hyphen(c):
        return index + (kind_at(text, index + 1) == DIGIT or (letters > 1 and kind_at(text, index + 1) == UPPER))
    if c == "." and kind_at(text, index + 1) == UPPER and not in_token(kind_at(text, index + 2)):
        return index + (not in_token(kind_at(text, index - 2)))
    return index


cdef inline bint is_edge(const Text* text, Py_ssize_t index) noexcept nogil:
    cdef int before = kind_at(text, index - 1), after = kind_at(text, index)
    if before == CASELESS == after:
        return is_unspaced(char_at(text, index - 1)) or is_unspaced(char_at(text, index))
    return not (in_token(before) and in_token(after))


cdef inline Match match_form(const Forms* forms, const Text* text, Py_ssize_t start) noexcept nogil:
    """The longest defined form at `start`, with its plural ending. `form` is NULL if there is none."""
    cdef Match best = Match(start, 0, NULL)
    cdef Py_ssize_t index = start, letters = 0, end
    cdef bint dotted = False, capitals = False
    cdef uint64_t key = NO_LETTERS
    cdef int flags = 0
    cdef Slot* prefix
    if not forms.first_letters[<unsigned int>char_at(text, start) & 255] & OPENS_FORM:
        return best
    while index < text.length and letters < LONGEST_FORM:
        prefix = slot_for(&forms.prefixes, extend(key, char_at(text, index)))
        if not prefix.flags and letters:
            dotted = dotted or char_at(text, index) == "."
            index = past_joiner(text, index, flags, letters)
            prefix = slot_for(&forms.prefixes, extend(key, char_at(text, index)))
        if not prefix.flags or index >= text.length:
            break
        dotted = dotted or (letters and char_at(text, index) == ".")
        capitals = capitals or kind_at(text, index) == UPPER
        key, flags = prefix.key, prefix.flags
        index += 1
        letters += 1
        if flags & WHOLE_FORM:
            end = index
            if letters >= (2 if capitals else 3):
                end += takes_es(char_at(text, index - 1)) and spells(text, index, "es")
                end += char_at(text, end) == "s"
            if is_edge(text, end) and not continues(text, end, dotted):
                end += char_at(text, end) == "." and (dotted or flags & ENDS_IN_DOT != 0)
                best = Match(end, letters, prefix)
    return best


cdef inline bint continues(const Text* text, Py_ssize_t end, bint dotted) noexcept nogil:
    """Whether one more initial follows, as after the "AT" of "AT&T" and the "U.S" of "U.S.A."."""
    return (
        (char_at(text, end) == "&" or (dotted and char_at(text, end) == "."))
        and kind_at(text, end + 1) == UPPER
        and not in_token(kind_at(text, end + 2))
    )


cdef inline bint is_lone_letter(const Text* text, Py_ssize_t index) noexcept nogil:
    """Whether a letter stands alone: not in "°C", "C#", "J. Smith", "T-RNA", "it's" or "P < 0.05"."""
    cdef Py_ssize_t after = index + 1 + space_at(text, index + 1)
    return not (
        char_at(text, index - 1) in "°'’.&"
        or is_hyphen(char_at(text, index - 1))
        or char_at(text, index + 1) in "'’#+"
        or char_at(text, after) in "<>≤≥"
        or (is_hyphen(char_at(text, index + 1)) and kind_at(text, index + 2) != LOWER)
        or (char_at(text, index + 1) == "."
            and (in_token(kind_at(text, index + 2)) or kind_at(text, index + 3) == LOWER))
    )
