"""A dictionary in the making: it gathers evidence, each document once, and has its senses built."""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from standsfor.core.databases import read_only, sqlite_uri
from standsfor.core.progress import Progress
from standsfor.corpus import records
from standsfor.corpus._bundles import bundle, unbundled
from standsfor.corpus._records import BRACKETS, SHELF_LETTERS, USES, apart, shelf_of, texts_in
from standsfor.corpus.addition import SLIMMING, Addition
from standsfor.corpus.building import SenseBuilder, Task, count_phrases
from standsfor.corpus.engines import Run
from standsfor.corpus.evidence import Evidence
from standsfor.corpus.records import LAST_CHARACTER, Filed, Uses
from standsfor.corpus.senses import Filters
from standsfor.dictionary import context, store
from standsfor.dictionary._bags import count_terms
from standsfor.dictionary.sense import Correction
from standsfor.dictionary.store import Store
from standsfor.text.long_forms import long_form_key
from standsfor.text.short_forms import short_form_key

_WAITING_BYTES = 32_000_000
_TASK_BYTES = 1_000_000
_AT_ONCE = 5000
_LARGE = 1000  # documents
_GROWTH = 1.1  # past which the rarity of words has changed enough to weigh every profile again
_SHELVES_STARTING = """
SELECT shelf, records FROM json_each(?) CROSS JOIN {}.evidence ON shelf BETWEEN value AND value || ?
"""
_STARTING = "short_key IN (?, ?) OR short_key BETWEEN ? AND ?"
# No journal, since a broken draft is simply made again.
_PRAGMAS = """
PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE;
PRAGMA secure_delete = OFF; PRAGMA cache_size = -32000;
"""


