# Walks away from a site word by word, noting what each word is and what lies between them.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.stdlib cimport abs

from standsfor.text._characters cimport (
    APOSTROPHE, CASELESS, CLOSE, COLON, COMMA, DIGIT, EDGE, EQUALS, HAN, HIRAGANA, HYPHEN, LATIN, LOWER, MARK, NEWLINE,
    OPEN, PERIOD, PLUS, SEMICOLON, SPACE, STOP, TAB, UPPER, Text, char_at, class_of, code_at, ends_line, fold, is_blank,
    likely, script_of,
)
from standsfor.text._classes cimport run_before, run_of
from standsfor.text._lexicon cimport (
    ARTICLE, CLAUSE, CONTENT, FOREIGN, LEADS_IN, NUMBER, Entry, Lexicon, extend_key, look_up,
)

cdef enum:  # shapes
    SMALL, TITLE, CAPITALS, ONE_CAPITAL, DIGITS, UNCASED, ONE_SMALL

cdef enum:
    MAX_WORDS = 36
    MAX_REACH = 320  # characters that one walk can cover
    LONGEST_UNSPACED_CUE = 6
    UNSPACED = 1 << 27  # in a gap: two words of a script without spaces touch
    ASIDE = 1 << 28  # in a gap: it holds a bracketed short form
    JOINED_ASIDE = 1 << 29  # the same, with a hyphen after it
    BREAK = 1 << 30  # in a gap: no long form crosses it

cdef struct Word:
    int start, end
    int edge  # where a long form that stops at this word stops; -1 if that would cut a bracket
    uint32_t gap  # one bit for each class of character between this word and the one nearer the site
    uint32_t* letters
    int size
    uint64_t alphabet  # one bit a letter, to rule words out quickly
    uint32_t key
    uint8_t shape, script
    Entry entry

cdef struct Walk:
    int step  # 1 if the long form follows the site, -1 if it comes before
    int anchor  # the long form's fixed end
    int at, limit
    int depth
    int count
    bint finished
    uint32_t last_gap  # beyond the last word, once finished
    int used
    Word words[MAX_WORDS]
    uint32_t letters[MAX_REACH]


cdef inline bint is_function(const Word* word) noexcept nogil:
    return ARTICLE <= word.entry.role <= CLAUSE


cdef inline bint is_foreign(const Word* word) noexcept nogil:
    return word.entry.traits & FOREIGN != 0 and word.shape != CAPITALS and word.shape != ONE_CAPITAL


cdef inline bint is_capitalised(const Word* word) noexcept nogil:
    return TITLE <= word.shape <= ONE_CAPITAL


cdef inline bint is_spaced(uint32_t gap) noexcept nogil:
    return gap & (1 << SPACE | 1 << NEWLINE | BREAK) != 0


cdef inline bint splits(uint8_t left, uint8_t right) noexcept nogil:
    """Whether a word ends between two word characters, as in "CD|40", "Deep|Net" or at a change of script."""
    return left != right and left != MARK and right != MARK and not (left == UPPER and right == LOWER)


cdef inline bint splits_caseless(const Text* text, int at) noexcept nogil:
    """Whether a word ends before `at`, between caseless letters. Any ideograph or hiragana can start a term."""
    cdef uint8_t script = script_of(code_at(text, at))
    return script == HAN or script == HIRAGANA or script != script_of(code_at(text, at - 1))


cdef inline void start_walk(Walk* walk, int anchor, int limit, int step) noexcept nogil:
    walk.step = step
    walk.anchor = walk.at = anchor
    walk.limit = min(limit, anchor + MAX_REACH) if step > 0 else max(limit, anchor - MAX_REACH)
    walk.depth = walk.count = walk.used = 0
    walk.finished = False


