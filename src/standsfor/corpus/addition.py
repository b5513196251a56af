"""Joins a draft that holds only what is new to the dictionary that it adds to."""

from __future__ import annotations

import json
import shutil
import sqlite3
from contextlib import closing
from typing import Any, NamedTuple

from standsfor.core.databases import in_place, read_only, sqlite_uri
from standsfor.corpus.workspace import Workspace
from standsfor.errors import InputError

SLIMMING = "DROP TABLE main.evidence; DROP TABLE main.documents; PRAGMA page_size = 16384; VACUUM"

_QUICKLY_COPIED = 32_000_000  # bytes


class Addition(NamedTuple):
    """The draft has the senses of the short keys that were `rebuilt`, or of all if that is None.

    `base` is the `about` of the dictionary that it was built upon.
    """

    rebuilt: set[str] | None
    slim: bool
    base: dict[str, Any]

    def publish(self, workspace: Workspace) -> None:
        """In one transaction on the dictionary itself where that saves much and disturbs nobody, or else on a copy."""
        if self.rebuilt is not None and workspace.output.stat().st_size > _QUICKLY_COPIED:
            with in_place(workspace.output) as database:
                if database:
                    self._join(database, workspace)
                    return
        shutil.copyfile(workspace.output, copy := workspace.folder / "copy")
        with closing(sqlite3.connect(sqlite_uri(copy), uri=True, isolation_level=None)) as database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
            self._join(database, workspace)
            if self.slim:
                database.executescript(f"DETACH draft; {SLIMMING}")
        workspace.publish(copy)

    def _join(self, database: sqlite3.Connection, workspace: Workspace) -> None:
        if dict(database.execute("SELECT name, value FROM about")) != self.base:
            raise InputError(f"{workspace.output}: it was replaced during this run; a rerun adds to the new file")
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("PRAGMA cache_size = -32000")
        database.execute("ATTACH ? AS draft", [read_only(workspace.draft)])
        for table in ("senses", "phrases"):
            if self.rebuilt is None:
                database.execute(f"DELETE FROM main.{table}")
            else:
                where = "short_key IN (SELECT value FROM json_each(?))"
                database.execute(f"DELETE FROM main.{table} WHERE {where}", [json.dumps(list(self.rebuilt))])
        database.execute("DELETE FROM main.about")
        for table in ("about", "senses", "phrases", "documents", "evidence"):
            database.execute(f"REPLACE INTO main.{table} SELECT * FROM draft.{table}")
        database.execute("COMMIT")
