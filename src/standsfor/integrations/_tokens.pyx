# cython: boundscheck=False, wraparound=False
"""Joins spaCy's tokens into their text. `Doc.text` makes an object for each, which takes longer than the finder."""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

cdef enum:
    SLOTS = 1 << 16
    LONGEST = 23

cdef struct Spelling:
    uint64_t hash
    unsigned char size
    char utf8[LONGEST]

# The latest spelling for each slot. A string's hash is the same in every vocabulary, so all pipelines share them.
cdef Spelling[SLOTS] _spellings


def joined(const uint64_t[:, :] tokens, strings):
    """The text of `doc.to_array([ORTH, SPACY])`, given the vocabulary's `strings`."""
    cdef Py_ssize_t index, size, done = 0
    cdef bytearray text = bytearray(8 * tokens.shape[0])
    cdef bytes utf8
    cdef char* source
    cdef char* target
    cdef Spelling* known
    for index in range(tokens.shape[0]):
        known = &_spellings[tokens[index, 0] % SLOTS]
        if known.hash == tokens[index, 0]:
            source, size = known.utf8, known.size
        else:
            utf8 = strings[tokens[index, 0]].encode("utf-8", "surrogatepass")
            source, size = utf8, len(utf8)
            if size <= LONGEST:
                known.hash, known.size = tokens[index, 0], size
                memcpy(known.utf8, source, size)
        if done + size + 1 > len(text):
            PyByteArray_Resize(text, 2 * (done + size + 1))
        target = PyByteArray_AS_STRING(text) + done
        memcpy(target, source, size)
        target[size] = b" "
        done += size + (tokens[index, 1] != 0)
    return text[:done].decode("utf-8", "surrogatepass")
