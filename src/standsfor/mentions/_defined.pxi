# Finds the short forms that a document defines. They are kept as a trie: a table with an entry for each prefix.

cdef enum:
    PREFIX = 1
    WHOLE_FORM = 2  # the entry's value is then the definition that holds here
    JOINED = 4  # some definition has a dot, hyphen or space after this prefix
    SPACED = 8
    ENDS_IN_DOT = 16

cdef enum:
    LONGEST_FORM = 48

cdef struct Forms:
    Table prefixes
    unsigned char first_letters[256]

cdef struct Match:
    Py_ssize_t end
    Entry* form


cdef Entry* add_form(Forms* forms, const Text* spelling) noexcept nogil:
    """Add a spelling, less its hyphens and spaces; and less its dots if it has capitals, as "i.v." is not "iv"."""
    cdef Py_ssize_t index, capitals = 0, dots = 0, length = spelling.length
    cdef uint64_t key = NO_LETTERS
    cdef Entry* last = NULL
    cdef Py_UCS4 c
    if not 0 < length <= LONGEST_FORM:
        return NULL
    for index in range(length):
        capitals += kind(spelling, index) == UPPER
        dots += at(spelling, index) == "."
    cdef bint final_dot = length > 1 and at(spelling, length - 1) == "."
    for index in range(length - final_dot):
        c = at(spelling, index)
        if last != NULL and (c == " " or is_hyphen(c) or c == "–" or (c == "." and capitals > 1)):
            last.flags |= (JOINED | SPACED) if c == " " else JOINED
        else:
            key = extend(key, c)
            last = add(&forms.prefixes, key, PREFIX)
    forms.first_letters[<unsigned int>at(spelling, 0) & 255] = True
    last.flags |= ENDS_IN_DOT if final_dot and dots == 1 else 0
    return last


cdef Py_ssize_t past_joiner(const Text* text, Py_ssize_t index, int flags, Py_ssize_t letters) noexcept nogil:
    """Where a form goes on after the dot, hyphen or space at `index`; `index` itself if it cannot."""
    cdef Py_UCS4 c = at(text, index)
    cdef Py_ssize_t end = index
    if flags & JOINED:
        if flags & SPACED or is_hyphen(c) or is_hyphen(at(text, index + 1)):
            while end - index < 12 and (kind(text, end) == SPACE or at(text, end) in "-‐‑.–"):
                end += 1
            return end
        return index + (c in ".–")
    if is_hyphen(c):
        return index + (kind(text, index + 1) == DIGIT or (letters > 1 and kind(text, index + 1) == UPPER))
    if c == "." and kind(text, index + 1) == UPPER and not kind(text, index + 2) & IN_WORD:
        return index + (not kind(text, index - 2) & IN_WORD)
    return index


cdef inline bint is_edge(const Text* text, Py_ssize_t index) noexcept nogil:
    cdef int before = kind(text, index - 1), after = kind(text, index)
    return not ((before & IN_WORD and after & IN_WORD) or (before == UNCASED and after == UNCASED))


cdef Match match_form(const Forms* forms, const Text* text, Py_ssize_t start) noexcept nogil:
    """The longest defined form at `start`, with its plural ending. `form` is NULL if there is none."""
    cdef Match best = Match(start, NULL)
    cdef Py_ssize_t index = start, letters = 0, end
    cdef bint dotted = False, capitals = False
    cdef uint64_t key = NO_LETTERS
    cdef int flags = 0
    cdef Entry* prefix
    if not forms.first_letters[<unsigned int>at(text, start) & 255]:
        return best
    while index < text.length and letters < LONGEST_FORM:
        prefix = entry(&forms.prefixes, extend(key, at(text, index)))
        if not prefix.flags and letters:
            dotted = dotted or at(text, index) == "."
            index = past_joiner(text, index, flags, letters)
            prefix = entry(&forms.prefixes, extend(key, at(text, index)))
        if not prefix.flags or index >= text.length:
            break
        dotted = dotted or (letters and at(text, index) == ".")
        capitals = capitals or kind(text, index) == UPPER
        key, flags = prefix.key, prefix.flags
        index += 1
        letters += 1
        if flags & WHOLE_FORM:
            end = index
            if letters >= (2 if capitals else 3):
                end += at(text, index - 1) in "SX" and spells(text, index, "es")
                end += at(text, end) == "s"
            if is_edge(text, end) and not continues(text, end, dotted):
                best = Match(end + (at(text, end) == "." and (dotted or flags & ENDS_IN_DOT != 0)), prefix)
    return best


cdef inline bint continues(const Text* text, Py_ssize_t end, bint dotted) noexcept nogil:
    """Whether one more initial follows, as after the "AT" of "AT&T" and the "U.S" of "U.S.A."."""
    return (
        (at(text, end) == "&" or (dotted and at(text, end) == "."))
        and kind(text, end + 1) == UPPER
        and not kind(text, end + 2) & IN_WORD
    )


cdef bint is_lone_letter(const Text* text, Py_ssize_t index) noexcept nogil:
    """Whether a letter stands alone: not in "°C", "C#", "J. Smith", "T-RNA", "it's" or "P < 0.05"."""
    cdef Py_ssize_t after = index + 1 + is_blank(at(text, index + 1))
    return not (
        at(text, index - 1) in "°'’.&"
        or is_hyphen(at(text, index - 1))
        or at(text, index + 1) in "'’#+"
        or at(text, after) in "<>≤≥"
        or (is_hyphen(at(text, index + 1)) and kind(text, index + 2) != LOWER)
        or (at(text, index + 1) == "." and (kind(text, index + 2) & IN_WORD or kind(text, index + 3) == LOWER))
    )