cdef inline void describe(const Text* text, const Lexicon* lexicon, Word* word) noexcept nogil:
    cdef int at, size = 0, capitals = 0
    cdef uint32_t code, key = 0, bits = 0
    cdef uint64_t alphabet = 0
    cdef uint8_t kind, first = text.classes[word.start]
    cdef Text copy = text[0]  # which, unlike what is behind a pointer, no letter can overwrite
    cdef uint32_t* letters = word.letters
    for at in range(word.start, word.end):
        code = code_at(&copy, at)
        bits |= code
        kind = copy.classes[at]
        if likely(kind != MARK) or size == 0:
            code = fold(code)
            letters[size] = code
            size += 1
            capitals += kind == UPPER
            key = extend_key(key, code)
            alphabet |= 1ULL << (code & 63)
    word.size = size
    word.alphabet = alphabet
    word.key = key
    word.script = LATIN if word.letters[0] < 0x400 else script_of(word.letters[0])
    word.entry = look_up(lexicon, key)
    if first == DIGIT:
        word.shape = DIGITS
        word.entry.role = NUMBER
    elif first == UPPER:
        word.shape = ONE_CAPITAL if size == 1 else TITLE if capitals == 1 else CAPITALS
    elif first == LOWER:
        word.shape = ONE_SMALL if size == 1 else SMALL
    else:
        word.shape = UNCASED
        if word.script >= HAN and word.start:  # it can end a word of two characters
            word.entry.traits |= look_up(lexicon, extend_key(code_at(text, word.start - 1), key)).traits & LEADS_IN
    if is_function(word) and size < 4:
        if not stands_alone(text, word) or bits > 127 and size > 1 and not word.entry.traits & FOREIGN:
            word.entry.role, word.entry.traits = CONTENT, 0  # "iş" is not "is"


cdef inline bint stands_alone(const Text* text, const Word* word) noexcept nogil:
    """False for what only looks like a function word: "UN", "vitamin A", the "Da" of "kDa", "Na+"."""
    cdef uint8_t after = text.classes[word.end]
    if word.shape == CAPITALS or text.classes[word.start - 1] <= MARK or after <= MARK or after == PLUS:
        return False
    return after == APOSTROPHE or (word.shape != ONE_CAPITAL and (after != HYPHEN or not is_foreign(word)))


cdef inline int pass_aside(const Text* text, int at, int step, int limit) noexcept nogil:
    """From just inside a bracket, the offset past it if it holds another short form, as in "factor (EGF)-like"."""
    cdef int behind = step < 0, past = at, capitals = 0
    cdef uint8_t kind = EDGE
    while past != limit and abs(past - at) < 14:
        kind = text.classes[past - behind]
        past += step
        if kind > MARK and kind != HYPHEN:
            break
        capitals += kind == UPPER
    if kind == (CLOSE if step > 0 else OPEN) and capitals > 1 and is_blank(text.classes[min(at - 2, past - 1)]):
        return past
    return at


cdef inline uint32_t cross_gap(const Text* text, Walk* walk) noexcept nogil:
    """Move to the next word, settling the edge of the last one on the way."""
    cdef int step = walk.step, behind = step < 0, line_ends = 0, at = walk.at, past
    cdef uint32_t gap = 0
    cdef uint8_t kind, inward = OPEN if step > 0 else CLOSE
    cdef Word* last = &walk.words[walk.count - 1] if walk.count else NULL
    while at != walk.limit:
        kind = text.classes[at - behind]
        if kind <= MARK:
            break
        gap |= 1 << kind
        at += step
        if kind == SPACE:
            continue
        if kind == NEWLINE:
            line_ends += ends_line(text, at - step - behind)
        elif kind == inward:
            past = pass_aside(text, at, step, walk.limit) if last else at
            walk.depth += past == at
            if past != at:
                gap |= ASIDE if text.classes[max(past, at + 1)] != HYPHEN else JOINED_ASIDE
            at = past
        elif kind == OPEN or kind == CLOSE:
            walk.depth -= 1
            if last and walk.depth == 0 and not is_spaced(gap):
                last.edge = at
        elif kind == PLUS and step > 0 and last and last.edge == at - 1:
            last.edge = at
        if walk.depth < 0 or line_ends > 1 or kind == TAB or kind == STOP or kind == EQUALS or kind == SEMICOLON:
            return gap | BREAK
    walk.at = at
    return gap | BREAK if at == walk.limit else gap


