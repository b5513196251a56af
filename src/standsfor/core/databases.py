"""Opening SQLite files so that a reader never sees a change, in ways that Windows allows too.

A file is replaced whole, or changed in place while nobody reads it. To show that they do, readers hold a shared
`flock`. SQLite's own lock would not do, since a process loses it by closing any other handle of the file.
"""

from __future__ import annotations

import gc
import os
import sqlite3
import sys
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, BinaryIO
from urllib.parse import quote

from standsfor.core.atomic import real_path

_OPEN: set[weakref.ref[Database]] = set()


def sqlite_uri(path: PurePath) -> str:
    """The URI of an absolute path. `as_uri` would make a network path's server the host, which SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def read_only(path: Path) -> str:
    """The URI that opens `path` without locks, for a file that a `Database` keeps from being changed."""
    return f"{sqlite_uri(path.absolute())}?mode=ro&immutable=1"


def journal_of(path: Path) -> Path:
    """It holds the old pages during a change in place, and after one that was killed."""
    return Path(f"{real_path(path)}-journal")


def _lock(file: BinaryIO, *, alone: bool) -> bool:
    """A reader waits for the lock, and a writer does not. Beyond Linux, it would block SQLite's locks as well."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
            return True
    return False


@contextmanager
def _unchanging(path: Path) -> Iterator[sqlite3.Connection]:
    while True:
        with path.open("rb") as file:
            _lock(file, alone=False)
            if journal_of(path).exists():  # An ordinary connection undoes what a killed run left half done.
                with closing(sqlite3.connect(f"{sqlite_uri(path.absolute())}?mode=rw", uri=True)) as ordinary:
                    ordinary.execute("PRAGMA user_version")
            with closing(sqlite3.connect(read_only(path), uri=True, check_same_thread=False)) as connection:
                if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # unless it was replaced just now
                    yield connection
                    return


@contextmanager
def in_place(path: Path) -> Iterator[sqlite3.Connection | None]:
    """A connection with a transaction open, for the caller to commit; None if the file has to be replaced instead."""
    if any(_readers(path)):
        gc.collect()
    with ExitStack() as stack:
        connection = None
        with suppress(OSError, sqlite3.OperationalError):
            file = stack.enter_context(path.open("r+b"))
            if os.fstat(file.fileno()).st_nlink == 1 and _lock(file, alone=True):  # Another link may be a backup.
                opened = sqlite3.connect(sqlite_uri(path), uri=True, timeout=0, isolation_level=None)
                stack.enter_context(closing(opened)).execute("BEGIN EXCLUSIVE")
                connection = opened
        yield connection


class Database:
    """A file that is open for reading, and shows the same rows after it is replaced. Threads can share it."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._cursors: weakref.WeakSet[sqlite3.Cursor] = weakref.WeakSet()
        self._use(_unchanging(path))
        self._file: os.stat_result | None = path.stat()
        _OPEN.add(weakref.ref(self, _OPEN.discard))

    def _use(self, opening: AbstractContextManager[sqlite3.Connection]) -> None:
        self._connection = (held := ExitStack()).enter_context(opening)
        self._close = weakref.finalize(self, held.close)

    def close(self) -> None:
        self._file = None
        self._close()

    def query(self, statement: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._lock:
            return self._connection.execute(statement, parameters).fetchall()

    def rows(self, statement: str, batch: int) -> Iterator[Any]:
        """The rows of a long query, as they are needed."""
        with self._lock:
            self._cursors.add(cursor := self._connection.execute(statement))
        while True:
            with self._lock:
                rows = cursor.fetchmany(batch)
            if not rows:
                return
            yield from rows

    def _move_to_copy(self) -> None:
        with self._lock, suppress(sqlite3.Error):  # With no room for a copy, it keeps the file.
            if not self._cursors:
                copy = sqlite3.connect("", check_same_thread=False)  # on disk once it is large, and gone when closed
                self._connection.backup(copy)
                self.close()
                self._use(closing(copy))


def release(path: Path) -> None:
    """Have this process's readers of `path` go on with a copy, since Windows cannot replace an open file."""
    if any(_readers(path)):
        gc.collect()  # Those that nobody holds need none.
        for database in _readers(path):
            database._move_to_copy()


def _readers(path: Path) -> Iterator[Database]:
    with suppress(FileNotFoundError):
        file = path.stat()
        for reference in list(_OPEN):
            if (database := reference()) and database._file and os.path.samestat(database._file, file):
                yield database
