"""Checks the works of the open files. It reads again only the documents that have changed."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from standsfor.document import Document
from standsfor.editor.analysis import Analysis
from standsfor.editor.lines import Lines
from standsfor.editor.works import main_file, named_main, pages
from standsfor.errors import StandsforError
from standsfor.extractor import Extractor
from standsfor.formats.files import read_file
from standsfor.formats.format import Format
from standsfor.formats.saving import quiet_source
from standsfor.formats.source import Options
from standsfor.formats.sourcemap import SourceMap
from standsfor.result import Result
from standsfor.review.baseline import Baseline
from standsfor.review.checking import reviews_in
from standsfor.review.fixes import with_edits
from standsfor.review.settings import Settings, find_settings, load_settings
from standsfor.structure import with_sections


class OpenFile(NamedTuple):
    """A file in the editor. `root` is the editor's folder that holds it."""

    text: str
    format: Format
    root: Path | None


class _Read(NamedTuple):
    files: dict[str, Lines]
    result: Result


class Checker:
    """Files go by their absolute paths, and text that has never been saved by any other name. It serves one thread."""

    def __init__(self, config: str | None = None, model: str | None = None) -> None:
        self._config = config
        self._model = model
        self._open: Mapping[str, OpenFile] = {}
        self.forget()

    def forget(self) -> None:
        """Take nothing on the disk to be as it was."""
        self._mains: dict[str, str] = {}
        self._pages: dict[tuple[Path, str], list[str]] = {}
        self._saved: dict[str, tuple[tuple[int, int], str]] = {}
        self._extractors: dict[tuple[str, ...], Extractor] = {}
        self._reads: dict[str, _Read] = {}
        self._done: dict[tuple[str, ...], tuple[Settings, list[_Read], Analysis]] = {}

    def check(self, open_files: Mapping[str, OpenFile]) -> dict[str, Analysis]:
        """The analysis of each file that is open, or is part of the same work as one."""
        self._open = open_files
        analyses: dict[str, Analysis] = {}
        for name, file in open_files.items():
            for main in dict.fromkeys([self._main_of(name, file), name]):
                if name not in analyses:
                    analysis = self._analysis(main, name, file)
                    # A work that includes a file takes it over from that file's own.
                    analyses.update(dict.fromkeys(analysis.files if name in analysis.files else (), analysis))
        self._done = {key: done for key, done in self._done.items() if done[2] in analyses.values()}
        self._reads = {name: read for name, read in self._reads.items() if name in analyses}
        return analyses

    def _main_of(self, name: str, file: OpenFile) -> str:
        if not Path(name).is_absolute():
            return name
        if file.format.has_includes and (named := named_main(name, file.text)):
            return named
        if name not in self._mains:
            self._mains[name] = str(main_file(Path(name), file.format, file.root))
        return self._mains[name]

    def _analysis(self, main: str, name: str, file: OpenFile) -> Analysis:
        try:
            start = main if Path(main).is_absolute() else str(file.root or ".")
            settings = load_settings(self._config) if self._config else find_settings(start)
            mains = self._joined(main, file, settings)
            known, old_reads, analysis = self._done.get(mains, (settings, [], None))
            if known != settings:
                self._reads.clear()
            reads = [self._read(each, file, settings) for each in mains]
            if analysis is None or list(map(id, reads)) != list(map(id, old_reads)):
                analysis = _analysed(reads, settings)
                self._done[mains] = (settings, reads, analysis)
        except (StandsforError, OSError) as problem:
            return Analysis({name: Lines(file.text)}, problem=str(problem))
        return analysis

    def _joined(self, main: str, file: OpenFile, settings: Settings) -> tuple[str, ...]:
        if not settings.is_joint or not Path(main).is_absolute() or settings.excludes(main):
            return (main,)
        key = (file.root or Path(main).parent, file.format.name)
        if key not in self._pages:
            self._pages[key] = pages(key[0], file.format, settings)
        return tuple(sorted({main, *self._pages[key]}, key=Path))

    def _read(self, main: str, file: OpenFile, settings: Settings) -> _Read:
        old = self._reads.get(main)
        if old and all(self._text(name) == lines.text for name, lines in old.files.items()):
            return old
        unsaved = {name: each.text for name, each in self._open.items()}
        options = Options(unsaved=unsaved, prose_macros=settings.prose_macros)
        (document,) = read_file(main, file.format.name, options, file.root)
        files = {name: self._lines(name, old) for name in _files_of(document)}
        self._reads[main] = _Read(files, self._extractor(settings)(with_sections(document)))
        return self._reads[main]

    def _extractor(self, settings: Settings) -> Extractor:
        key = tuple(map(str, settings.dictionary))
        if key not in self._extractors:
            self._extractors[key] = Extractor(self._model, settings.dictionary, split_forms=True)
        return self._extractors[key]

    def _lines(self, name: str, old: _Read | None) -> Lines:
        text = self._text(name) or ""
        return old.files[name] if old and name in old.files and old.files[name].text == text else Lines(text)

    def _text(self, name: str) -> str | None:
        """None if the file is gone."""
        if name in self._open:
            return self._open[name].text
        try:
            status = os.stat(name)  # noqa: PTH116 (it runs for each file at each key)
        except OSError:
            return None
        stamp = (status.st_mtime_ns, status.st_size)
        if name not in self._saved or self._saved[name][0] != stamp:
            self._saved[name] = (stamp, quiet_source(name, Options()).text)
        return self._saved[name][1]


def _files_of(document: Document) -> list[str]:
    return [document.id, *(document.origin.names() if isinstance(document.origin, SourceMap) else ())]


def _analysed(reads: Sequence[_Read], settings: Settings) -> Analysis:
    results = [read.result for read in reads]
    reviews = {id(report.finding): (review, report) for review, report in reviews_in(results, settings)}
    found = [(report.finding, report.site.part.result.document) for _, report in reviews.values()]
    if settings.baseline:
        found = Baseline(settings.baseline).new(found)
    files = {name: lines for read in reads for name, lines in read.files.items()}
    return Analysis(files, results, found, with_edits=lambda finding: with_edits(*reviews[id(finding)]))
