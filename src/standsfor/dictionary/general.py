"""The starter's guesser. It knows how often each sense is used, and in what company."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from standsfor.dictionary._rivals import Rivals, clue_names
from standsfor.dictionary._topics import Space, Topic
from standsfor.dictionary.guesser import Choice, Guesser, network
from standsfor.dictionary.passage import Passage
from standsfor.dictionary.sense import Sense, Variant
from standsfor.dictionary.store import Store, definition_phrase
from standsfor.dictionary.usage import Usage, mark, vocabulary
from standsfor.result import Span, form
from standsfor.text.short_forms import is_plural, short_form_key, spelling_key
from standsfor.text.words import stop_words

WEIGHTS = Path(__file__).with_name("general.json")
CLUES = [*Usage._fields, *clue_names()]

_REMEMBERED = 1 << 15
_CACHED_KILOBYTES = 25_000  # the whole file, since lookups land all over it
_MOSTLY_A_WORD = 2.5


class _Form(NamedTuple):
    """One way to write a short form."""

    key: str
    spelling: str
    mark: int
    is_plural: bool
    rivals: Rivals


class GeneralGuesser(Guesser):
    """Weighs the starter's senses, and the phrases of the text itself that spell the short form."""

    threshold = 0.7  # its chances are fitted to texts of many fields, so they need less of a margin

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        store._query(f"PRAGMA cache_size = -{_CACHED_KILOBYTES}")
        self._form = lru_cache(_REMEMBERED)(self._read_form)
        self._rivals = lru_cache(_REMEMBERED)(self._read_rivals)
        self._sense = lru_cache(_REMEMBERED)(self._read_sense)

    @cached_property
    def space(self) -> Space:
        store = self._store
        try:
            return Space(vocabulary(store.array("stems")), store.rarity, store.array("directions"))
        except ValueError as cause:
            raise store.damaged(cause) from None

    def _read_form(self, short_form: str) -> _Form:
        key, spelling = short_form_key(short_form), spelling_key(short_form)
        return _Form(key, spelling, mark(spelling), is_plural(short_form), self._rivals(key))

    def _read_rivals(self, short_key: str) -> Rivals:
        """Most senses are never chosen, so none is made a `Sense` here."""
        rows = self._store._query("SELECT usage, profile FROM senses WHERE short_key = ? ORDER BY rank", [short_key])
        try:
            return Rivals(self.space, short_key, [row[0] for row in rows], [row[1] for row in rows])
        except (TypeError, ValueError) as cause:
            raise self._store.damaged(cause) from None

    def _read_sense(self, short_key: str, rank: int) -> Sense:
        (row,) = self._store._query(f"{self._store._select} WHERE short_key = ? AND rank = ?", [short_key, rank])
        return self._store._sense(row)

    def table(self, short_form: str, passage: Passage, places: Sequence[Span]) -> tuple[bytes, list[str]]:
        """A row of `CLUES` for each stored sense and then for each phrase, and those phrases."""
        _, spelling, its_mark, plural, rivals = self._form(short_form)
        if not rivals.count and not spelling.isalpha():
            return b"", []
        is_coined = bool(places) and (passage.is_coined_after(places[0]) or passage.is_coined_before(places[0]))
        topic = passage.prepared(Topic, self.space)
        table, spans = rivals.table(topic, spelling, its_mark, places, plural, is_coined)
        return table, [form(passage.text, span) for span in spans] if spans else []

    def chances(
        self, senses: Sequence[Sense], short_form: str, passage: Passage, places: Sequence[Span]
    ) -> list[float]:
        return network(WEIGHTS).chances(self.table(short_form, passage, places)[0])[: len(senses)]

    def choice(self, short_form: str, passage: Passage, places: Sequence[Span]) -> Choice:
        table, phrases = self.table(short_form, passage, places)
        if not table:
            return None, 0.0, 0.0
        chances = network(WEIGHTS).chances(table)
        if (chance := max(chances)) < self.threshold:
            return None, chance, sum(chances)
        if (rank := chances.index(chance)) < len(chances) - len(phrases):
            return self._sense(self._form(short_form).key, rank), chance, sum(chances)
        own = Variant(spelling_key(short_form), phrases[rank - len(chances)], 0)
        return Sense(*own, (own,)), chance, sum(chances)

    def freq(self, long_form: str, short_form: str) -> int:
        """The starter counts only documents."""
        phrase, variants = definition_phrase(long_form, short_form), (s.variants for s in self._senses(short_form))
        return sum(v.documents for each in variants for v in each if definition_phrase(v[1], v[0]) == phrase)

    def _wordings(self, short_form: str) -> list[tuple[str, int]]:
        """The wordings of the senses that several documents define, with their counts. A lone one is often miscut."""
        query = "SELECT long_form, documents, variants FROM senses WHERE short_key = ? AND (documents > 1 OR written)"
        wordings = []
        try:
            for long_form, documents, variants in self._store._query(query, [short_form_key(short_form)]):
                wordings += [each[1:] for each in json.loads(variants)] if variants else [(long_form, documents)]
            return [(long_form, documents or 1) for long_form, documents in wordings]
        except (TypeError, ValueError) as cause:
            raise self._store.damaged(cause) from None

    def vouches_for(self, token: str) -> bool:
        is_word = token.isalpha() and (token.isupper() or token[1:].islower())
        if is_word and (not token.isupper() or token.lower() in stop_words()):
            return False
        known = self._form(token)
        return known.rivals.documents(known.mark) > 1 and (not is_word or known.rivals.use_as_a_word < _MOSTLY_A_WORD)
