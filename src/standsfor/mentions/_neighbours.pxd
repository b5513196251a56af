# What the classifier sees around one use of a form.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from standsfor.mentions._network cimport Row, cue, put
from standsfor.mentions._table cimport NO_LETTERS, extend
from standsfor.mentions._usage cimport STEPS, Evidence, Usage, spelling_key, usage_of, wordlikeness
from standsfor.text._characters cimport CASELESS, DIGIT, LOWER, NEWLINE, UPPER, Text, char_at, is_blank, is_quote
from standsfor.text._search cimport BLOCK, block_at, equal_to, highest_bit
from standsfor.text._tokens cimport Token, in_token, is_hyphen, is_title_case, kind_at, space_at, token_at, token_before

cdef enum:
    REACH = 3  # in words
    LONGEST_LIST = 8
    MATHS_REACH = 23  # in characters

cdef struct Run:  # the words in capitals that adjoin a candidate
    uint8_t capitals, words, acronyms, initials


cdef inline Py_ssize_t past_marks(const Text* text, Py_ssize_t at, int step) noexcept nogil:
    """Goes across a little punctuation, but no line end."""
    cdef int _
    cdef uint8_t kind
    for _ in range(3):
        kind = kind_at(text, at)
        if kind <= CASELESS or kind == NEWLINE:
            break
        at += step
    return at


cdef inline Token neighbour(const Text* text, Py_ssize_t edge, int step) noexcept nogil:
    """The word before or after `edge`. It can be empty."""
    if step < 0:
        return token_before(text, past_marks(text, edge - 1, -1) + 1)
    return token_at(text, past_marks(text, edge, 1))


