cdef class Task:
    cdef void run(self) noexcept nogil
