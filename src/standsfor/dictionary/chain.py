"""Several dictionaries in order of trust, as the extractor uses them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from standsfor.dictionary.dictionary import Dictionary
from standsfor.dictionary.keys import long_form_key, short_form_key
from standsfor.dictionary.sense import Sense
from standsfor.document import Document
from standsfor.result import Definition, Mention

DictionarySource = str | os.PathLike[str] | Dictionary


class Dictionaries:
    """Dictionaries, earlier ones first."""

    def __init__(self, dictionaries: Sequence[Dictionary]) -> None:
        self.dictionaries = tuple(dictionaries)

    def lookup(self, short_form: str, context: str | Document | None = None) -> list[Sense]:
        """Each dictionary's senses in turn, less those that an earlier one has."""
        senses: dict[str, Sense] = {}
        for dictionary in self.dictionaries:
            for sense in dictionary.lookup(short_form, context):
                senses.setdefault(long_form_key(sense.long_form), sense)
        return list(senses.values())

    def lookup_long_form(self, long_form: str) -> list[Sense]:
        """The senses that `long_form` spells, one for each short form."""
        senses: dict[str, Sense] = {}
        for dictionary in self.dictionaries:
            for sense in dictionary.lookup_long_form(long_form):
                senses.setdefault(short_form_key(sense.short_form), sense)
        return list(senses.values())

    def freq(self, long_form: str, short_form: str) -> int:
        """The count of `long_form (short_form` in all their corpora."""
        return sum(dictionary.freq(long_form, short_form) for dictionary in self.dictionaries)

    def __contains__(self, short_form: object) -> bool:
        return False

    def correct_edges(self, text: str, definitions: list[Definition]) -> list[Definition]:
        return definitions

    def guess(self, document: Document, definitions: list[Definition], mentions: list[Mention]) -> list[Mention]:
        result = []
        for mention in mentions:
            senses = self.lookup(mention.short_form, document) if mention.source is None else []
            if senses and senses[0].confidence > 0.7:
                mention = replace(
                    mention, long_form=senses[0].long_form, source="dictionary", confidence=senses[0].confidence
                )
            result.append(mention)
        return result


def open_dictionaries(sources: DictionarySource | Iterable[DictionarySource]) -> Dictionaries:
    """One dictionary or several, each given by name, by path or already open."""
    if isinstance(sources, (str, os.PathLike, Dictionary)):
        sources = [sources]
    return Dictionaries([source if isinstance(source, Dictionary) else Dictionary(source) for source in sources])
