"""The words that the starter knows, each as a 16-bit term. Its file holds terms, so this must not change under it."""

from cpython.mem cimport PyMem_Free

from standsfor.text._characters cimport Py_UNICODE_ISUPPER, Py_UNICODE_TOLOWER, code_at, view

cdef enum:
    AT_ONCE = 64

cdef uint8_t LETTERS[128]
LETTERS[:] = [ord(chr(code).lower()) if chr(code).isalnum() else 0 for code in range(128)]


cdef inline uint8_t letter_at(const Text* text, int at) noexcept:
    """In lower case, or 0 for what parts words. Letters beyond ASCII share the upper half."""
    cdef uint32_t code = code_at(text, at) if at < text.length else 0
    if code < 128:
        return LETTERS[code]
    code = Py_UNICODE_TOLOWER(code)
    return code % 128 + 128 if 0xC0 <= code < 0x2000 or 0x3040 <= code < 0xD800 else 0


cdef int word_end(const Text* text, int at) noexcept:
    while letter_at(text, at):
        at += 1
    return at


cdef inline uint64_t next_stem(const Text* text, int* at, Word* word) noexcept:
    """The first letters of the next word, less a final "s", packed into a number; 0 at the end of the text."""
    cdef int start = at[0], size = 0
    cdef uint64_t stem = 0
    cdef uint8_t letter = letter_at(text, start), last = 0
    cdef bint is_plain = True
    while not letter and start < text.length:
        start += 1
        letter = letter_at(text, start)
    word.start, word.initial, word.flags = start, letter, 0
    if not letter:
        return 0
    if start == at[0] + 1 and code_at(text, at[0]) in (c" ", c"-", c"\n"):
        word.flags |= JOINED
    if c"A" <= code_at(text, start) <= c"Z" or (letter > 127 and Py_UNICODE_ISUPPER(code_at(text, start))):
        word.flags |= CAPITAL
    while letter:
        if size < STEM:
            stem |= <uint64_t>letter << 8 * size
        is_plain &= letter >= c"a" and (size == 0 or code_at(text, start + size) >= c"a")
        size, last = size + 1, letter
        letter = letter_at(text, start + size)
    if is_plain and size > 1:
        word.flags |= PLAIN
    at[0] = start + size
    return stem & ((<uint64_t>1 << 8 * (size - 1)) - 1) if last == c"s" and 3 < size <= STEM else stem


def stems(text):
    """The stem of each word."""
    cdef str exact = str.__str__(text)
    cdef Text characters = view(exact)
    cdef Word word
    cdef int at = 0
    found = []
    while stem := next_stem(&characters, &at, &word):
        found.append(stem)
    return found


cdef class Vocabulary:
    """A known stem's term is its place in `known`, an array of 64-bit numbers. Other stems share the remaining terms."""

    def __init__(self, bytes known not None, stop_words, minor_words):
        cdef const uint64_t* stems_known = <const uint64_t*><const char*>known
        cdef int term
        self.known, self.size = known, min(len(known) // 8, TERMS - 2)
        for term in range(self.size):
            self.slots[self.slot(stems_known[term])] = term + 1
        for flag, words in ((STOP, stop_words), (MINOR, minor_words)):
            for stem in stems(" ".join(words)):
                self.flags[self.term(stem)] |= flag

    cdef inline uint32_t slot(self, uint64_t stem) noexcept:
        cdef const uint64_t* stems_known = <const uint64_t*><const char*>self.known
        cdef uint32_t slot = stem * 0x9E3779B97F4A7C15ULL >> (64 - SLOT_BITS)
        while self.slots[slot] and stems_known[self.slots[slot] - 1] != stem:
            slot = (slot + 1) % (1 << SLOT_BITS)
        return slot

    cdef inline uint16_t term(self, uint64_t stem) noexcept:
        cdef uint16_t found = self.slots[self.slot(stem)]
        return found - 1 if found else self.size + stem % <uint64_t>(TERMS - self.size - 1)

    cdef int fill(self, const Text* text, Word* words) noexcept:
        """Reads a text into `words`, which has room for half its length and two, and gives their number."""
        cdef int at = 0, count = 0, size = AT_ONCE, index
        cdef uint64_t stem
        cdef uint64_t found[AT_ONCE]
        while size == AT_ONCE:  # Stems are looked up apart from the reading, so that the waits for memory overlap.
            size = 0
            while size < AT_ONCE and (stem := next_stem(text, &at, words + count + size)):
                found[size], size = stem, size + 1
            for index in range(size):
                words[count].term = self.term(found[index])
                words[count].flags |= self.flags[words[count].term]
                count += 1
        return count

    def read(self, text):
        """The 16-bit term of each word but the stop words, and where each starts, as a view of 32-bit numbers."""
        cdef str exact = str.__str__(text)
        cdef Text characters = view(exact)
        cdef Py_ssize_t index, kept = 0, most = characters.length // 2 + 1
        cdef bytearray terms = bytearray(2 * most), starts = bytearray(4 * most)
        cdef Word* words = <Word*>zeroed(most, sizeof(Word))
        for index in range(self.fill(&characters, words)):
            (<uint16_t*><char*>terms)[kept], (<int*><char*>starts)[kept] = words[index].term, words[index].start
            kept += not words[index].flags & STOP
        PyMem_Free(words)
        return bytes(terms[: 2 * kept]), memoryview(starts).cast("i")[:kept]