cdef inline Run run_around(const Evidence* evidence, const Text* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef Run run = Run(0, 0, 0, 0)
    cdef Token word
    cdef Usage plain, form
    cdef int step, _
    for step in range(-1, 2, 2):
        word.start, word.end = start, end
        for _ in range(REACH):
            if kind_at(text, past_marks(text, word.start - 1 if step < 0 else word.end, step)) == LOWER:
                break
            word = neighbour(text, word.start if step < 0 else word.end, step)
            if word.lower or not 0 < word.end - word.start < 30:
                break
            if word.upper > 1:
                plain = usage_of(evidence, text, word.start, word.end, True)
                form = usage_of(evidence, text, word.start, word.end, False)
                run.capitals += 1
                run.initials += word.end - word.start == 2
                if plain.key or form.key:
                    run.words += max(plain.used, plain.defined) > form.used + STEPS
                    run.acronyms += form.defined > 0 and word.upper > 2
                else:
                    run.words += word.upper > 4 and wordlikeness(evidence, text, word.start, word.end) > 0
    return run


cdef inline bint spells_bases(const Text* text, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef Py_ssize_t at = start
    while at < end and char_at(text, at) in "ACGTU":
        at += 1
    return at == end > start + 2


cdef inline bint in_maths(const Text* text, Py_ssize_t start) noexcept nogil:
    """Whether the nearest dollar sign before it opens a formula."""
    cdef uint8_t spare[BLOCK]
    cdef uint32_t dollars = equal_to(block_at(text, start - BLOCK, spare), c"$") >> BLOCK - MATHS_REACH
    if not dollars:
        return False
    cdef Py_ssize_t at = start - MATHS_REACH + highest_bit(dollars)
    return (is_blank(kind_at(text, at - 1)) or char_at(text, at - 1) in "($") and kind_at(text, at + 1) != DIGIT


cdef inline uint64_t word_key(const Text* text, Token word, Py_ssize_t beyond) noexcept nogil:
    """All numbers of a length are one word. Where there is no word, the character `beyond` stands in."""
    if word.start == word.end:
        return char_at(text, beyond)
    return word.digits if word.digits else spelling_key(text, word.start, word.end, True)


cdef inline uint64_t key_past_list(const Text* text, Token word, uint64_t key, Token beyond, int step) noexcept nogil:
    """The word that leads into a list of forms or out of it, as "drafted" does after "AB, CD and EF"."""
    cdef int passed = 0
    while passed < LONGEST_LIST and (
        word.upper > 1 or 0 < word.lower == word.end - word.start < 4 and beyond.upper > 1
    ):
        passed += 1
        word, beyond = beyond, neighbour(text, beyond.start if step < 0 else beyond.end, step)
    return word_key(text, word, word.start - 1 if step < 0 else word.end) if passed else key


cdef inline uint64_t marks_key(const Text* text, Py_ssize_t at, int step) noexcept nogil:
    """The punctuation from `at` outwards, and the class of what ends them."""
    cdef uint64_t key = NO_LETTERS
    cdef Py_ssize_t last = past_marks(text, at, step)
    while at != last:
        if char_at(text, at) != " ":
            key = extend(key, char_at(text, at))
        at += step
    return extend(key, kind_at(text, last))


cdef inline void put_context(Row* row, const Text* text, Py_ssize_t start, Py_ssize_t end, Run run) noexcept nogil:
    cdef Py_ssize_t left = start - 1 - space_at(text, start - 1), right = end + space_at(text, end)
    cdef Py_UCS4 before = char_at(text, left), after = char_at(text, right)
    cdef Py_UCS4 touching_before = char_at(text, start - 1), touching_after = char_at(text, end)
    cdef uint8_t on_left = kind_at(text, left), on_right = kind_at(text, right)
    cdef Token previous = neighbour(text, start, -1), following = neighbour(text, end, 1)
    cdef Token earlier = neighbour(text, previous.start, -1), later = neighbour(text, following.end, 1)
    cdef bint titled_before = is_title_case(text, previous), titled_after = is_title_case(text, following)
    put(row, "opens a line", on_left == NEWLINE)
    put(row, "ends a line", on_right == NEWLINE)
    put(row, "alone in brackets", before in "(（" and after in ")）")
    put(row, "before a bracket", after in "(（")
    put(row, "in square brackets", before == "[" or after == "]")
    put(row, "quoted", is_quote(kind_at(text, start - 1)) and is_quote(kind_at(text, end)))
    put(row, "after a comma", before == ",")
    put(row, "before a comma", after == ",")
    put(row, "before a colon", after in ":：")
    put(row, "beside an operator", before in "=<>+*^{|#%" or after in "=<>+*^}|")
    put(row, "in maths", in_maths(text, start))
    put(row, "beside a slash", before == "/" or after == "/")
    put(row, "after a hyphen", is_hyphen(touching_before))
    put(row, "before a hyphen", is_hyphen(touching_after))
    put(row, "joined to a dot before", touching_before == ".")
    put(row, "joined by a dot after", touching_after == "." and in_token(kind_at(text, end + 1)))
    put(row, "before a dotted number", touching_after == "." and kind_at(text, end + 1) == DIGIT)
    put(row, "per a small unit", after == "/" and 0 < following.lower < 4 and not following.upper)
    put(row, "among syllables", is_hyphen(touching_before) and is_hyphen(touching_after) and 0 < following.lower < 6)
    put(row, "among bases", spells_bases(text, start, end) and (
        spells_bases(text, previous.start, previous.end) or spells_bases(text, following.start, following.end)
    ))
    put(row, "after a number", on_left == DIGIT and not previous.upper)
    put(row, "before a number", kind_at(text, following.start) == DIGIT and following.start <= end + 1)
    put(row, "beside a long number", following.digits > 4 or previous.digits > 4)
    put(row, "after a small word", on_left == LOWER and not previous.upper)
    put(row, "after a short word", on_left == LOWER and previous.lower <= 3 and not previous.digits)
    put(row, "before a small word", on_right == LOWER)
    put(row, "after a titled word", on_left == LOWER and titled_before)
    put(row, "after two titled words", on_left == LOWER and titled_before and is_title_case(text, earlier))
    put(row, "before a titled word", on_right == UPPER and titled_after)
    put(row, "after a titled word and a comma", before == "," and titled_before)
    put(row, "among names and initials", titled_before and (
        (after == "," and titled_after and 0 < later.upper == later.end - later.start <= 2)
        or (char_at(text, earlier.end) == "," and 0 < earlier.upper == earlier.end - earlier.start <= 2)
    ))
    put(row, "beside a script without case", on_left == CASELESS or on_right == CASELESS)
    put(row, "spaced from capitals", (
        (on_left == UPPER and not previous.lower) + (on_right == UPPER and not following.lower)
    ))
    put(row, "capitals around", run.capitals / <float>3)
    put(row, "acronyms around", run.acronyms / <float>2)
    put(row, "pairs of capitals around", (
        run.initials + (earlier.upper == earlier.end - earlier.start == 2 and previous.lower > 0)
        + (later.upper == later.end - later.start == 2 and following.lower > 0)
    ) / <float>2)
    put(row, "shouted words around", run.words / <float>2)
    put(row, "a shouted word around", run.words > 0)
    cue(row, "marks before", marks_key(text, start - 1, -1))
    cue(row, "marks after", marks_key(text, end, 1))
    cdef uint64_t key_before = word_key(text, previous, previous.start - 1)
    cdef uint64_t key_after = word_key(text, following, following.end)
    cue(row, "word before", key_before)
    cue(row, "word after", key_after)
    cue(row, "word before its list", key_past_list(text, previous, key_before, earlier, -1))
    cue(row, "word after its list", key_past_list(text, following, key_after, later, 1))
    cue(row, "second word before", word_key(text, earlier, earlier.start - 2))
    cue(row, "second word after", word_key(text, later, later.end + 1))
