"""Cuts inputs into shards that a worker can take on its own: small files whole, a large file's records in batches."""

from __future__ import annotations

import io
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from standsfor.corpus.engines import ordered_map
from standsfor.document import Document
from standsfor.errors import InputError, InputWarning
from standsfor.readers import read, read_file
from standsfor.readers.folders import files_in, warn_of_skipped
from standsfor.readers.formats import format_by_name
from standsfor.readers.source import Options

Output = TypeVar("Output")
CorpusItem = str | os.PathLike[str] | Document
OnError = Callable[[InputError], object]

SHARD_BYTES = 2_000_000
_SHARD_FILES = 32
_LARGEST_WHOLE_FILE = 64_000_000
_SHARDS_WANTED = 64
_ONE_DOCUMENT = ("text", "markdown", "html", "pdf", "docx")


class Progress(Protocol):
    """Where a run counts its work: `done` of `total`, in any one unit."""

    label: str
    total: float | None
    done: float
    documents: int


@dataclass
class Unwatched:
    """Progress that nobody looks at."""

    label: str = ""
    total: float | None = None
    done: float = 0
    documents: int = 0


class Problem(NamedTuple):
    """An error or a warning that a worker met, on its way to the caller."""

    is_error: bool
    message: str


class File(NamedTuple):
    """A file that a worker reads. Its bytes travel with it, but for LaTeX, which opens the files that it includes."""

    name: str
    root: Path | None
    data: bytes | None = None


@dataclass
class Shard:
    """Files still to read, or documents already read. `size` is the share of the input's bytes that they stand for."""

    items: list[File | Document] = field(default_factory=list)
    size: int = 0


