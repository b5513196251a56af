"""Mines documents into a dictionary, and merges dictionaries."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext
from functools import partial
from operator import call
from pathlib import Path
from typing import Any, NamedTuple

from standsfor.core.progress import Progress
from standsfor.corpus.draft import Draft
from standsfor.corpus.engines import Run, engine
from standsfor.corpus.evidence import Evidence, ShardMiner
from standsfor.corpus.inputs import CorpusItem, Inputs
from standsfor.corpus.senses import Filters
from standsfor.corpus.shards import OnError, report
from standsfor.corpus.texts import Loaded, corpus_of
from standsfor.corpus.workspace import Workspace, workspace_for
from standsfor.dictionary import Dictionary
from standsfor.dictionary.dictionary import path_of
from standsfor.dictionary.sense import Correction
from standsfor.dictionary.store import Store
from standsfor.errors import InputError
from standsfor.finder import Finder, default_finder

PathLike = str | os.PathLike[str]

_WITH_BUILDING = 1.4  # a whole run's time, as a multiple of the time for its shards


class Summary(NamedTuple):
    """What one run read, how much of that was new, and how many shards an earlier run had finished."""

    read: int
    added: int
    resumed_shards: int


def mine(
    sources: PathLike | Loaded | Iterable[PathLike | Loaded] = (),
    output: PathLike | None = None,
    *,
    texts: str | Iterable[str | Loaded] = (),
    two_capitals: bool | None = None,
    min_count: int | None = None,
    min_confidence: float | None = None,
    slim: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    on_error: OnError | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    text_fields: str | Iterable[str] | None = None,
    id_field: str | None = None,
) -> Dictionary:
    """Mine files, folders or documents into the dictionary at `output`, adding to it if it exists.

    A string in `sources` is a path, and one in `texts` is a text. Both take LangChain's and LlamaIndex's documents too.
    `two_capitals`, `min_count` and `min_confidence` hide senses; None keeps the dictionary's own setting. A `slim`
    dictionary is much smaller, and cannot be added to. `workers` are local processes, and `scheduler` is a Dask
    cluster's address. `on_error` and the other keywords are those of `read`. An interrupted call resumes when it is
    repeated.
    """
    if output is None:
        raise TypeError("mine needs an output, which is the dictionary's path")
    settings = Settings(two_capitals, min_count, slim, workers, scheduler, min_confidence)
    reading = {"input_format": input_format, "encoding": encoding, "text_fields": text_fields, "id_field": id_field}
    run_mining(corpus_of(sources, texts, input_format, on_error), output, settings, reading=reading, on_error=on_error)
    return Dictionary(Path(output))


class Settings(NamedTuple):
    """The arguments of `mine` that say how to build."""

    two_capitals: bool | None = None
    min_count: int | None = None
    slim: bool = False
    workers: int = 1
    scheduler: str | None = None
    min_confidence: float | None = None

    def filters(self, earlier: Store | None) -> Filters:
        """The filters that were given, or else those of the `earlier` dictionary."""
        if self.min_count is not None and self.min_count < 1:
            raise InputError(f"min_count must be 1 or more, not {self.min_count}")
        if self.min_count is not None and self.min_count >= 2**63:
            raise InputError("min_count is too large to store")
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise InputError(f"min_confidence must be between 0 and 1, not {self.min_confidence}")
        kept = Filters.of(earlier) if earlier else Filters()
        two_capitals = kept.two_capitals if self.two_capitals is None else self.two_capitals
        min_confidence = kept.min_confidence if self.min_confidence is None else self.min_confidence
        return Filters(two_capitals, self.min_count or kept.min_count, min_confidence)


def run_mining(
    sources: Iterable[CorpusItem],
    output: PathLike,
    settings: Settings,
    *,
    reading: Mapping[str, Any] | None = None,
    on_error: OnError | None = None,
    progress: Progress | None = None,
    finder: Finder | None = None,
) -> Summary:
    """`mine`, with progress and a summary."""
    progress = progress or Progress()
    with workspace_for(output) as workspace:
        earlier = _with_evidence(output) if Path(output).exists() else None
        with closing(earlier) if earlier else nullcontext(), earlier.reading() if earlier else nullcontext():
            filters = settings.filters(earlier)
            inputs = Inputs(sources, reading, on_error, portable=settings.scheduler is not None)
            miner = ShardMiner(inputs.reader, finder or default_finder())
            progress.label, progress.total = "Mining", inputs.size and inputs.size * _WITH_BUILDING
            with (
                engine(call, settings.workers, settings.scheduler) as run,
                progress,
                closing(Draft(workspace.draft, earlier)) as draft,
            ):
                before, read, resumed = draft.documents, 0, 0
                for mined, is_resumed in _mined_shards(inputs, miner, workspace, run, progress):
                    evidence = Evidence.of(mined)
                    report(evidence.problems, on_error)
                    draft.add(evidence)
                    read, resumed = read + evidence.read, resumed + is_resumed
                    progress.documents = read
                if not read:
                    raise InputError(f"{output}: not written, as the input has no text")
                addition = draft.finish(filters, settings.slim, run, progress)
        if addition and earlier:
            with earlier.reading():
                addition.publish(workspace)
        else:
            workspace.publish()
        return Summary(read, draft.documents - before, resumed)


def _mined_shards(
    inputs: Inputs, miner: ShardMiner, workspace: Workspace, run: Run, progress: Progress
) -> Iterator[tuple[bytes, bool]]:
    """Each shard's evidence in input order, and whether an earlier run had saved it."""
    begun: deque[tuple[str, int, bytes | None]] = deque()

    def jobs() -> Iterator[Callable[[], bytes]]:
        for shard in inputs.shards():
            key = inputs.reader.key(shard)
            begun.append((key, shard.size, saved := workspace.saved(key)))
            yield bytes if saved else partial(miner, shard.bare())

    for mined in run(jobs()):
        key, size, saved = begun.popleft()
        if not saved:
            workspace.save(key, mined)
        progress.done += size
        yield saved or mined, bool(saved)


def merge(
    paths: Sequence[PathLike],
    output: PathLike,
    settings: Settings,
    progress: Progress | None = None,
    corrections: Iterable[Correction] = (),
) -> None:
    """Write the dictionary that mining all the documents behind `paths` would give. Unset filters are the first's.

    Their corrections are kept, those of a later path winning, and `corrections` come last.
    """
    with workspace_for(output) as workspace:
        dictionaries = [_with_evidence(path_of(path)) for path in paths]
        if Path(output).exists():
            Store(Path(output)).close()  # what is no dictionary is never overwritten
        filters = settings.filters(dictionaries[0])
        with (
            engine(call, settings.workers) as run,
            progress or Progress() as watched,
            closing(Draft(workspace.draft)) as draft,
        ):
            for dictionary in dictionaries:
                with closing(dictionary):
                    draft.absorb(dictionary)
            draft.correct(corrections)
            draft.finish(filters, settings.slim, run, watched)
        workspace.publish()


def _with_evidence(path: PathLike) -> Store:
    dictionary = Store(Path(path))
    if dictionary.about.get("slim"):
        raise InputError(
            f"{path}: a slim dictionary cannot be added to or merged; use it beside another by repeating --dictionary"
        )
    return dictionary
