# A hash table of spellings, which holds a text's defined forms and its candidates.

from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport calloc

cdef enum:
    NO_LETTERS = 0x7F4A7C15  # the key of the empty string; no character cancels it

cdef struct Slot:
    uint64_t key
    int32_t flags
    int32_t value

cdef struct HashTable:
    Slot* entries
    size_t mask


cdef inline uint64_t extend(uint64_t key, uint64_t c) noexcept nogil:
    key = (key ^ c) * 0x9E3779B97F4A7C15ULL
    return key ^ (key >> 29)


cdef inline bint open_table(HashTable* table, size_t most_keys) noexcept nogil:
    """Make room for `most_keys`. The table never grows and is never full, so entries stay put and probes end."""
    cdef size_t size = 8
    while size < 2 * most_keys:
        size *= 2
    table.entries = <Slot*>calloc(size, sizeof(Slot))
    table.mask = size - 1
    return table.entries != NULL


cdef inline Slot* slot_for(const HashTable* table, uint64_t key) noexcept nogil:
    """The entry of `key`; if it has none, the free one that it would take, whose flags are 0."""
    cdef size_t index = key & table.mask
    while table.entries[index].flags and table.entries[index].key != key:
        index = (index + 1) & table.mask
    return &table.entries[index]


cdef inline Slot* add(HashTable* table, uint64_t key, int flags) noexcept nogil:
    cdef Slot* found = slot_for(table, key)
    found.key = key
    found.flags |= flags
    return found