class Inputs:
    """The files and documents of one run. `portable` shards need no file system, so other machines can take them."""

    def __init__(
        self,
        sources: Iterable[CorpusItem],
        reading: Mapping[str, Any] | None = None,
        on_error: OnError | None = None,
        *,
        portable: bool = False,
    ) -> None:
        reading = dict(reading or {})
        read(io.BytesIO(), **reading)  # refuses bad settings now, not once in each worker
        fields = reading.get("text_fields") or ()
        fields = (fields,) if isinstance(fields, str) else tuple(fields)
        self.reader = ShardReader(reading.get("input_format"), reading.get("encoding"), fields, reading.get("id_field"))
        self._options = self.reader.options(on_error)
        self._portable = portable
        self._items: Iterable[File | Document] = self._files(sources)
        self.size: int | None = None
        if isinstance(sources, Sequence):
            self._items = list(self._items)
            self.size = sum(map(_size, self._items)) or None

    @property
    def files(self) -> Iterable[File | Document]:
        """What there is to read, with folders opened."""
        return self._items

    def _files(self, sources: Iterable[CorpusItem]) -> Iterator[File | Document]:
        for source in sources:
            if isinstance(source, Document):
                yield source
            elif source not in ("", "-") and os.path.isdir(source):  # noqa: PTH112
                skipped: Counter[str] = Counter()
                files = files_in(Path(source), self.reader.input_format, self._options, skipped)
                warn_of_skipped(Path(source), skipped)
                yield from (File(str(file), Path(source)) for file in files)
            else:
                yield File(os.fspath(source), None)

    def shards(self) -> Iterator[Shard]:
        """The shards in input order. The same input always gives the same ones, however many workers there are."""
        shard, weight = Shard(), 0
        for item, size in self._pieces():
            shard.items.append(item)
            shard.size += size
            weight += len(item.text) + 100 if isinstance(item, Document) else max(size, SHARD_BYTES // _SHARD_FILES)
            if weight >= SHARD_BYTES:
                yield shard
                shard, weight = Shard(), 0
        if shard.items:
            yield shard

    def _pieces(self) -> Iterator[tuple[File | Document, int]]:
        # Among many large files, each can go whole, which spreads the parsing too.
        largest_whole = max(SHARD_BYTES // 4, min(_LARGEST_WHOLE_FILE, (self.size or 0) // _SHARDS_WANTED))
        for item in self._items:
            size = _size(item)
            if isinstance(item, Document):
                yield item, size
                continue
            its_format = self.reader.input_format or format_by_name(item.name)
            try:
                if its_format == "latex" and size and not self._portable:
                    yield item, size
                elif its_format == "latex" or not size:
                    yield from ((document, size) for document in self.reader.read(item, self._options))
                elif size <= (_LARGEST_WHOLE_FILE if its_format in _ONE_DOCUMENT else largest_whole):
                    yield item._replace(data=Path(item.name).read_bytes()), size
                else:
                    yield from self._records(item)
            except OSError as error:
                self._options.report(InputError(f"{item.name}: {error.strerror}"))

    def _records(self, file: File) -> Iterator[tuple[Document, int]]:
        with open(file.name, "rb") as stream:  # noqa: PTH123
            counted = 0
            for document in self.reader.read(file, self._options, stream):
                position = stream.tell()
                yield document, position - counted
                counted = position


def _size(item: File | Document) -> int:
    """0 for what is no regular file, such as a pipe."""
    if isinstance(item, Document):
        return len(item.text)
    return os.path.getsize(item.name) if item.name != "-" and os.path.isfile(item.name) else 0  # noqa: PTH113, PTH202


class ShardReader(NamedTuple):
    """The settings that turn a shard into documents."""

    input_format: str | None
    encoding: str | None
    text_fields: tuple[str, ...]
    id_field: str | None

    def options(self, on_error: OnError | None) -> Options:
        return Options(self.encoding, self.text_fields, self.id_field, on_error)

    def read(self, file: File, options: Options, stream: Any = None) -> Iterator[Document]:
        if file.data is not None:
            stream = io.BytesIO(file.data)
            stream.name = file.name
        skipped: Counter[str] | None = Counter() if file.root else None
        yield from read_file(stream or file.name, self.input_format, options, file.root, skipped)
        if skipped:
            warn_of_skipped(Path(file.name), skipped)

    def stamp(self, file: File) -> str:
        """What changes when `file` does, or a file that it includes."""
        path = Path(file.name)
        parts = {path.resolve()}
        if (self.input_format or format_by_name(file.name)) == "latex":
            from standsfor.readers.latex import included_files

            parts |= included_files(path, file.root or path.parent)
        states = [(part, part.stat()) for part in sorted(parts)]
        return repr([(part, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for part, state in states])

    @contextmanager
    def open(self, shard: Shard) -> Iterator[tuple[Iterator[Document], list[Problem]]]:
        """The shard's documents, and a list that gathers the problems met inside the block."""
        problems: list[Problem] = []
        options = self.options(lambda error: problems.append(Problem(True, str(error))))
        parts = ([item] if isinstance(item, Document) else self.read(item, options) for item in shard.items)
        with warnings.catch_warnings():
            warnings.simplefilter("always", InputWarning)
            warnings.showwarning = lambda message, *place, **more: problems.append(Problem(False, str(message)))
            yield (document for part in parts for document in part), problems


def report(problems: Iterable[Problem], on_error: OnError | None) -> None:
    """Raise, hand on or warn of a worker's problems, as if they had been met here."""
    for is_error, message in problems:
        if is_error:
            Options(on_error=on_error).report(InputError(message))
        else:
            warnings.warn(message, InputWarning, stacklevel=2)


def map_documents(
    sources: Sequence[CorpusItem],
    function: Callable[[Iterable[Document]], Iterable[Output]],
    *,
    workers: int = 1,
    reading: Mapping[str, Any] | None = None,
    on_error: OnError | None = None,
    progress: Progress | None = None,
) -> Iterator[Output]:
    """What `function`, which must pickle, yields for the documents at `sources`: in input order, in bounded memory."""
    inputs = Inputs(sources, reading, on_error)
    progress = progress or Unwatched()
    progress.total = inputs.size
    work = partial(_apply, function, inputs.reader)
    for outputs, problems, size in ordered_map(work, inputs.shards(), workers=workers):
        report(problems, on_error)
        progress.done += size
        progress.documents += len(outputs)
        yield from outputs


def _apply(
    function: Callable[[Iterable[Document]], Iterable[Output]], reader: ShardReader, shard: Shard
) -> tuple[list[Output], list[Problem], int]:
    with reader.open(shard) as (documents, problems):
        return list(function(documents)), problems, shard.size
