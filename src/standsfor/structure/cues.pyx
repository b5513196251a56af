"""A quick look for words that could announce a section, so that most texts cost little."""

from standsfor.text._characters cimport Text, view
from standsfor.text._search cimport next_occurrence

from functools import cache

from standsfor import languages
from standsfor.structure._stems import Stems

cdef enum:
    SHORTEST_TITLE = 31
    RECORD_LINES = 3

cdef object find_lines = None, find_labels = None


def may_have_sections(text, /):
    """A quick test that most texts fail. For those, structure changes no definition."""
    return cues(text) is not None


def cues_in(text, /):
    """The offset and content of each line that announces a section; and where a word such as "Abbreviations" opens a
    label inside a paragraph, less its first letter.
    """
    return cues(text) or ([], [])


cdef tuple cues(text):
    if find_labels is None:
        if is_one_sentence(text):  # so no language need be loaded
            return None
        load_stems()
    cdef list lines = None if is_record(text) else find_lines(text), labels = find_labels(text)
    if not (lines or labels) or is_one_sentence(text):
        return None
    lines = announcing(text, lines) if lines else []
    return (lines, labels) if lines or labels else None


cdef bint is_one_sentence(text) except -1:
    """Whether there is no room for a heading or label."""
    return not ("\n" in text or ":" in text or ". " in text or "—" in text or "：" in text)


cdef bint is_record(string) except -1:
    """Whether this is no more than a title and an abstract."""
    cdef Text text = view(<str>string)
    cdef int end = next_occurrence(&text, c"\n", 0, text.length), lines = 1
    if text.length < SHORTEST_TITLE or 0 <= end < SHORTEST_TITLE:
        return False
    while end >= 0 and lines <= RECORD_LINES:
        end, lines = next_occurrence(&text, c"\n", end + 1, text.length), lines + 1
    return lines <= RECORD_LINES


cdef list announcing(text, list spans):
    lines = [(start, text[start:end].rstrip()) for start, end in spans]
    return [line for line in lines if _announces_section()(text, *line)]


@cache
def _announces_section():
    from standsfor.structure.sections import announces_section

    return announces_section


cdef load_stems():
    global find_lines, find_labels
    keys = ("list_stems", "glossary_stems", "section_stems")
    find_lines = Stems([stem for key in keys for stem in languages.listed("headings", key)], folded=True).lines
    find_labels = Stems(languages.listed("headings", "run_in_stems"), folded=False).labels
