"""Collapses white space."""

from cpython.unicode cimport PyUnicode_FromKindAndData
from libc.stdlib cimport free, malloc

from standsfor.text._characters cimport Py_UNICODE_ISSPACE, Text, code_at, view

cdef extern from "Python.h" nogil:
    void PyUnicode_WRITE(int width, void* data, Py_ssize_t index, Py_UCS4 code)


def collapsed(string, /):
    """`" ".join(string.split())`, several times as fast."""
    cdef str exact = string if type(string) is str else str.__str__(string)
    cdef Text text = view(exact)
    cdef void* kept = malloc(<size_t>text.length * text.width + 1)
    cdef int at, size = 0
    cdef bint is_space, was_space = True
    cdef Py_UCS4 code
    if not kept:
        raise MemoryError
    try:
        for at in range(text.length):
            code = code_at(&text, at)
            is_space = Py_UNICODE_ISSPACE(code)
            PyUnicode_WRITE(text.width, kept, size, 32 if is_space else code)
            size += not (is_space & was_space)
            was_space = is_space
        return PyUnicode_FromKindAndData(text.width, kept, size - (size and was_space))
    finally:
        free(kept)
