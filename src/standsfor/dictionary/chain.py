"""Several dictionaries in order of trust, as the extractor uses them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from standsfor.core._frozen import Maker
from standsfor.dictionary.dictionary import Dictionary
from standsfor.dictionary.edges import Support, corrected
from standsfor.dictionary.passage import Passage
from standsfor.dictionary.sense import Pairs, Sense, long_form_for
from standsfor.document import Document
from standsfor.result import Definition, Mention, Span
from standsfor.text.long_forms import long_form_key
from standsfor.text.short_forms import short_form_key, spelling_key

DictionarySource = str | os.PathLike[str] | Dictionary | Pairs

_ONE_OF_THESE = 0.9
_REMEMBERED = 1 << 15
_mention = Maker(Mention)
_spelling = lru_cache(_REMEMBERED)(spelling_key)


class Dictionaries:
    """Dictionaries, earlier ones first."""

    def __init__(self, dictionaries: Sequence[Dictionary]) -> None:
        self.dictionaries = tuple(dictionaries)

    @property
    def has_counts(self) -> bool:
        """Whether any is mined; a glossary's `freq` is always 0."""
        return any(dictionary._entries.about["documents"] for dictionary in self.dictionaries)

    def lookup(self, short_form: str, context: str | Document | None = None) -> list[Sense]:
        """Each dictionary's senses in turn, less those that an earlier one has."""
        senses: list[Sense] = []
        for dictionary in self.dictionaries:
            known = {long_form_key(sense.long_form) for sense in senses}
            found = dictionary.lookup(short_form, context)
            senses += [sense for sense in found if long_form_key(sense.long_form) not in known]
        return senses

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

    def __contains__(self, token: object) -> bool:
        """Whether a dictionary vouches that this otherwise doubtful token is an acronym."""
        return isinstance(token, str) and self._vouched(token)

    def _vouches_for(self, token: str) -> bool:
        return any(dictionary._guesser.vouches_for(token) for dictionary in self.dictionaries)

    def correct_edges(self, text: str, definitions: list[Definition]) -> list[Definition]:
        """`definitions` with the left edges that the dictionaries make likelier, and known pairs that they lack."""
        return corrected(text, definitions, self._supports)

    @cached_property
    def _vouched(self) -> Callable[[str], bool]:
        return lru_cache(_REMEMBERED)(self._vouches_for)

    @cached_property
    def _supports(self) -> Callable[[str], list[Support]]:
        @lru_cache(_REMEMBERED)
        def supports(short_form: str) -> list[Support]:
            return [support for each in self.dictionaries if (support := each._guesser.support(short_form))]

        return supports

    def __getstate__(self) -> dict[str, object]:
        return {"dictionaries": self.dictionaries}

    def best(self, short_form: str, text: str) -> Sense | None:
        """The sense that `guess` would give `short_form` in `text`, if any."""
        passage = Passage(text)
        sense, chance = self._best(short_form, passage, passage.places(short_form))
        return sense and replace(sense, confidence=chance)

    def _best(self, short_form: str, passage: Passage, places: Sequence[Span]) -> tuple[Sense | None, float]:
        for dictionary in self.dictionaries:
            sense, chance, of_all = dictionary._guesser.choice(short_form, passage, places)
            if sense or of_all >= _ONE_OF_THESE:  # if it is one of these, a later dictionary's certainty is misplaced
                return sense, round(chance, 4)
        return None, 0.0

    def guess(self, document: Document, definitions: list[Definition], mentions: list[Mention]) -> list[Mention]:
        """`mentions` with a guess for each undefined one that is sure enough: one sense a short form and document."""
        undefined: dict[str, list[int]] = {}
        for index, mention in enumerate(mentions):
            if mention.long_form is None:
                undefined.setdefault(_spelling(mention.short_form), []).append(index)
        if not undefined:
            return mentions
        for pair in definitions:
            undefined.pop(_spelling(pair.short_form), None)
        guessed, passage = list(mentions), Passage(document.text)
        for indexes in undefined.values():
            uses = [mentions[index] for index in indexes]
            sense, chance = self._best(uses[0].short_form, passage, [use.span for use in uses])
            if sense is None:
                continue
            for index, use in zip(indexes, uses, strict=True):
                long_form = long_form_for(sense, use.short_form)
                guessed[index] = _mention(use.short_form, use.span, long_form, "dictionary", None, chance)
        return guessed


def open_dictionaries(sources: DictionarySource | Iterable[DictionarySource]) -> Dictionaries:
    """One dictionary or several, each given by name, by path, as a mapping or already open."""
    if isinstance(sources, (str, os.PathLike, Dictionary, Mapping)):
        sources = [sources]
    return Dictionaries([source if isinstance(source, Dictionary) else Dictionary(source) for source in sources])
