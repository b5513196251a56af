cimport cython
from cpython.object cimport PyObject

cdef enum:
    MOST_FIELDS = 16


@cython.final
cdef class Maker:
    cdef type kind
    cdef tuple names
    cdef Py_ssize_t offsets[MOST_FIELDS]  # of the slots; 0 for a class without them

    cdef object make(self, PyObject** values)
