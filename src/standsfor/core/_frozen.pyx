"""Makes frozen dataclasses several times as fast as their own constructors do."""

cimport cython
from cpython.object cimport PyObject, PyObject_GenericSetAttr, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS

from types import MemberDescriptorType


cdef extern from "structmember.h":
    ctypedef struct PyMemberDef:
        Py_ssize_t offset
    ctypedef struct PyMemberDescrObject:
        PyMemberDef* d_member
    object PyType_GenericAlloc(PyTypeObject*, Py_ssize_t)

cdef object new_object = object.__new__


@cython.final
cdef class Maker:
    """Takes every field of `kind`, in order. It runs no `__post_init__`."""

    def __cinit__(self, type kind not None):
        self.kind, self.names = kind, tuple(kind.__dataclass_fields__)
        self.size = len(self.names)
        slots = [vars(kind).get(name) for name in self.names]
        if len(slots) <= MOST_FIELDS and all([type(slot) is MemberDescriptorType for slot in slots]):
            for at, slot in enumerate(slots):
                self.offsets[at] = (<PyMemberDescrObject*><PyObject*>slot).d_member.offset

    def __call__(self, *values):
        if len(values) != len(self.names):
            raise TypeError(f"{self.kind.__name__} has {len(self.names)} fields, not {len(values)}")
        return self.make(PySequence_Fast_ITEMS(values))

    cdef object make(self, PyObject** values):
        cdef Py_ssize_t at
        if not self.offsets[0]:
            made = new_object(self.kind)
            for at in range(len(self.names)):
                PyObject_GenericSetAttr(made, self.names[at], <object>values[at])
            return made
        made = PyType_GenericAlloc(<PyTypeObject*>self.kind, 0)
        for at in range(self.size):
            Py_INCREF(<object>values[at])
            (<PyObject**>(<char*><void*>made + self.offsets[at]))[0] = values[at]
        return made