class Draft:
    """The file at `path`. It holds all that an `earlier` dictionary does or, if that is large, only what is new."""

    def __init__(self, path: Path, earlier: Store | None = None) -> None:
        is_current = earlier and earlier.version == store.FORMAT_VERSION
        self._base = earlier if earlier and is_current and earlier.about["documents"] >= _LARGE else None
        path.unlink(missing_ok=True)
        self._database = sqlite3.connect(sqlite_uri(path), uri=True, isolation_level=None)
        self._execute = self._database.execute
        self._waiting: list[bytes] = []
        self._waiting_bytes = self.documents = self._defining = 0
        self._schemas = ["base", "main"] if self._base else ["main"]
        self._frequencies = bytearray(4 * context.TERMS)
        try:
            self._start(earlier)
        except BaseException:
            self.close()
            raise

    def _start(self, earlier: Store | None) -> None:
        schema = store.SCHEMA + store.PHRASES + store.CORRECTIONS + records.SCHEMA
        self._database.executescript(f"{_PRAGMAS} {schema} ATTACH ':memory:' AS built")
        if base := self._base:
            self._execute("ATTACH ? AS base", [read_only(base.path)])
        self._execute("BEGIN")
        if base:
            try:
                self.documents, self._defining = base.about["documents"], int(base.about["defining_documents"])
                memoryview(self._frequencies)[:] = zlib.decompress(base.about["frequencies"])
            except (KeyError, TypeError, ValueError, zlib.error):
                raise base.damaged("its keyword counts cannot be read") from None
        elif earlier:
            self.absorb(earlier)

    def close(self) -> None:
        self._database.close()

    def add(self, evidence: Evidence) -> None:
        """Add a shard's evidence, less the documents that are already here."""
        if repeated := self._note(evidence.digests):
            self._add_others(unbundled(evidence.records), repeated)
            return
        count_terms(self._frequencies, evidence.keywords)
        self._defining += evidence.defining
        self._wait(evidence.records)

    def absorb(self, dictionary: Store) -> None:
        """Add a dictionary's evidence in the same way, and its corrections."""
        dictionary.check_pages()
        repeated: set[int] = set()
        with dictionary.reading():
            digests = (digest for (digest,) in dictionary.rows("SELECT digest FROM documents"))
            while batch := list(islice(digests, _AT_ONCE)):
                repeated |= self._note(batch)
            self._add_others(chain(records.stored(dictionary, USES), records.stored(dictionary, BRACKETS)), repeated)
        self.correct(dictionary.corrections())

    def _add_others(self, runs: Iterable[Filed], repeated: set[int]) -> None:
        for shelf, run in runs:
            kept = []
            for digest, record, keywords in apart(run):
                if digest not in repeated:
                    kept.append(record)
                    if keywords is not None:
                        count_terms(self._frequencies, keywords)
                        self._defining += 1
            if kept:
                self._wait(bundle({shelf: kept}))

    def _note(self, digests: list[int]) -> set[int]:
        """Count some distinct documents, and return those that were here before."""
        is_known = " OR ".join(f"value IN {schema}.documents" for schema in self._schemas)
        listed = [json.dumps(digests)]
        known = self._execute(f"SELECT value FROM json_each(?) WHERE {is_known}", listed).fetchall()
        self._execute("INSERT OR IGNORE INTO documents SELECT value FROM json_each(?)", listed)
        self.documents += len(digests) - len(known)
        return {digest for (digest,) in known}

    def _wait(self, bundled: bytes) -> None:
        self._waiting.append(bundled)
        self._waiting_bytes += len(bundled)
        if self._waiting_bytes >= _WAITING_BYTES:
            self._write_waiting()

    def _write_waiting(self) -> None:
        """A row for each shelf."""
        rows = unbundled(*self._waiting)
        if self.documents < _LARGE:
            rows = ((shelf, _in_order(run)) for shelf, run in rows)
        self._database.executemany("INSERT INTO evidence VALUES (?, ?)", rows)
        self._waiting, self._waiting_bytes = [], 0

    def correct(self, corrections: Iterable[Correction]) -> None:
        """Keep a person's corrections. Each replaces an earlier one of its kind, and `drop` and `keep` replace all."""
        for short_form, long_form, action, wording in corrections:
            sense = short_form_key(short_form), long_form_key(long_form)
            self._execute(
                "DELETE FROM corrections WHERE short_key = ? AND long_key = ? AND (? OR action IN ('drop', ?))",
                [*sense, action in ("drop", "keep"), action],
            )
            if action != "keep":
                row = [*sense, action, short_form, long_form, wording]
                self._execute("INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?)", row)

    def finish(self, filters: Filters, slim: bool, run: Run, progress: Progress) -> Addition | None:
        """Build the senses: all, or after a small addition only those of the short forms that it has.

        The result says how to join the draft to the earlier dictionary, unless the draft is whole.
        """
        progress.label = "Building senses"
        self._write_waiting()
        base = self._base
        weighed = base.about.get("weighed_documents", 0) if base and Filters.of(base) == filters and not slim else 0
        if base and self.documents <= weighed * _GROWTH:
            only = self._touched()
            query = "SELECT count(*) FROM base.senses WHERE short_key IN (SELECT value FROM json_each(?))"
            senses = base.about["senses"] - self._execute(query, [json.dumps(list(only))]).fetchone()[0]
        else:
            only, weighed, senses = None, self.documents, 0
        self._execute("COMMIT")
        self._execute("PRAGMA cache_size = -4000")  # From here on, most pages are used once.
        rarities = context.rarity(memoryview(self._frequencies).cast("I"), self._defining)
        builder = SenseBuilder(filters, rarities, slim)
        for built in run(partial(builder, task) for task in self._tasks(only, progress)):
            self._database.deserialize(built, name="built")
            senses += self._execute("INSERT INTO main.senses SELECT * FROM built.senses").rowcount
            self._execute("INSERT INTO main.phrases SELECT * FROM built.phrases")
        self._execute(store.LONG_FORM_INDEX)
        about: dict[str, Any] = {"documents": self.documents, "defining_documents": self._defining, "senses": senses}
        about |= {**filters._asdict(), "slim": slim, "rarity": zlib.compress(rarities)}
        if not slim:
            about |= {"weighed_documents": weighed, "frequencies": zlib.compress(self._frequencies, 1)}
        self._database.executemany("INSERT INTO main.about VALUES (?, ?)", about.items())
        if slim and not base:
            self._database.executescript(SLIMMING)
        return Addition(only, slim, base.about) if base else None

    def _touched(self) -> set[str]:
        """The short keys with new uses. The others only need the new brackets counted."""
        touched: set[str] = set()
        for (run,) in self._execute("SELECT records FROM main.evidence WHERE shelf >= ?", [USES]):
            found = Uses([run])
            touched.update(found.definitions, found.undefined)
        counted: dict[tuple[str, str], bytearray] = {}
        for shelf, run in self._execute("SELECT * FROM main.evidence WHERE shelf < ?", [USES]):
            last = shelf[1:] + LAST_CHARACTER * (len(shelf) > SHELF_LETTERS)
            keys = [shelf[1:2], shelf[1:3], shelf[1:]]
            names = self._execute(f"SELECT short_key, short_form FROM base.phrases WHERE {_STARTING}", [*keys, last])
            texts = texts_in(run)
            for name in names.fetchall():
                if name[0] not in touched and any(text.startswith(name[1]) for text in texts):
                    if name not in counted:
                        query = "SELECT counts FROM base.phrases WHERE short_key = ? AND short_form = ?"
                        counted[name] = bytearray(self._execute(query, name).fetchone()[0])
                    count_phrases([(name[0], name[1], counted[name])], [(shelf, run)])
        rows = ((*name, counts) for name, counts in counted.items())
        self._database.executemany("INSERT INTO main.phrases VALUES (?, ?, ?)", rows)
        return touched

    def _rows(self, query: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """From the earlier dictionary, and then from the draft."""
        return [row for schema in self._schemas for row in self._execute(query.format(schema), parameters)]

    def _tasks(self, only: set[str] | None, progress: Progress) -> Iterator[Task]:
        corrections = defaultdict(list)
        for key, *said in self._rows(f"SELECT short_key, {', '.join(Correction._fields)} FROM {{}}.corrections"):
            if only is None or key in only:
                corrections[shelf_of(key)].append(Correction(*said))
        if only is None:
            listed = self._rows("SELECT DISTINCT shelf FROM {}.evidence WHERE shelf >= ?", [USES])
            shelves = sorted({*(shelf for (shelf,) in listed), *corrections})
        else:
            shelves = sorted(set(map(shelf_of, only)))
        step = max(0, (progress.total or 0) - progress.done) / max(len(shelves), 1)
        task, starts, size = Task(only=only), [], 0
        for shelf in shelves:
            runs = [run for (run,) in self._rows("SELECT records FROM {}.evidence WHERE shelf = ?", [shelf])]
            task.shelves.append(runs)
            task.corrections += corrections.get(shelf, ())
            starts.append(BRACKETS + shelf[1:])
            size += sum(map(len, runs))
            progress.done += step
            if size >= _TASK_BYTES or shelf == shelves[-1]:
                task.brackets += self._rows(_SHELVES_STARTING, [json.dumps(_shortest(starts)), LAST_CHARACTER])
                yield task
                task, starts, size = Task(only=only), [], 0


def _in_order(run: bytes) -> bytes:
    """So that the order of mining leaves no trace in a small dictionary."""
    return b"".join([record for _, record, _ in sorted(apart(run), key=itemgetter(1))])


def _shortest(names: list[str]) -> list[str]:
    """Sorted `names`, less those that start with another."""
    kept = names[:1]
    for name in names:
        if not name.startswith(kept[-1]):
            kept.append(name)
    return kept
