"""One check of one work, with everything placed in the files as they then were."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from standsfor.document import Document, Location
from standsfor.editor.lines import Lines
from standsfor.formats import format_of
from standsfor.formats.editing import FileDraft
from standsfor.formats.edits import Edit
from standsfor.result import Definition, Result, Span
from standsfor.review.findings import Finding
from standsfor.text.short_forms import short_form_key

_CONSTRUCT = re.compile(r"[\\@#:]?[\w-]+\*?(?:\[[^\]\n]*\])*(?:\{[^{}\n]*\}|\([^()\n]*\)|:?`[^`\n]*`)?|\S")
"""A word, or a command such as `\\gls{key}`."""


class Place(NamedTuple):
    """A span of a file's text."""

    file: str
    start: int
    end: int


class Meaning(NamedTuple):
    """What the short form at `place` stands for. A dictionary's guess has no `definition`."""

    place: Place
    short_form: str
    long_form: str
    definition: Place | None


class Analysis:
    """`files` has the text of each file that was read. `problem` says why the work could not be checked.

    The findings may lack their edits, which `with_edits` adds when a quick fix is asked for.
    """

    def __init__(
        self,
        files: Mapping[str, Lines],
        results: Sequence[Result] = (),
        found: Iterable[tuple[Finding, Document]] = (),
        problem: str | None = None,
        with_edits: Callable[[Finding], Finding] = lambda finding: finding,
    ) -> None:
        self.files = files
        self.problem = problem
        self.with_edits = with_edits
        self._results = results
        self._documents = {result.document.id: result.document for result in results}
        self._drafts: dict[str, FileDraft] = {}
        self._meanings: dict[str, list[Meaning]] = {}
        self.findings: dict[str, list[tuple[Place, Finding]]] = {}
        """By file."""
        for finding, document in found:
            if place := self._place(document, finding.span):
                self.findings.setdefault(place.file, []).append((place, finding))

    def word_at(self, location: Location) -> Place | None:
        """The word or command that starts at a location."""
        lines = self.files.get(location.file or "")
        if lines is None or not location.line or location.line > len(lines.starts):
            return None
        start = min(lines.starts[location.line - 1] + (location.column or 1) - 1, len(lines.text))
        word = _CONSTRUCT.match(lines.text, start)
        return Place(location.file or "", start, word.end() if word else start)

    def meaning_at(self, file: str, offset: int) -> Meaning | None:
        """The cursor may be on a short form or just after it."""
        if file not in self._meanings:
            self._meanings[file] = sorted(self._meanings_in(file), key=lambda meaning: meaning.place)
        meanings = self._meanings[file]
        index = bisect_right(meanings, offset, key=lambda meaning: meaning.place.start) - 1
        return meanings[index] if index >= 0 and offset <= meanings[index].place.end else None

    def changes(self, finding: Finding) -> dict[str, list[Edit]]:
        """A finding's edits to each file; none, if any would touch what is not known to be prose."""
        changes: dict[str, list[Edit]] = {}
        for name in dict.fromkeys(each.document for each in finding.edits):
            edits = [each.edit for each in finding.edits if each.document == name]
            if (draft := self._draft(name)) is None or not all(map(draft.takes, edits)):
                return {}
            for file, made in draft.in_source(edits).items():
                changes.setdefault(file, []).extend(made)
        return changes

    def _draft(self, name: str) -> FileDraft | None:
        if name not in self._drafts and format_of(self._documents[name]).escape:
            texts = {file: lines.text for file, lines in self.files.items()}
            self._drafts[name] = FileDraft(self._documents[name], unsaved=texts)
        return self._drafts.get(name)

    def _meanings_in(self, file: str) -> Iterator[Meaning]:
        for result in self._results:
            document = result.document
            if document.id != file and not format_of(document).has_includes:
                continue
            defined = [self._definition(document, pair) for pair in result.definitions]
            yield from (meaning for meaning in defined if meaning and meaning.place.file == file)
            for mention in result.mentions:
                if document.locate(mention.span[0]).file != file or not (place := self._place(document, mention.span)):
                    continue
                own = None if mention.definition is None else defined[mention.definition]
                if known := own or self._first_definitions.get(short_form_key(mention.short_form)):
                    yield known._replace(place=place)
                elif mention.long_form:
                    yield Meaning(place, mention.short_form, mention.long_form, None)

    @cached_property
    def _first_definitions(self) -> dict[str, Meaning | None]:
        """For a short form that only another page of the work defines."""
        pairs = [(result.document, pair) for result in self._results for pair in result.definitions]
        first = {short_form_key(pair.short_form): (document, pair) for document, pair in reversed(pairs)}
        return {key: self._definition(*found) for key, found in first.items()}

    def _definition(self, document: Document, pair: Definition) -> Meaning | None:
        place = self._place(document, pair.short_span)
        return place and Meaning(place, pair.short_form, pair.long_form, place)

    def _place(self, document: Document, span: Span) -> Place | None:
        if (first := self.word_at(document.locate(span[0]))) is None:
            return None
        if source := document.source_span(span):
            return Place(first.file, *source)
        if self.files[first.file].text.startswith(document.text[slice(*span)] or "\0", first.start):
            return first._replace(end=first.start + span[1] - span[0])
        last = self.word_at(document.locate(max(span[0], span[1] - 1)))
        return first._replace(end=max(first.end, last.end)) if last and last.file == first.file else first
