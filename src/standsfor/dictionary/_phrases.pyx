"""Counts the phrases that stand before a short form in brackets, in text whose white space is collapsed.

A short form's table is a run of entries in the order of their keys. A key is the 64-bit FNV-1a of a phrase's code
points from last to first, so one walk back from a bracket meets the key of every phrase that ends there.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport qsort

from standsfor.text._characters cimport Text, code_at, view

cdef extern from "Python.h" nogil:
    bint Py_UNICODE_ISALNUM(Py_UCS4)

cdef packed struct Entry:
    uint64_t key
    uint32_t count

cdef uint64_t NO_PHRASE = 0xCBF29CE484222325ULL


cdef inline uint64_t extended(uint64_t key, uint32_t code) noexcept:
    return (key ^ code) * 0x100000001B3ULL


cdef int by_key(const void* one, const void* other) noexcept nogil:
    cdef uint64_t left = (<const Entry*>one).key, right = (<const Entry*>other).key
    return (left > right) - (left < right)


cdef inline Entry* find(Entry* entries, size_t size, uint64_t key) noexcept:
    while size > 1:
        entries += (entries[size // 2].key <= key) * (size // 2)
        size -= size // 2
    return entries if size and entries.key == key else NULL


cdef inline bint starts_word(const Text* text, int at) noexcept:
    return Py_UNICODE_ISALNUM(code_at(text, at)) and not (at and Py_UNICODE_ISALNUM(code_at(text, at - 1)))


def table_of(spellings, int reach):
    """An empty table for each (words before, long form), with the left edges up to `reach` words to either side."""
    cdef bytearray table = bytearray(sizeof(Entry) * (2 * reach + 2) * len(spellings))
    cdef Entry* entries = <Entry*><char*>table
    cdef size_t size = 0, distinct = 0, index
    cdef str before, long_form
    cdef Text text
    cdef uint64_t key
    cdef int at, words
    for before, long_form in spellings:
        text, key, words = view(long_form), NO_PHRASE, 0
        for at in range(text.length):
            words += starts_word(&text, at)
        for at in reversed(range(text.length)):
            key = extended(key, code_at(&text, at))
            words -= starts_word(&text, at)
            if not at or (words <= reach and starts_word(&text, at)):
                entries[size].key = key
                size += 1
        text = view(before)
        for at in reversed(range(text.length)):
            key = extended(key, code_at(&text, at))
            if words < reach and starts_word(&text, at):
                entries[size].key = key
                size, words = size + 1, words + 1
    qsort(entries, size, sizeof(Entry), by_key)
    for index in range(size):
        if not distinct or entries[index].key != entries[distinct - 1].key:
            entries[distinct].key = entries[index].key
            distinct += 1
    return table[: distinct * sizeof(Entry)]


def count(bytearray table not None, list befores not None):
    """Add one to each phrase for each of `befores` that ends with it."""
    cdef str before
    cdef Text text
    cdef uint64_t key
    cdef Entry* entry
    cdef Py_ssize_t at, size = len(table) // sizeof(Entry)
    cdef int shift = 56
    while shift > 44 and 1 << 64 - shift < 32 * size:
        shift -= 1
    cdef bytearray marks = bytearray(1 << 64 - shift)
    cdef char* may_be_here = marks  # by a key's first bits, which spares most searches
    for at in range(size):
        may_be_here[(<Entry*><char*>table)[at].key >> shift] = True
    for before in befores:
        text, key = view(before), NO_PHRASE
        for at in reversed(range(text.length)):
            key = extended(key, code_at(&text, at))
            entry = find(<Entry*><char*>table, size, key) if may_be_here[key >> shift] else NULL
            if entry:
                entry.count += 1


def count_of(bytes table not None, str phrase not None):
    """0 for a phrase that the table lacks."""
    cdef uint64_t key = NO_PHRASE
    cdef Py_UCS4 code
    for code in reversed(phrase):
        key = extended(key, code)
    cdef Entry* entry = find(<Entry*><char*>table, len(table) // sizeof(Entry), key)
    return entry.count if entry else 0
