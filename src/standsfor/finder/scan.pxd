# Runs through a text, decides each site, and settles overlaps between neighbours.

from libc.stdint cimport uint32_t, uint8_t
from libc.stdlib cimport realloc

from standsfor.finder.brackets cimport propose_at_bracket
from standsfor.finder.scorer cimport Reading, Search, share_probability
from standsfor.finder.sites cimport propose_at_equals, propose_at_token, propose_listed
from standsfor.text._characters cimport COLON, EQUALS, LOWER, MARK, OPEN, SPACE, UPPER, Text
from standsfor.text._classes cimport run_of
from standsfor.text._search cimport BLOCK, between, equal_to, lowest_bit, next_occurrence
from standsfor.text._short_forms cimport is_joiner, token_end, token_start

cdef enum:
    LOOK_BACK = 8  # earlier definitions that a new one can clash with

cdef struct Found:
    Reading* readings
    int count, capacity
    float threshold
    bint rivals  # keep every reading, not only each decision's best
    bint out_of_memory
    int decisions


cdef inline void insert(Found* found, const Reading* reading) noexcept nogil:
    """Keep the readings in the order of their short forms; they arrive nearly so."""
    cdef Reading* larger
    cdef int at = found.count
    if found.count == found.capacity:
        larger = <Reading*>realloc(found.readings, (2 * <size_t>found.capacity + 8) * sizeof(Reading))
        if larger == NULL:
            found.out_of_memory = True
            return
        found.readings, found.capacity = larger, 2 * found.capacity + 8
    while at and found.readings[at - 1].short_start > reading.short_start:
        found.readings[at] = found.readings[at - 1]
        at -= 1
    found.readings[at] = reading[0]
    found.count += 1


cdef inline bint clash(const Reading* one, const Reading* other) noexcept nogil:
    if one.short_start < other.short_end and other.short_start < one.short_end:
        return True
    if one.long_start >= other.long_end or other.long_start >= one.long_end:
        return False
    # One definition can sit whole inside another's long form: "long form (LF)-related term (LRT)".
    return not (one.long_start <= min(other.long_start, other.short_start) and other.short_end < one.long_end
                or other.long_start <= min(one.long_start, one.short_start) and one.short_end < other.long_end)


cdef inline void keep_unless_beaten(Found* found, const Reading* reading) noexcept nogil:
    cdef int first = max(0, found.count - LOOK_BACK), index, kept = first
    for index in range(first, found.count):
        if clash(&found.readings[index], reading) and found.readings[index].weight >= reading.weight:
            return
    for index in range(first, found.count):
        if not clash(&found.readings[index], reading):
            if kept != index:
                found.readings[kept] = found.readings[index]
            kept += 1
    found.count = kept
    insert(found, reading)


cdef inline void decide(Search* search, Found* found) noexcept nogil:
    cdef int index
    cdef Reading* best = &search.rivals[0]
    cdef Reading* reading
    share_probability(search)
    for index in range(search.rival_count):
        reading = &search.rivals[index]
        reading.decision = found.decisions
        if reading.weight > best.weight:
            best = reading
        if found.rivals and reading.weight >= found.threshold:
            insert(found, reading)
    if not found.rivals and best.weight >= found.threshold:
        if next_occurrence(&search.text, c"@", best.long_start, best.long_end) < 0:  # "a.moss@example.org (A.M.)"
            keep_unless_beaten(found, best)
    found.decisions += 1
    search.rival_count = 0


cdef inline int next_trigger(const Text* text, int at) noexcept nogil:
    """The next capital, colon, semicolon, equals sign or opening bracket."""
    cdef uint32_t hits
    while at < text.length:
        hits = equal_to(text.classes + at, UPPER) | between(text.classes + at, COLON, OPEN)
        if hits:
            return at + lowest_bit(hits)
        at += BLOCK
    return at


cdef inline void scan(Search* search, Found* found) noexcept nogil:
    cdef const Text* text = &search.text
    cdef int at = 0, start, end
    cdef uint8_t kind
    search.rival_count = 0
    while True:
        at = next_trigger(text, at)
        if at >= text.length:
            return
        kind = text.classes[at]
        end = at + 1
        if kind == UPPER:
            while text.classes[end] == LOWER:
                end += run_of(text, end, LOWER, LOWER)
            start = at if text.classes[at - 1] == SPACE else token_start(text, at + 1)
            if start < at or text.classes[end] <= MARK or is_joiner(text.classes[end]):  # not just "Word"
                end = token_end(text, at)
                propose_at_token(search, start, end)
        elif kind == OPEN:
            propose_at_bracket(search, at)
        elif kind == EQUALS:
            propose_at_equals(search, at)
        else:
            propose_listed(search, at)
        if search.rival_count:
            decide(search, found)
        at = end