cdef inline bint next_word(const Text* text, const Lexicon* lexicon, Walk* walk) noexcept nogil:
    """Add one word to the walk, unless it has ended."""
    if walk.finished:
        return False
    cdef uint32_t gap = cross_gap(text, walk)
    if gap & BREAK or walk.count == MAX_WORDS:
        walk.finished = True
        walk.last_gap = gap
        return False
    cdef Word* word = &walk.words[walk.count]
    cdef int at = walk.at
    cdef uint8_t kind, previous
    if walk.step > 0:
        word.start = at
        previous = text.classes[at]
        at += 1
        if previous <= UPPER and text.classes[at] == LOWER:
            at, previous = min(walk.limit, at + run_of(text, at, LOWER, LOWER)), LOWER
        while at < walk.limit:
            kind = text.classes[at]
            if kind != previous and (kind > MARK or splits(previous, kind)):
                break
            if kind == previous == CASELESS and splits_caseless(text, at):
                break
            previous = kind
            at += 1
        word.end = at
    else:
        word.end = at
        previous = text.classes[at - 1]
        at = max(walk.limit, at - run_before(text, at, previous, previous)) if previous <= DIGIT else at - 1
        while at > walk.limit:
            kind = text.classes[at - 1]
            if kind != previous and (kind > MARK or splits(kind, previous)):
                break
            if kind == previous == CASELESS and splits_caseless(text, at):
                break
            previous = kind
            at -= 1
        word.start = at
    word.edge = at if walk.depth == 0 else -1
    word.letters = &walk.letters[walk.used]
    describe(text, lexicon, word)
    cdef Word* earlier
    cdef Word* later
    if walk.count:
        earlier = word if walk.step < 0 else word - 1
        later = word - 1 if walk.step < 0 else word
        if earlier.shape == UNCASED or later.shape == UNCASED:
            if gap == 0 and earlier.shape == later.shape:
                gap = UNSPACED
            elif gap == 0 or gap & (1 << COMMA | 1 << COLON):  # their full-width forms hold the space
                gap |= 1 << SPACE
        if gap & 1 << PERIOD and is_spaced(gap) and is_capitalised(later) and earlier.size > 4:
            walk.finished = True  # a sentence ends; "St. John" and "E. coli" go on
            walk.last_gap = gap | BREAK
            return False
    word.gap = gap
    walk.at = at
    walk.used += word.size
    walk.count += 1
    return True


cdef inline uint32_t gap_beyond(const Walk* walk, int index) noexcept nogil:
    """The gap on the far side of a word, once the walk has tried to pass it."""
    return walk.words[index + 1].gap if index + 1 < walk.count else walk.last_gap


cdef inline int unspaced_word(const Text* text, const Lexicon* lexicon, int at, int step, Entry* entry) noexcept nogil:
    """As `plain_word`, for the longest cue that has its near end at `at`, or else for one character."""
    cdef int size, start, index, longest = 1
    cdef uint32_t key
    entry[0] = look_up(lexicon, code_at(text, at))
    for size in range(2, LONGEST_UNSPACED_CUE + 1):
        if text.classes[at + step * (size - 1)] != CASELESS:
            break
        start, key = at if step > 0 else at - size + 1, 0
        for index in range(start, start + size):
            key = extend_key(key, code_at(text, index))
        if look_up(lexicon, key).traits & ~LEADS_IN:
            entry[0], longest = look_up(lexicon, key), size
    return at + step * longest


cdef inline uint32_t latin_key(const Text* text, int at, int step, int* past) noexcept nogil:
    """The key of the small ASCII word that has its near end at `at`, and the offset past it. 0 for another kind."""
    cdef uint32_t code = char_at(text, at), key = 0, power = 1
    while c"a" <= code <= c"z":
        key = extend_key(key, code) if step > 0 else key + code * power
        power = extend_key(power, 0)
        at += step
        code = char_at(text, at)
    past[0] = at
    return key if code < 128 and class_of(code) > MARK else 0


cdef inline int plain_word(const Text* text, const Lexicon* lexicon, int at, int step, Entry* entry) noexcept nogil:
    """Look up the word that has its near end at `at`, and return the offset just past it."""
    cdef int past = at, start, end
    cdef uint32_t key = 0
    cdef bint caseless = text.classes[at] == CASELESS
    if caseless and script_of(code_at(text, at)) >= HAN:
        return unspaced_word(text, lexicon, at, step, entry)
    past += run_of(text, at, LOWER, DIGIT) if step > 0 else -run_before(text, at + 1, LOWER, DIGIT)
    while text.classes[past] <= MARK and abs(past - at) < 24:
        if text.classes[past] < MARK and (text.classes[past] == CASELESS) != caseless:
            break
        past += step
    start = at if step > 0 else past + 1
    end = start + abs(past - at)
    for at in range(start, end):
        if text.classes[at] != MARK:
            key = extend_key(key, fold(code_at(text, at)))
    entry[0] = look_up(lexicon, key)
    return past
