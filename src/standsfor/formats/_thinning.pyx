"""Cuts elements from a block of XML without parsing it."""

from libc.string cimport memchr, memcmp


cdef inline const char* next_tag(const char* at, const char* end) noexcept:
    """Just past its "<"; NULL if there is none."""
    at = <const char*>memchr(at, c"<", end - at)
    return at + 1 if at else NULL


cdef inline bint is_named(const char* tag, const char* end, bytes name) noexcept:
    cdef const char* letters = name
    cdef Py_ssize_t size = len(name)
    return end - tag > size and tag[0] == letters[0] and tag[size] in b" >" and not memcmp(tag, letters, size)


cdef const char* element_end(const char* tag, const char* end, bytes name) noexcept:
    """NULL if the element is empty, goes on in the next block, or lacks its end, which the parser must then see."""
    tag = <const char*>memchr(tag, c">", end - tag)
    if not tag or (tag - 1)[0] == c"/":
        return NULL
    while tag := next_tag(tag, end):
        if is_named(tag, end, name):
            break
        if tag < end and tag[0] == c"/" and is_named(tag + 1, end, name):
            tag += 1 + len(name)
            return tag + 1 if tag[0] == c">" else NULL
    return NULL


def without(bytes block not None, list names not None):
    """`block` with a space for each element that has one of `names`, and with all its line ends, for errors to count."""
    cdef const char* copied = block
    cdef const char* end = copied + len(block)
    cdef const char* tag = copied
    cdef const char* after
    cdef Py_ssize_t at, lines
    cdef bytes name
    cdef list kept = []
    while tag := next_tag(tag, end):
        for name in names:
            if is_named(tag, end, name):
                if not (after := element_end(tag, end, name)):
                    break
                lines = 0
                for at in range(after - tag):
                    lines += tag[at] == c"\n"
                kept += copied[: tag - 1 - copied], b"\n" * lines or b" "
                copied = tag = after
                break
    kept.append(copied[: end - copied])
    return b"".join(kept)
