# What is known of each word, in a table that is keyed by its folded letters.

from libc.stdint cimport uint16_t, uint32_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from standsfor.text._search cimport BLOCK, equal_to, lowest_bit

cdef extern from *:
    const uint32_t HIGH_BYTES "(PY_LITTLE_ENDIAN ? 0x88888888u : 0x11111111u)"  # of a block of words, as a mask

cdef enum:  # roles; the same order as _ROLES in lexicon.py
    CONTENT, ARTICLE, LINK, CONJUNCTION, PREPOSITION, CLAUSE, HEAD, REFERENCE, UNIT, NUMBER

cdef enum:  # traits; the same values as _TRAITS in lexicon.py
    FOREIGN = 1
    NAMES_SHORT = 2  # "hereinafter", "or"
    NAMES_LONG = 4  # "stands", "means"
    FILLER = 8  # "as", "to", "also"
    PREFIX = 16  # "micro", "non"
    LEADS_IN = 32  # in a script without spaces, a word that comes before terms: "uses", "including"

cdef enum:
    LEXICON_WORDS = 1 << 17
    ENTRY_BITS = 14
    MOST_ENTRIES = 1 << ENTRY_BITS  # different ones; the packaged words share about 2,000
    BUCKETS = 1 << ENTRY_BITS
    FILTER_SLOTS = 1 << 13

cdef struct Entry:
    uint8_t role
    uint8_t traits
    uint16_t stand_in  # another initial that the word can give: "2" for "two", "k" for "potassium"
    uint8_t termhood  # 0 if unknown; else how much more often the word is inside long forms than just before them
    uint8_t habit  # 0 if unknown; else how often the word follows an article, and how often a content word follows it
    uint8_t commonness  # 0 if unknown; else how often the word is written in lower case
    uint8_t definedness  # how many documents define it as a short form, on a scale of powers
    uint32_t english  # one bit a letter from "a": the initials of its translations, or of those of words that start so

cdef struct Packed:  # as in files
    uint32_t key
    Entry entry

# Four bytes a word, so that it stays in the processor's cache. No two keys are scattered to one number. That number's
# high bits choose a bucket, and a word holds the others, above the number of its entry.
cdef struct Lexicon:
    uint32_t starts[BUCKETS + 1]
    uint32_t words[LEXICON_WORDS + BLOCK]
    Entry entries[MOST_ENTRIES]  # the first is all zeros
    uint8_t traits[FILTER_SLOTS]  # that the words of a slot might have: a quicker way to rule out a cue


cdef inline uint32_t extend_key(uint32_t key, uint32_t letter) noexcept nogil:
    return key * 16777619u + letter


cdef inline uint32_t scattered(uint32_t key) noexcept nogil:
    return key * 2654435761u


cdef inline uint32_t bucket_of(uint32_t key) noexcept nogil:
    return scattered(key) >> 32 - ENTRY_BITS


cdef inline Entry look_up(const Lexicon* lexicon, uint32_t key) noexcept nogil:
    """All zeros for an unknown word."""
    cdef uint32_t at = lexicon.starts[bucket_of(key)], end = lexicon.starts[bucket_of(key) + 1]
    cdef uint32_t rest = scattered(key) << ENTRY_BITS, hits, index
    while True:
        hits = equal_to(<const uint8_t*>&lexicon.words[at], rest >> 24) & HIGH_BYTES
        while hits:
            index = at + (lowest_bit(hits) >> 2)
            if lexicon.words[index] ^ rest < MOST_ENTRIES and index < end:
                return lexicon.entries[lexicon.words[index] ^ rest]
            hits &= hits - 1
        at += BLOCK // 4
        if at >= end:
            return lexicon.entries[0]


cdef inline uint32_t filter_slot(uint32_t key) noexcept nogil:
    return scattered(key) >> 19


cdef inline bint fill_lexicon(Lexicon* lexicon, const char* packed, size_t size) noexcept nogil:
    """False if the `size` bytes of packed words are cut short or too many."""
    cdef uint16_t numbers[2 * MOST_ENTRIES]  # of the entries so far, by their hash
    cdef uint32_t bucket, number, count = 1
    cdef Packed word
    cdef size_t index, words = size // sizeof(Packed)
    if size % sizeof(Packed) or words >= LEXICON_WORDS:
        return False
    memset(lexicon, 0, sizeof(Lexicon))
    memset(numbers, 0, sizeof(numbers))
    for index in range(words):
        memcpy(&word, packed + index * sizeof(Packed), sizeof(Packed))
        lexicon.starts[bucket_of(word.key)] += word.key != 0
    for index in range(<size_t>BUCKETS):  # now their ends, from which they are filled backwards
        lexicon.starts[index + 1] += lexicon.starts[index]
    for index in range(words):
        memcpy(&word, packed + index * sizeof(Packed), sizeof(Packed))
        if not word.key:
            continue
        bucket, number = bucket_of(word.key), number_of(lexicon, &word.entry, numbers, &count)
        if not number:
            return False
        lexicon.starts[bucket] -= 1
        lexicon.words[lexicon.starts[bucket]] = scattered(word.key) << ENTRY_BITS | number
        lexicon.traits[filter_slot(word.key)] |= word.entry.traits | FILLER * (word.entry.role == ARTICLE)
    return True


cdef inline uint32_t number_of(Lexicon* lexicon, const Entry* entry, uint16_t* numbers, uint32_t* count) noexcept nogil:
    """Adds the entry if it is new. 0 if there is no room."""
    cdef uint32_t parts[3]
    memcpy(parts, entry, sizeof(parts))
    cdef uint32_t slot = scattered(scattered(scattered(parts[0]) + parts[1]) + parts[2]) >> 31 - ENTRY_BITS
    while numbers[slot] and memcmp(&lexicon.entries[numbers[slot]], entry, sizeof(Entry)):
        slot = (slot + 1) % (2 * MOST_ENTRIES)
    if not numbers[slot] and count[0] < MOST_ENTRIES:
        numbers[slot], lexicon.entries[count[0]] = count[0], entry[0]
        count[0] += 1
    return numbers[slot]
