# What the classifier sees of a form itself: its letters, and what public text and its own document show of it.

from libc.math cimport log2f
from libc.stdint cimport uint32_t, uint64_t, uint8_t

from standsfor.mentions._network cimport ACRONYM, KINDS, WORD, Row, cue, put
from standsfor.mentions._table cimport NO_LETTERS, extend
from standsfor.mentions._usage cimport STEPS, Evidence, Usage, spelling_key, usage_of, wordlikeness
from standsfor.text._characters cimport CYRILLIC, DIGIT, LOWER, UPPER, Text, char_at, fold, is_blank, script_of
from standsfor.text._tokens cimport in_token, kind_at

cdef struct Form:  # one spelling in one document
    Py_ssize_t start, end  # of its first use
    bint is_complete
    Usage usage, word, stem  # as it is, in small letters, and less what follows its opening letters
    Usage piece  # the commonest word inside it: "Net" of "NetBSD"
    float likeness
    int letters  # in its stem
    int uses, shouted, plurals, pooled
    const int* siblings  # how many forms have its stem
    bint small, titled  # whether the document also has it so
    float scores[KINDS]  # the sum over the `pooled` uses


cdef inline void look_closer(Form* form, const Evidence* evidence, const Text* text) noexcept nogil:
    """Fills in, once, what only the network needs."""
    cdef Py_ssize_t start = form.start, end = form.end, at = start + form.letters, last
    cdef Usage piece
    if form.is_complete:
        return
    form.is_complete = True
    form.likeness = wordlikeness(evidence, text, start, at) if at > start else 0
    if start + 1 < at < end:
        form.stem = usage_of(evidence, text, start, at, False)
    while start < end:
        last = start + 1
        while last < end and kind_at(text, last) == LOWER:
            last += 1
        if last - start > 2:
            piece = usage_of(evidence, text, start, last, True)
            form.piece = piece if piece.used > form.piece.used else form.piece
        start = last


cdef inline bint is_plainly_an_acronym(Usage usage, int letters) noexcept nogil:
    return letters > 2 and usage.defined > 3 * STEPS and usage.votes < 4


cdef inline int plain_kind(const Form* form) noexcept nogil:
    """The kind that the counts put beyond doubt, as for "DNA" and "METHODS"; else KINDS."""
    cdef Usage usage = form.usage, word = form.word
    if is_plainly_an_acronym(usage, form.letters) and max(word.used, word.defined) < usage.used:
        return ACRONYM
    if form.letters > 5 and not usage.defined and not usage.votes & 3 and word.used > 8 * STEPS:
        return WORD
    return KINDS


cdef inline bint is_numeral(const Text* text, Py_ssize_t at, Py_ssize_t end) noexcept nogil:
    """Whether it is a well-formed Roman numeral."""
    cdef const uint8_t* signs = "??MDCLXVI"  # the ten, five and one of each place
    cdef int place, _
    for place in range(0, 8, 2):
        if char_at(text, at) == signs[place + 2] and char_at(text, at + 1) in (signs[place], signs[place + 1]):
            at += 2
            continue
        at += char_at(text, at) == signs[place + 1]
        for _ in range(3):
            at += char_at(text, at) == signs[place + 2]
    return at == end


