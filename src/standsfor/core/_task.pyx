"""Lets one kernel do the work of another while it has handed over the GIL."""


cdef class Task:
    cdef void run(self) noexcept nogil:
        pass
