"""Shows training what the compiled classifier sees, and how it finds its way in the tables."""

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from standsfor.mentions._classifier cimport CANDIDATE, Classifier
from standsfor.mentions._network cimport MOST_INPUTS, Row
from standsfor.mentions._reading cimport Reading, read_text
from standsfor.mentions._usage cimport small, spelling_key, trigram
from standsfor.text._characters cimport Text, view
from standsfor.text._classes cimport Room, release
from standsfor.text._tokens cimport find_kinds


def rows(str text not None, Classifier classifier not None, spans=None):
    """For each candidate, or those at `spans`, the network's inputs as 32-bit floats, and the slots of its cues."""
    cdef Reading reading
    cdef Room room
    cdef Row* described = NULL
    memset(&reading, 0, sizeof(Reading))
    reading.text, reading.evidence, reading.guess = view(text), &classifier.evidence, True
    try:
        if not find_kinds(&reading.text, &room):
            raise MemoryError
        read_text(&reading)
        described = <Row*>calloc(reading.hit_count + 1, sizeof(Row))
        if described == NULL or reading.out_of_memory or not classifier.judge(
            &reading.text, reading.hits, reading.hit_count, described
        ):
            raise MemoryError
        return {
            (reading.hits[at].start, reading.hits[at].end): unpacked(&described[at])
            for at in range(reading.hit_count)
            if reading.hits[at].definition == CANDIDATE
            and (spans is None or (reading.hits[at].start, reading.hits[at].end) in spans)
        }
    finally:
        release(&reading.text)
        free(reading.hits)
        free(described)


cdef tuple unpacked(const Row* row):
    cdef float inputs[MOST_INPUTS]
    cdef int at
    memset(inputs, 0, sizeof(inputs))
    for at in range(row.size):
        inputs[row.places[at]] = row.values[at]
    return (<char*>inputs)[: row.inputs * sizeof(float)], [row.cues[at] for at in range(row.cue_count)]


def table_key(str spelling not None):
    cdef Text text = view(spelling)
    return spelling_key(&text, 0, text.length, False)


def trigrams(str spelling not None):
    cdef str padded = f" {spelling} "
    cdef Py_ssize_t at
    return [
        trigram(small(<Py_UCS4>padded[at]), small(<Py_UCS4>padded[at + 1]), small(<Py_UCS4>padded[at + 2]))
        for at in range(len(spelling))
    ]
