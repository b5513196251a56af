"""The chance of each sense of a short form in a text. What the chances leave of 1 is that none of them is meant."""

from __future__ import annotations

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from standsfor.dictionary._network import Network
from standsfor.dictionary.edges import GLOSSARY_SUPPORT
from standsfor.dictionary.passage import Passage, terms_of
from standsfor.dictionary.sense import Sense, sense_key
from standsfor.dictionary.store import Store
from standsfor.result import Span
from standsfor.text.short_forms import short_form_key, spelling_key
from standsfor.text.words import stop_words

if TYPE_CHECKING:
    from standsfor.dictionary.clues import Candidates
    from standsfor.dictionary.glossary_file import Glossary

WEIGHTS = Path(__file__).with_name("guesser.json")
MOST_SENSES = 300
"""Only this many of a short form's senses, the commonest, can be guessed."""

Choice = tuple[Sense | None, float, float]
"""The likeliest sense if it is likely enough to be guessed, its chance, and the chance of all senses together."""

_PREPARED_SHORT_FORMS = 2048
_MOSTLY_A_WORD = 1.0


@cache
def network(weights: Path = WEIGHTS) -> Network:
    return Network(json.loads(weights.read_text("utf-8")))


class Guesser(ABC):
    """All that depends on a dictionary's kind."""

    threshold = 0.8
    """The least chance at which a guess is made."""

    def __init__(self, entries: Store | Glossary) -> None:
        self._entries = entries

    @abstractmethod
    def chances(
        self, senses: Sequence[Sense], short_form: str, passage: Passage, places: Sequence[Span]
    ) -> list[float]:
        """One for each of `senses`, of which there is at least one."""

    @abstractmethod
    def vouches_for(self, token: str) -> bool:
        """Whether `token`, which may be a plain or a shouted word, is an acronym nearly wherever it is found."""

    def choice(self, short_form: str, passage: Passage, places: Sequence[Span]) -> Choice:
        senses = self._senses(short_form)
        chances = self.chances(senses, short_form, passage, places) if senses else [0.0]
        chance = max(chances)
        return senses[chances.index(chance)] if chance >= self.threshold else None, chance, sum(chances)

    def support(self, short_form: str) -> dict[str, int]:
        """How many documents define each sense, by its key."""
        support: dict[str, int] = {}
        for long_form, documents in self._wordings(short_form):  # in the starter and in format 1, two can share a key
            key = sense_key(long_form)
            support[key] = support.get(key, 0) + documents
        return support

    def freq(self, long_form: str, short_form: str) -> int:
        return self._entries.freq(long_form, short_form)

    def _wordings(self, short_form: str) -> Iterable[tuple[str, int]]:
        """A glossary's entry is as good as many documents."""
        return [(sense.long_form, sense.documents or GLOSSARY_SUPPORT) for sense in self._senses(short_form)]

    def _senses(self, short_form: str) -> Sequence[Sense]:
        return self._entries.senses(short_form_key(short_form))


class MinedGuesser(Guesser):
    """Weighs a mined dictionary's counts and profiles."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self.candidates = lru_cache(_PREPARED_SHORT_FORMS)(self._candidates)

    def _candidates(self, short_key: str) -> Candidates:
        from standsfor.dictionary.clues import Candidates  # needs NumPy

        senses = self._store.senses(short_key)[:MOST_SENSES]
        return Candidates(senses, self._store.rarity, self._store.about.get("defining_documents", 0))

    def chances(
        self, senses: Sequence[Sense], short_form: str, passage: Passage, places: Sequence[Span]
    ) -> list[float]:
        if pinned := [sense for sense in senses if sense.pinned]:  # they come first, and are a glossary of their own
            chances = GlossaryGuesser(self._store).chances(pinned, short_form, passage, places)
        else:
            _, table = self.candidates(short_form_key(short_form)).table(short_form, passage, places)
            found = network().chances(table.tobytes())
            chances = [chance * sense.reliability for chance, sense in zip(found, senses, strict=False)]
        return chances + [0.0] * (len(senses) - len(chances))

    def vouches_for(self, token: str) -> bool:
        senses = self._senses(token)
        if not senses or senses[0].pinned:
            return _has_spelling((sense for sense in senses if sense.pinned), token)
        spelling = spelling_key(token)
        documents = sum(v.documents for s in senses for v in s.variants if spelling_key(v.short_form) == spelling)
        if not token.isalpha() or not (token.isupper() or token[1:].islower()):
            return documents > 0
        if not token.isupper() or token.lower() in stop_words() or documents < 2:
            return False
        return self.candidates(short_form_key(token)).use_as_a_word < _MOSTLY_A_WORD


class GlossaryGuesser(Guesser):
    """A glossary has no counts, and its owner vouches for it: a lone sense is believed, and rivals need the text."""

    _TRUST, _WORDS_PRESENT, _SPELLED_OUT, _SAME_CASE = 2.5, 4.0, 3.0, 3.0

    def chances(
        self, senses: Sequence[Sense], short_form: str, passage: Passage, places: Sequence[Span]
    ) -> list[float]:
        same_case = [_has_spelling([sense], short_form) for sense in senses]
        odds = [
            math.exp(
                self._TRUST + self._evidence(sense, short_form, passage) + self._SAME_CASE * (same - any(same_case))
            )
            for sense, same in zip(senses, same_case, strict=True)
        ]
        total = 1 + sum(odds)
        return [each / total for each in odds]

    def _evidence(self, sense: Sense, short_form: str, passage: Passage) -> float:
        words = terms_of(sense.long_form) - terms_of(short_form)
        present = len(words & passage.terms) / max(len(words), 1)
        is_spelled = present > 0 and passage.spells(sense_key(sense.long_form))
        return self._WORDS_PRESENT * present + self._SPELLED_OUT * is_spelled

    def vouches_for(self, token: str) -> bool:
        return _has_spelling(self._senses(token), token)


def _has_spelling(senses: Iterable[Sense], token: str) -> bool:
    """Whether one of them has `token` in this very case."""
    return any(spelling_key(v.short_form) == spelling_key(token) for sense in senses for v in sense.variants)
