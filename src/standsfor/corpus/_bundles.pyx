"""A bundle holds a run of records for each of many shelves, so that it travels and waits as one object."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint32_t, uint8_t
from libc.stdlib cimport qsort
from libc.string cimport memcmp, memcpy, memset

cdef packed struct Shelf:  # Compared as bytes, these are in the order of their names.
    char name[15]
    uint8_t size

cdef packed struct Label:  # It stands before each run.
    Shelf shelf
    uint32_t size

cdef struct Run:
    Label label
    uint32_t arrival
    const char* records


def bundle(shelves):
    """From each shelf's name and its records."""
    cdef list pieces = []
    cdef Label label
    cdef bytes name, run
    for shelf, records in shelves.items():
        name, run = shelf.encode(), b"".join(records)
        if <size_t>len(name) > sizeof(label.shelf.name):
            raise ValueError(f"{shelf!r} names no shelf")
        memset(&label, 0, sizeof(Label))
        memcpy(label.shelf.name, <const char*>name, len(name))
        label.shelf.size, label.size = len(name), len(run)
        pieces += (<const char*>&label)[: sizeof(Label)], run
    return b"".join(pieces)


cdef int by_shelf(const void* one, const void* other) noexcept nogil:
    return memcmp(one, other, sizeof(Shelf)) or (-1 if (<Run*>one).arrival < (<Run*>other).arrival else 1)


cdef Py_ssize_t list_runs(tuple bundles, Run* runs) except -1:
    """Count them, and fill any `runs`."""
    cdef bytes each
    cdef Py_ssize_t at, count = 0
    cdef Label* label
    for each in bundles:
        at = 0
        while at < len(each):
            label = <Label*>(<const char*>each + at)
            at += sizeof(Label)
            if at > len(each) or label.size > len(each) - at or label.shelf.size > sizeof(label.shelf.name):
                raise ValueError("a bundle is cut short")
            if runs:
                runs[count].label, runs[count].arrival, runs[count].records = label[0], count, <const char*>each + at
            at, count = at + label.size, count + 1
    return count


def unbundled(*bundles):
    """Each shelf in order, with its records from all the bundles as one run."""
    cdef Py_ssize_t first = 0, end, size, count = list_runs(bundles, NULL)
    cdef bytearray room = bytearray(count * sizeof(Run))
    cdef Run* runs = <Run*><char*>room
    cdef char* out
    qsort(runs, list_runs(bundles, runs), sizeof(Run), by_shelf)
    while first < count:
        end, size = first, 0
        while end < count and not memcmp(&runs[first], &runs[end], sizeof(Shelf)):
            end, size = end + 1, size + runs[end].label.size
        shelf = runs[first].label.shelf.name[: runs[first].label.shelf.size].decode()
        joined = PyBytes_FromStringAndSize(NULL, size)
        out = PyBytes_AS_STRING(joined)
        while first < end:
            memcpy(out, runs[first].records, runs[first].label.size)
            out, first = out + runs[first].label.size, first + 1
        yield shelf, joined
