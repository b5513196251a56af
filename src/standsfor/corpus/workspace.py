"""The hidden folder in which a dictionary is built. The dictionary itself is touched only at the end."""

from __future__ import annotations

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from standsfor.core.atomic import real_path, replacing
from standsfor.core.databases import journal_of, release, sqlite_uri
from standsfor.errors import InputError

_CHECKPOINT, _LOCK = ".shard", ".lock"


class Workspace(NamedTuple):
    """It keeps each finished shard until the dictionary is written."""

    folder: Path
    output: Path

    @property
    def draft(self) -> Path:
        return self.folder / "draft"

    def save(self, key: str, mined: bytes) -> None:
        with (self.folder / f"{key}{_CHECKPOINT}").open("wb") as file:
            file.writelines([_checksum(mined), mined])

    def saved(self, key: str) -> bytes | None:
        """What an earlier run saved under `key`, unless it was stopped while saving."""
        try:
            with (self.folder / f"{key}{_CHECKPOINT}").open("rb") as file:
                checksum, mined = file.read(4), file.read()
        except FileNotFoundError:
            return None
        return mined if mined and checksum == _checksum(mined) else None

    def publish(self, file: Path | None = None) -> None:
        """Put the draft or another `file`, which must be closed, in the output's place."""
        release(self.output)
        journal_of(self.output).unlink(missing_ok=True)  # one that outlived its file would be applied to the new one
        with replacing(self.output) as scratch:
            (file or self.draft).replace(scratch)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


@contextmanager
def workspace_for(output: str | os.PathLike[str]) -> Iterator[Workspace]:
    """The workspace beside `output`, held against other runs. Only finished shards outlast a run that fails."""
    target = real_path(output)
    if not target.parent.is_dir():
        raise InputError(f"{output}: cannot write it, as its folder does not exist")
    if output == "-" or (target.exists() and not target.is_file()):
        raise InputError(f"{output}: a dictionary must be a regular file")
    folder = target.with_name(f".{target.name}.mining")
    try:
        with _locked(folder):
            kept = {_LOCK, _CHECKPOINT}
            try:
                yield Workspace(folder, target)
                kept = {_LOCK}
            finally:
                for file in folder.iterdir():
                    if file.suffix not in kept:
                        with suppress(OSError):  # it must not hide how the run ended
                            file.unlink()
    except (sqlite3.DatabaseError, OSError) as error:
        if getattr(error, "sqlite_errorname", None) == "SQLITE_BUSY":
            raise InputError(f"{output}: another run is writing this dictionary; wait for it to end") from None
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{output}: cannot write it ({cause}); it is unchanged, and a rerun resumes") from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Make the folder and hold it. It is removed afterwards if nothing is left in it.

    Each run holds a file of its own, and then tries the others, so of two runs at least one sees the other. One shared
    file would not do: Windows cannot delete it while it is held, and once it is not, another run may hold it.
    """
    own = folder / f"{os.urandom(8).hex()}{_LOCK}"
    try:
        folder.mkdir(exist_ok=True)
        with _holding(own):
            for other in set(folder.glob(f"*{_LOCK}")) - {own}:
                with _holding(other):
                    pass  # its run is dead
                with suppress(OSError):
                    other.unlink()
            own.stat()  # fails if another run took it for a dead one's before it was held
            yield
    finally:
        with suppress(OSError):
            own.unlink(missing_ok=True)
            folder.rmdir()


@contextmanager
def _holding(lock: Path) -> Iterator[None]:
    """SQLite's file lock works on every system, and ends with the process however that ends."""
    with closing(sqlite3.connect(sqlite_uri(lock), uri=True, timeout=0, isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield
