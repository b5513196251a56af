cimport cython
from cpython.object cimport PyObject

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)

cdef enum:
    MOST_FIELDS = 16


@cython.final
cdef class Maker:
    cdef type kind
    cdef tuple names
    cdef Py_ssize_t size
    cdef Py_ssize_t offsets[MOST_FIELDS]  # of the slots; 0 for a class without them

    cdef object make(self, PyObject** values)

    cdef inline object field(self, made, int number):
        """As `getattr`, without the search."""
        cdef PyObject* value = NULL
        if type(made) is self.kind and self.offsets[0]:
            value = (<PyObject**>(<char*><void*>made + self.offsets[number]))[0]
        return getattr(made, self.names[number]) if value == NULL else <object>value


cdef inline object untracked(made):
    """For a new tuple or frozen object of strings and numbers. It can be in no cycle, and to collect garbage among
    thousands of them would take longer than to find them.
    """
    PyObject_GC_UnTrack(<void*>made)
    return made
