"""The dictionary file: its layout, and reading it. docs/dictionaries.md describes the format."""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from hashlib import blake2b
from json.encoder import encode_basestring
from pathlib import Path
from typing import Any

from standsfor.core.databases import Database
from standsfor.dictionary import format_1
from standsfor.dictionary._phrases import count_of
from standsfor.dictionary.sense import Correction, Sense, Variant, sense_key
from standsfor.errors import InputError
from standsfor.text._spacing import collapsed
from standsfor.text.long_forms import long_form_key
from standsfor.text.short_forms import short_form_key

FORMAT_VERSION = 3
"""Formats 1 and 2 keep their evidence in rows, and their counts in `freq`. Format 1 also has no corrections, nor any
column after `profile`, and its keys know fewer irregular plurals."""

STARTER_FILE = Path(__file__).with_name("starter.sqlite")

APPLICATION_ID = 0x53746446  # "StdF"
SQLITE_HEADER = b"SQLite format 3\0"

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE about (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE senses (
    short_key TEXT, rank INTEGER, short_form TEXT, long_form TEXT, long_hash INTEGER,
    documents INTEGER, variants TEXT, examples TEXT, profile BLOB,
    reliability REAL, undefined INTEGER, example TEXT, pinned INTEGER, written INTEGER, usage BLOB,
    PRIMARY KEY (short_key, rank)
) WITHOUT ROWID;
CREATE TABLE freq (phrase_hash INTEGER PRIMARY KEY, count INTEGER);
"""
PHRASES = """
CREATE TABLE phrases (short_key TEXT, short_form TEXT, counts BLOB, PRIMARY KEY (short_key, short_form)) WITHOUT ROWID;
"""
"""Where mining puts its counts, a row for each short form. Other files have a row of `freq` for each phrase."""
CORRECTIONS = """
CREATE TABLE corrections (
    short_key TEXT, long_key TEXT, action TEXT, short_form TEXT, long_form TEXT, wording TEXT,
    PRIMARY KEY (short_key, long_key, action)
) WITHOUT ROWID;
"""
ARRAYS = "CREATE TABLE arrays (name TEXT PRIMARY KEY, value BLOB);"
"""Only the starter has this table."""
INSERT_SENSE = f"INSERT INTO senses VALUES ({', '.join('?' * 15)})"
LONG_FORM_INDEX = "CREATE INDEX IF NOT EXISTS senses_by_long_form ON senses (long_hash)"

_COLUMNS_1 = "short_form, long_form, documents, variants, examples, profile"
_COLUMNS = f"{_COLUMNS_1}, reliability, undefined, example, pinned, written, usage"
_CHECKED_ON_OPENING = 32_000_000  # bytes; reading all of a larger file would delay every lookup
_CACHED_SHORT_FORMS = 4096
_CACHED_TABLES = 64
_TERM_BYTES = 3
_NOT_THE_FILES_FAULT = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def fingerprint(text: str, size: int) -> int:
    """A signed number of `size` bytes that stands in for `text`, the same on every machine."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=size).digest(), "big", signed=True)


def definition_phrase(long_form: str, short_form: str) -> str:
    """The string whose occurrences are a pair's `freq`."""
    return " ".join(f"{long_form} ({short_form.strip()}".split())


def phrase_hash(long_form: str, short_form: str) -> int:
    """The key of a pair in the `freq` table."""
    return fingerprint(definition_phrase(long_form, short_form), 6) & (2**48 - 1)


def long_hash(long_key: str) -> int:
    """What the index of long forms holds. Several long forms can share one."""
    return fingerprint(long_key, 3)


def sense_row(short_key: str, rank: int, sense: Sense) -> tuple[Any, ...]:
    """`sense` as a row of the `senses` table. `sqlite3` looks for an adapter for each `bool` and `bytes`, slowly."""
    variants = _json(sense.variants) if len(sense.variants) > 1 else None
    head = (short_key, rank, sense.short_form, sense.long_form, long_hash(sense_key(sense.long_form)))
    trust = (sense.reliability, sense.undefined, sense.example, int(sense.pinned), int(sense.written))
    examples = f"[{','.join(map(encode_basestring, sense.examples))}]"  # ten times as fast as `_json`
    return (*head, sense.documents, variants, examples, bytearray(sense._profile), *trust, bytearray(sense._usage))


def is_sqlite(path: Path) -> bool:
    """Whether `path` starts as an SQLite file does."""
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


class Store:
    """A dictionary file, open for reading. Threads can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not is_sqlite(path):
            raise InputError(f"{path}: not a dictionary made by `standsfor mine`")
        try:
            self._database = Database(path)
        except sqlite3.Error as cause:
            advice = "open it once with the right to change it and its folder"
            raise InputError(f"{path}: a change to it is unfinished ({cause}); {advice}") from None
        self.senses = lru_cache(_CACHED_SHORT_FORMS)(self._senses)
        self._phrases = lru_cache(_CACHED_TABLES)(self._read_phrases)
        self.version = self._version()
        self._long_key = format_1.long_form_key if self.version == 1 else long_form_key
        self._select = f"SELECT {_COLUMNS_1 if self.version == 1 else _COLUMNS} FROM senses"
        if path != STARTER_FILE and path.stat().st_size <= _CHECKED_ON_OPENING:
            self.check_pages()
        self.about: dict[str, Any] = dict(self._query("SELECT name, value FROM about"))
        if not isinstance(self.about.get("documents"), int):
            raise self.damaged("its count of documents is missing")
        self._query(f"{self._select}, freq LIMIT 0")  # fails if a table is missing
        self._has_phrases = bool(self._query("PRAGMA table_info(phrases)"))

    def _version(self) -> int:
        if self._query("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise InputError(f"{self.path}: an SQLite file, but not a dictionary made by `standsfor mine`")
        ((version,),) = self._query("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise InputError(
                f"{self.path}: dictionary format version {version} is newer than this release reads "
                f"({FORMAT_VERSION}); upgrade standsfor"
            )
        return int(version)

    def close(self) -> None:
        self._database.close()

    def check_pages(self) -> None:
        """Read the whole file, and refuse it if its structure is broken."""
        ((verdict,),) = self._query("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise self.damaged(verdict.splitlines()[-1])

    def damaged(self, cause: object) -> InputError:
        """The error that refuses this file."""
        return InputError(f"{self.path}: the dictionary is damaged ({cause}); restore it, or mine into a new file")

    def _query(self, statement: str, parameters: Sequence[Any] = ()) -> list[Any]:
        try:
            return self._database.query(statement, parameters)
        except UnicodeEncodeError:
            return []  # no stored form has a lone surrogate
        except sqlite3.Error as cause:
            raise self.damaged(cause) from None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Blame this file for a fault that is found in its content."""
        try:
            yield
        except sqlite3.Error as cause:
            if getattr(cause, "sqlite_errorname", "").startswith(_NOT_THE_FILES_FAULT):
                raise
            raise self.damaged(cause) from None

    def rows(self, statement: str, batch: int = 1000) -> Iterator[Any]:
        """The rows of a long query, as they are needed."""
        try:
            yield from self._database.rows(statement, batch)
        except sqlite3.Error as cause:
            raise self.damaged(cause) from None

    def _sense(self, row: Sequence[Any]) -> Sense:
        short_form, long_form, documents, variants, examples, profile, *later = row
        try:
            spellings = tuple(Variant(*variant) for variant in json.loads(variants)) if variants else ()
            ids = tuple(json.loads(examples))
            if len(profile) % _TERM_BYTES or documents < (0 if later else 1):
                raise ValueError
            if later:
                later[3:5] = map(bool, later[3:5])
        except (ValueError, TypeError):
            raise self.damaged(f"the entry for {short_form!r} cannot be read") from None
        spellings = spellings or (Variant(short_form, long_form, documents),)
        return Sense(short_form, long_form, documents, spellings, ids, None, profile, *later)

    def _senses(self, short_key: str) -> tuple[Sense, ...]:
        return tuple(map(self._sense, self._query(f"{self._select} WHERE short_key = ? ORDER BY rank", [short_key])))

    def senses_spelled(self, long_form: str) -> list[Sense]:
        """The senses that `long_form` is a spelling of."""
        key = self._long_key(long_form)
        rows = self._query(f"{self._select} WHERE long_hash = ?", [long_hash(key)])
        return [sense for sense in map(self._sense, rows) if self._long_key(sense.long_form) == key]

    def array(self, name: str) -> bytes:
        for (value,) in self._query("SELECT value FROM arrays WHERE name = ?", [name]):
            return bytes(value)
        raise self.damaged(f"it lacks its {name}")

    def corrections(self) -> list[Correction]:
        query = "SELECT short_form, long_form, action, wording FROM corrections"
        return [] if self.version == 1 else list(map(Correction._make, self._query(query)))

    def _read_phrases(self, short_form: str) -> bytes:
        query = "SELECT CAST(counts AS BLOB) FROM phrases WHERE short_key = ? AND short_form = ?"
        return b"".join(counts or b"" for (counts,) in self._query(query, [short_form_key(short_form), short_form]))

    def freq(self, long_form: str, short_form: str) -> int:
        if self._has_phrases:
            return count_of(self._phrases(collapsed(short_form)), collapsed(long_form))
        rows = self._query("SELECT count FROM freq WHERE phrase_hash = ?", [phrase_hash(long_form, short_form)])
        return int(rows[0][0]) if rows else 0

    @cached_property
    def rarity(self) -> bytes:
        """One byte for each keyword: see `context.rarity`."""
        try:
            return zlib.decompress(self.about["rarity"])
        except (KeyError, TypeError, zlib.error):
            raise self.damaged("its keyword weights cannot be read") from None

    def __iter__(self) -> Iterator[Sense]:
        return map(self._sense, self.rows(f"{self._select} ORDER BY short_key, rank"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Store, (self.path.absolute(),)
