"""Packs and unpacks the records of evidence: a `Head`, some lines of UTF-8, and any keywords."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint8_t
from libc.string cimport memcpy

from standsfor.core._frozen cimport untracked

from functools import lru_cache
from sqlite3 import DatabaseError

from standsfor.text.short_forms import short_form_key

USES, BRACKETS = "=", "("
SHELF_LETTERS = 3

cdef packed struct Head:
    int64_t digest
    uint8_t is_first
    uint32_t text
    uint16_t keywords

cdef object new_tuple = tuple.__new__
cdef object remembered_key = lru_cache(1 << 12)(short_form_key)


cdef bytes pack(int64_t digest, str lines, bytes keywords=b"", bint is_first=False):
    cdef bytes text = lines.encode()
    cdef Head head = Head(digest, is_first, len(text), min(len(keywords), 0xFFFF))
    cdef bytes record = PyBytes_FromStringAndSize(NULL, sizeof(Head) + head.text + head.keywords)
    cdef char* out = PyBytes_AS_STRING(record)
    memcpy(out, &head, sizeof(Head))
    memcpy(out + sizeof(Head), <const char*>text, head.text)
    memcpy(out + sizeof(Head) + head.text, <const char*>keywords, head.keywords)
    return record


cpdef str shelf_of(str short_key):
    return USES + short_key[:SHELF_LETTERS]


def definition_record(
    digest, key, short_form, before, long_form, confidence, example, document, bytes keywords not None, is_first
):
    """Only a document's first definition of each short form needs `keywords`. The very first counts for rarity."""
    lines = f"{key}\n{short_form}\n{before}\n{long_form}\n{confidence}\n{example}\n{document}"
    return shelf_of(key), pack(digest, lines, keywords, is_first)


def undefined_record(digest, str key not None):
    return shelf_of(key), pack(digest, key)


def bracket_record(digest, str inside not None, before):
    """Its shelf starts as that of any short form does with which `inside` starts."""
    cdef str start = inside[:SHELF_LETTERS]
    if not (inside.isascii() and start.isalnum()):
        start = remembered_key(f"{inside}0")[:SHELF_LETTERS]  # The digit keeps an ending from being cut.
    else:
        start = start.lower()
    return BRACKETS + start, pack(digest, f"{inside}\n{before}")


cdef object damaged():
    return DatabaseError("its evidence cannot be read")


cdef inline const char* next_record(bytes run, Py_ssize_t* end, Head* head) except NULL:
    """Read the head at `end`, move `end` past its record, and return the record's text."""
    cdef const char* start = <const char*>run + end[0]
    cdef size_t left = len(run) - end[0]
    if left < sizeof(Head):
        raise damaged()
    memcpy(head, start, sizeof(Head))
    if left - sizeof(Head) < <size_t>head.text + head.keywords:
        raise damaged()
    end[0] += sizeof(Head) + head.text + head.keywords
    return start + sizeof(Head)


cdef bytes checked(run):
    if type(run) is not bytes:
        raise damaged()
    return run


def apart(records):
    """Each record of a run: its digest, itself, and its document's keywords if it is the one that counts them."""
    cdef bytes run = checked(records)
    cdef Py_ssize_t start, end = 0
    cdef Head head
    found = []
    while end < len(run):
        start = end
        next_record(run, &end, &head)
        found.append((head.digest, run[start:end], run[end - head.keywords : end] if head.is_first else None))
    return found


def texts_in(records):
    """The text of each record of a run."""
    cdef bytes run = checked(records)
    cdef Py_ssize_t end = 0
    cdef const char* text
    cdef Head head
    found = []
    while end < len(run):
        text = next_record(run, &end, &head)
        found.append(text[: head.text].decode("utf-8", "replace"))
    return found


def read_uses(records, only, use_type, definitions, dict keywords not None):
    """Add a run's definitions and keywords, for `only` some short keys if given. Return the undefined keys."""
    cdef bytes run = checked(records)
    cdef Py_ssize_t end = 0, cut
    cdef const char* text
    cdef Head head
    undefined = []
    try:
        while end < len(run):
            text, cut = next_record(run, &end, &head), 0
            while cut < head.text and text[cut] != c"\n":
                cut += 1
            key = text[:cut].decode()
            if only is not None and key not in only:
                continue
            if cut == head.text:
                undefined.append(key)
                continue
            digest = <object>head.digest
            short_form, before, long_form, confidence, example, name = text[cut + 1 : head.text].decode().split("\n", 5)
            use = short_form, before, long_form, digest, float(confidence), example, name
            definitions[key].append(untracked(new_tuple(use_type, use)))
            if head.keywords:
                keywords[digest] = text[head.text : head.text + head.keywords]
    except ValueError:
        raise damaged() from None
    return undefined
