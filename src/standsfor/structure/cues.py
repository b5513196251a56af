"""A quick look for words that could announce a section, so that most texts cost little."""

from __future__ import annotations

from standsfor.structure.vocabulary import GLOSSARY_STEMS, LIST_STEMS, RUN_IN_STEMS, SECTION_STEMS

_STEMS = (*LIST_STEMS, *GLOSSARY_STEMS, *SECTION_STEMS)
_ASCII_STEMS = tuple(filter(str.isascii, _STEMS))
_LONGEST_HEADING = 90
_LONGEST_LABEL = 30


def lines_in(text: str) -> list[tuple[int, str]]:
    """The offset and content of each line that is short and has a telling word, or that starts with one."""
    lines = text.split("\n")
    if len(lines) <= 3 and len(lines[0]) > _LONGEST_LABEL:  # A title and an abstract, as in most records.
        return []
    heads = "\n".join([line if len(line) <= _LONGEST_HEADING else line[:_LONGEST_LABEL] for line in lines]).lower()
    stems = [stem for stem in (_ASCII_STEMS if heads.isascii() else _STEMS) if stem in heads]
    if not stems:
        return []
    found: list[tuple[int, str]] = []
    number = offset = counted = 0
    for at in _occurrences(heads, stems):
        passed = heads.count("\n", counted, at)
        if passed or not found:
            offset += sum(map(len, lines[number : number + passed])) + passed
            number += passed
            found.append((offset, lines[number].rstrip()))
        counted = at
    return found


def labels_in(text: str) -> list[int]:
    """Where a word such as "Abbreviations" stands anywhere in a paragraph, less its first letter."""
    return _occurrences(text, [stem for stem in RUN_IN_STEMS if stem in text])


def _occurrences(text: str, stems: list[str]) -> list[int]:
    places = []
    for stem in stems:
        at = -1
        while (at := text.find(stem, at + 1)) >= 0:
            places.append(at)
    return sorted(places)