cdef inline void put_spelling(Row* row, const Text* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef int upper = 0, lower = 0, digits = 0, joiners = 0, run = 0, longest = 0, longest_capitals = 0, repeats = 0
    cdef int numerals = 0, small_numerals = 0, bases = 0, elements = 0, accents = 0, vowels = 0, humps = 0
    cdef uint64_t seen = 0, bit, shape = NO_LETTERS
    cdef Py_ssize_t index
    cdef Py_UCS4 c
    cdef uint8_t kind, previous = 255
    for index in range(start, end):
        c = char_at(text, index)
        kind = kind_at(text, index)
        if is_blank(kind):
            continue
        run = run + 1 if kind == previous else 1
        previous = kind
        if run <= 4:
            shape = extend(shape, kind)
        if kind == UPPER:
            upper += 1
            longest_capitals = max(longest_capitals, run)
            bit = 1ULL << (<uint32_t>c & 63)
            repeats += seen & bit != 0
            seen |= bit
            numerals += c in "IVXLCDM"
            small_numerals += c in "IVXХ"
            bases += c in "ACGTU"
            elements += c in "HCNOSPF" or kind_at(text, index + 1) == LOWER
            vowels += <Py_UCS4>fold(c) in "aeiouyаеиоуыэюяαεηιουω"
            accents += 0xC0 <= <uint32_t>c < 0x370
        elif kind == LOWER:
            lower += 1
            humps += run == 1
            longest = max(longest, run)
        else:
            digits += kind == DIGIT
            joiners += not in_token(kind)
    put(row, "two capitals", upper == 2)
    put(row, "three capitals", upper == 3)
    put(row, "capitals", min(upper, 12) / <float>6)
    put(row, "capitals over six", min(max(upper - 6, 0), 4) / <float>2)
    put(row, "no two capitals together", longest_capitals < 2)
    put(row, "three capitals together", longest_capitals > 2)
    put(row, "has small letters", lower > 0)
    put(row, "small letters", min(lower, 8) / <float>4)
    put(row, "longest small run", min(longest, 5) / <float>3)
    put(row, "small runs", min(humps, 4) / <float>2)
    put(row, "has digits", digits > 0)
    put(row, "digits", min(digits, 6) / <float>3)
    put(row, "joiners", min(joiners, 4) / <float>2)
    put(row, "dotted", char_at(text, start + 1) == ".")
    put(row, "slashed", char_at(text, start + 1) == "/" or char_at(text, start + 2) == "/")
    put(row, "starts small", kind_at(text, start) == LOWER)
    put(row, "starts with a digit", kind_at(text, start) == DIGIT)
    put(row, "ends small", previous == LOWER)
    put(row, "ends with a digit", previous == DIGIT)
    put(row, "repeated letters", repeats / <float>max(upper, 1))
    put(row, "vowels", vowels / <float>max(upper, 1))
    put(row, "no vowel", not vowels)
    cdef bint numeral = numerals == upper and is_numeral(text, start, end)
    put(row, "a numeral", numeral)
    put(row, "a long numeral", numeral and upper > 3)
    put(row, "letters of small numerals", small_numerals == upper)
    put(row, "letters of bases", bases == upper > 2)
    put(row, "letters of elements", elements == upper and digits + lower > 0)
    put(row, "accented", accents > 0)
    put(row, "Cyrillic", script_of(char_at(text, start)) == CYRILLIC)
    cue(row, "shape", shape)
    # Those of a shorter form would be the form itself, which the counts and labels already speak of.
    cue(row, "opening", spelling_key(text, start, start + 2, False) if end - start > 3 else 0)
    cue(row, "ending", spelling_key(text, end - 2, end, False) if end - start > 3 else 0)


cdef inline float amount(int level) noexcept nogil:
    return level * <float>(1.0 / (6 * STEPS))


cdef inline void put_usage(Row* row, const Form* form) noexcept nogil:
    cdef Usage usage = form.usage, word = form.word, stem = form.stem
    put(row, "ever used", usage.used > 0)
    put(row, "used", amount(usage.used))
    put(row, "sources", 2 * amount(usage.sources))
    put(row, "ever defined", usage.defined > 0)
    put(row, "defined", amount(usage.defined))
    put(row, "function word", word.votes > 0)
    put(row, "ever a word", word.used > 0)
    put(row, "in small letters", amount(word.used))
    put(row, "in title case", amount(word.defined))
    put(row, "more often a word", amount(max(word.used - usage.used, 0)))
    put(row, "more often titled", amount(max(word.defined - usage.used, 0)))
    put(row, "holds a word", amount(form.piece.used))
    put(row, "stem used", amount(stem.used))
    put(row, "stem defined", amount(stem.defined))
    put(row, "stem plainly an acronym", is_plainly_an_acronym(stem, form.letters))
    put(row, "stem labelled an acronym", stem.votes & 3 > 0)
    put(row, "stem labelled otherwise", stem.votes > 3)
    put(row, "spelled like a word", form.likeness / 2)
    put(row, "long and spelled like a word", max(form.likeness, <float>0) * min(form.letters, 10) / 10)
    put(row, "labelled an acronym", (usage.votes & 3) / <float>2)
    put(row, "labelled a name", (usage.votes >> 2 & 3) / <float>2)
    put(row, "labelled a code", (usage.votes >> 4 & 3) / <float>2)
    put(row, "labelled a word", (usage.votes >> 6) / <float>2)
    put(row, "labelled, but never an acronym", usage.votes > 0 and not usage.votes & 3)


cdef inline void put_recurrence(Row* row, const Form* form) noexcept nogil:
    put(row, "uses here", log2f(min(form.uses, 32)) / 3 if form.uses > 1 else 0)
    put(row, "share of them shouted", form.shouted / <float>form.uses)
    put(row, "has a plural here", form.plurals > 0)
    put(row, "others of its stem here", log2f(min(form.siblings[0], 16)) / 2 if form.siblings != NULL else 0)
    put(row, "in small letters here", form.small)
    put(row, "in title case here", form.titled)
