"""Builds the senses and counts of some short forms from their evidence. It needs no file, so any worker can do it."""

from __future__ import annotations

import sqlite3
import struct
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from standsfor.corpus._records import BRACKETS, SHELF_LETTERS, texts_in
from standsfor.corpus._senses import sense_of, spellings_in
from standsfor.corpus.records import LAST_CHARACTER, Filed, Use, Uses
from standsfor.corpus.senses import Corrected, Filters, by_short_key, uses_by_sense
from standsfor.dictionary import _phrases, store
from standsfor.dictionary.edges import NEARBY_WORDS
from standsfor.dictionary.sense import Correction, Sense, Variant, sense_key

_ENTRY = struct.Struct("<QI")

Table = tuple[str, str, bytearray]
"""A row of `phrases`."""


@dataclass
class Task:
    """Runs of records for each of some shelves, with all else that bears on their short forms, or on `only` some."""

    shelves: list[list[bytes]] = field(default_factory=list)
    brackets: list[Filed] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    only: set[str] | None = None


@dataclass(frozen=True)
class SenseBuilder:
    """It returns an SQLite database as bytes, with rows for `senses` and `phrases`."""

    filters: Filters
    rarities: bytes
    slim: bool

    def __call__(self, task: Task) -> bytes:
        corrected = by_short_key(task.corrections)
        senses: dict[str, list[Sense]] = {}
        tables: list[Table] = []
        for runs in task.shelves:
            found = Uses((runs.pop() for _ in range(len(runs))), task.only)
            for key, definitions in found.definitions.items():
                undefined = found.undefined[key]
                groups = uses_by_sense(definitions, self.filters, corrected.get(key), undefined)
                senses[key] = [sense_of(uses, undefined, found.keywords, self.rarities, self.slim) for uses in groups]
                tables += self._tables(key, groups)
        for key, said in corrected.items():
            senses[key] = _with_pins(senses.get(key, []), said)
        count_phrases(tables, task.brackets)
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(store.SCHEMA + store.PHRASES)
            rows = (store.sense_row(key, *ranked) for key in sorted(senses) for ranked in enumerate(senses[key]))
            database.executemany(store.INSERT_SENSE, rows)
            database.executemany("INSERT INTO phrases VALUES (?, ?, ?)", _counted(tables) if self.slim else tables)
            database.commit()
            return database.serialize()

    def _tables(self, key: str, groups: list[list[Use]]) -> list[Table]:
        reach = 1 if self.slim else NEARBY_WORDS
        return [(key, short_form, _phrases.table_of(each, reach)) for short_form, each in spellings_in(groups).items()]


def _with_pins(senses: list[Sense], corrected: Corrected) -> list[Sense]:
    """Pinned senses come first, whether or not any document defines them."""
    others = {sense_key(sense.long_form): sense for sense in senses}
    pinned = []
    for key, pin in corrected.pinned.items():
        forms = pin.short_form, corrected.worded(pin.long_form)
        sense = others.pop(key, None) or Sense(*forms, 0, (Variant(*forms, 0),))
        pinned.append(replace(sense, pinned=True, reliability=1.0))
    return [*pinned, *others.values()]


def count_phrases(tables: Iterable[Table], brackets: Iterable[Filed]) -> None:
    """Add how often each phrase stands right before one of `brackets` that starts with its short form."""
    by_shelf = defaultdict(list)
    for table in tables:
        by_shelf[BRACKETS + table[0][:SHELF_LETTERS]].append(table)
    for shelf, records in brackets:
        if wanted := [table for end in range(len(shelf)) for table in by_shelf.get(shelf[: end + 1], ())]:
            found = sorted(texts_in(records))
            for _, short_form, counts in wanted:
                start, end = bisect_left(found, short_form), bisect_left(found, short_form + LAST_CHARACTER)
                if start < end:
                    _phrases.count(counts, found[start:end])


def _counted(tables: list[Table]) -> Iterator[tuple[Any, ...]]:
    """Less the phrases that were never seen, which matter only to a dictionary that can grow."""
    for key, short_form, counts in tables:
        if seen := b"".join(_ENTRY.pack(*entry) for entry in _ENTRY.iter_unpack(counts) if entry[1]):
            yield key, short_form, seen
