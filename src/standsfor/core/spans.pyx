"""Sets of spans that answer in logarithmic time."""

cimport cython


@cython.final
cdef class Spans:
    """The union of some spans."""

    cdef list starts, ends

    def __cinit__(self):
        self.starts, self.ends = [], []

    def __init__(self, spans=()):
        cdef Py_ssize_t reached = 0
        for start, end in sorted(spans):
            if self.ends and <Py_ssize_t>start < reached:
                reached = max(reached, <Py_ssize_t>end)
                self.ends[len(self.ends) - 1] = reached
            elif start < end:
                self.starts.append(start)
                self.ends.append(end)
                reached = end

    cdef Py_ssize_t reaching(self, Py_ssize_t start, Py_ssize_t last) except -2:
        """The last span that starts by `last`, if it ends after `start`; or else -1."""
        cdef Py_ssize_t low = 0, high = len(self.starts), middle
        while low < high:
            middle = (low + high) // 2
            if last < <Py_ssize_t>self.starts[middle]:
                high = middle
            else:
                low = middle + 1
        return low - 1 if low and start < <Py_ssize_t>self.ends[low - 1] else -1

    def around(self, Py_ssize_t offset):
        """The span that holds `offset`."""
        cdef Py_ssize_t index = self.reaching(offset, offset)
        return None if index < 0 else (self.starts[index], self.ends[index])

    def overlaps(self, span):
        start, end = span
        return self.reaching(start, <Py_ssize_t>end - 1) >= 0

    def __contains__(self, Py_ssize_t offset):
        return self.reaching(offset, offset) >= 0

    def __iter__(self):
        return zip(self.starts, self.ends) if self.starts else iter(())

    def __bool__(self):
        return len(self.starts) > 0

    def __reduce__(self):
        return Spans, (list(self),)

    def __setstate__(self, state):
        self.__init__(zip(state["_starts"], state["_ends"]))  # as earlier pickles hold it
