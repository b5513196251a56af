"""Cuts a document's records of evidence from its text."""

import re
from functools import lru_cache
from operator import attrgetter

from standsfor.corpus._records import bracket_record, definition_record, undefined_record
from standsfor.dictionary import edges
from standsfor.text._spacing import collapsed
from standsfor.text.short_forms import short_form_key

from cpython.unicode cimport PyUnicode_FindChar
from standsfor.text._characters cimport Text, code_at, view

cdef enum:  # characters
    BEFORE_BRACKET = 80
    INSIDE_BRACKET = 24
    AROUND_EXAMPLE = 50
    LONGEST_EXAMPLE = 240

cdef Py_ssize_t REACH = edges.REACH
cdef object remembered_key = lru_cache(1 << 14)(short_form_key)
cdef object confidence_of = attrgetter("confidence")
cdef object surrogate = re.compile("[\ud800-\udfff]")


cpdef str storable(string):
    """With U+FFFD for each lone surrogate."""
    cdef str exact = string if type(string) is str else str.__str__(string)
    cdef Text text = view(exact)
    cdef int at
    cdef bint has_one = False
    if text.width > 1:
        for at in range(text.length):
            has_one |= code_at(&text, at) >> 11 == 0xD800 >> 11
    return surrogate.sub("\ufffd", exact) if has_one else exact


cdef str key_of(str short_form):
    if short_form.isascii() and short_form.isalnum() and not short_form.endswith("s"):  # as most are
        return short_form.lower()
    return remembered_key(short_form)


def shelve(shelves, document, str flat not None, digest, list pairs not None, mentions, keywords):
    """Add a record for each definition, undefined short form and bracket. `flat` is the collapsed text."""
    cdef str text = storable(document.text)
    cdef list filed = []
    cdef set keys = set(), undefined = {mention.short_form for mention in mentions if mention.definition is None}
    surest = {spelling(text, pair): pair for pair in (sorted(pairs, key=confidence_of) if len(pairs) > 1 else pairs)}
    for (short_form, before, long_form), pair in surest.items():
        key, quoted, name = key_of(short_form), example(text, pair), storable(document.id)
        own = b"" if key in keys else keywords
        filed.append(
            definition_record(digest, key, short_form, before, long_form, pair.confidence, quoted, name, own, not keys)
        )
        keys.add(key)
    for key in {key_of(storable(form)) for form in undefined}:
        filed.append(undefined_record(digest, key))
    add_brackets(filed, flat, pairs, digest)
    for shelf, record in filed:
        shelves[shelf].append(record)


cdef tuple spelling(str text, pair):
    """The short form, the whole words before the long form, and the long form."""
    cdef Py_ssize_t start = pair.long_span[0]
    cdef str before = ""
    if pair.long_span[1] <= pair.short_span[0] and len(pair.long_parts) == 1:
        # With the long form's first character, so that the space before it survives.
        before = collapsed(text[max(0, start - REACH) : start + 1])
        before = before.partition(" ")[2] if start > REACH else before
        before = before[: max(0, len(before) - 1)]
    return storable(collapsed(pair.short_form)), before, storable(collapsed(pair.long_form))


cdef str example(str text, pair):
    """The definition with the whole words around it, as far as its paragraph goes."""
    cdef Py_ssize_t start = min(pair.long_span[0], pair.short_span[0]), end = max(pair.long_span[1], pair.short_span[1])
    cdef Py_ssize_t left = max(0, start - AROUND_EXAMPLE), right = min(len(text), end + AROUND_EXAMPLE), found
    if left:
        found = PyUnicode_FindChar(text, 32, left, start, 1)
        left = start if found < 0 else found + 1
    if right < len(text):
        found = PyUnicode_FindChar(text, 32, end, right, -1)
        right = found if found > end else right
    found = text.rfind("\n\n", left, start)
    left = left if found < 0 else found + 2
    found = text.find("\n\n", end, right)
    return collapsed(text[left : right if found < 0 else found])[:LONGEST_EXAMPLE]


cdef void add_brackets(list filed, str flat, list pairs, digest):
    """Each bracket that could start with a short form, whether or not a definition was found there."""
    cdef Text text = view(flat)
    cdef Py_ssize_t reach = BEFORE_BRACKET, at = 0, end
    cdef str inside, first_word
    for pair in pairs:
        reach = max(reach, len(pair.long_form) + REACH)
    without_capital = tuple({pair.short_form for pair in pairs if pair.short_form.islower()})
    while True:
        at = PyUnicode_FindChar(flat, c"(", at + 1, text.length, 1)
        if at < 0:
            return
        end = at + 1
        while end < text.length and end <= at + INSIDE_BRACKET and code_at(&text, end) not in (c"(", c")"):
            end += 1
        if code_at(&text, at - 1) == c" ":
            inside = flat[at + 1 : end]
            first_word = inside.partition(" ")[0]
            if first_word != first_word.lower() or inside.startswith(without_capital):
                filed.append(bracket_record(digest, inside, flat[max(0, at - 1 - reach) : at - 1]))
