"""The drafts that carry edits to a document's text back to where the text came from."""

from __future__ import annotations

import io
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Set
from dataclasses import replace
from itertools import chain
from pathlib import Path

from standsfor.core._frozen import Maker
from standsfor.core.spans import Spans
from standsfor.document import Document, Region, check_text
from standsfor.errors import InputError, InputWarning
from standsfor.formats.anchors import anchors_in, linked_headings
from standsfor.formats.builder import OMITTED
from standsfor.formats.catalogue import FORMATS, format_of
from standsfor.formats.edits import Edit, edited, in_order, is_in_name, within
from standsfor.formats.files import read_file
from standsfor.formats.json_editing import with_field_edited
from standsfor.formats.managed import before_declaration
from standsfor.formats.markup import source_of
from standsfor.formats.proof import Reading, is_faithful, suspects
from standsfor.formats.rows import LineOrigin
from standsfor.formats.saving import Change, changed_meanwhile, quiet_source
from standsfor.formats.source import Input, Options, Source

_MIN_FAILED_PROOFS, _MAX_FAILED_PROOFS = 4, 40
_FAILED_CHARACTERS = 4_000_000
"""Each proof reads the whole work, so fewer may fail in a long one."""
_OF_FIELDS = ("passage", "title", "abstract")
_ONE_PHRASE = 5
"""Edits this close, such as an article and its noun, stand or fall together."""
_document, _region = Maker(Document), Maker(Region)


class Draft(ABC):
    """A document's source, changed in memory. An edit's span lies in the document as it was last read."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._format = format_of(document)
        self.left_out: Set[Edit] = frozenset()
        """The edits that the last `apply` did not make."""

    def undoer(self) -> Callable[[], None]:
        """A function that takes the draft back to where it now is."""
        state = dict(vars(self))
        return lambda: vars(self).update(state)

    def takes(self, edit: Edit) -> bool:
        """Whether `edit` can be carried into the source."""
        return not is_in_name(self._document.text, edit.span)

    @abstractmethod
    def apply(self, edits: list[Edit]) -> bool:
        """Make `edits`, which are in order and all taken, and say if any was made. Call `reread` before making more."""

    @abstractmethod
    def reread(self) -> Document | None:
        """The document as it now is, without its structure; None if it cannot be read back."""

    @abstractmethod
    def contents(self) -> bytes:
        """What would stand in the place of the source."""


class TextDraft(Draft):
    """The text alone, whatever format it came from. `rounds` holds each set of edits that led to `text`."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.text = document.text
        self.rounds: list[list[Edit]] = []

    def apply(self, edits: list[Edit]) -> bool:
        self.text = edited(self.text, edits)
        self.rounds = [*self.rounds, edits]
        return True

    def reread(self) -> Document | None:
        self._document = Document("", self.text)
        return self._document if self._format.is_plain_text else None

    def contents(self) -> bytes:
        return f"{self.text.replace(OMITTED, '…')}\n".encode(errors="replace")


class FileDraft(Draft):
    """A file and those that it includes. Every change is proven by reading the result.

    `data` stands in for a file without a path; `encoding` is the user's choice; `anchors` are those that other
    files link to, from `anchors_in`; `unsaved` holds texts that are read in place of their files.
    """

    def __init__(
        self,
        document: Document,
        data: bytes | None = None,
        encoding: str | None = None,
        anchors: Set[str] = frozenset(),
        unsaved: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(document)
        self._name = document.id
        if self._format.escape is None or (self._name == "-" and data is None):
            editable = ", ".join(name for name, format in FORMATS.items() if format.escape)
            raise InputError(f"{self._name or 'text'}: only files in {editable} can be rewritten; use .text")
        self._escape = self._format.escape
        self._options = Options(
            encoding,
            declared_encoding=document.metadata.get("declared_encoding"),
            unsaved=unsaved or {},
            prose_macros=tuple(document.metadata.get("prose_macros", ())),
        )
        self._root = Path(document.metadata["root"]) if "root" in document.metadata else None
        self._is_reread = False
        self._sources: dict[str, Source] = {}
        self._texts: dict[str, str] = {}
        self._open(
            self._name,
            self._name if data is None else io.BytesIO(data),
            Options(document.metadata.get("encoding"), unsaved=unsaved or {}),
        )
        own = anchors_in(self._texts[self._name], is_own=True) if self._format.has_markup else set()
        self._anchors = own | anchors if self._format.has_markup else own
        self._adopt(document)

    def takes(self, edit: Edit) -> bool:
        if self._as_declaration(edit):
            return True
        if (
            is_in_name(self._document.text, edit.span, in_doubt=True)
            or self._linked.overlaps(edit.span)
            or self._document.source_span(edit.span) is None
        ):
            return False
        # Words with maths in them have a hole in the text, which only their markup can fill.
        return OMITTED not in edit.text or OMITTED not in self._source_of(edit)

    def apply(self, edits: list[Edit]) -> bool:
        """An edit that would change more than its own words is left out."""
        if self._document.text != self.reread().text:
            raise changed_meanwhile(self._name)
        phrases: list[list[Edit]] = []
        for edit in edits:
            if not phrases or edit.span[0] - phrases[-1][-1].span[1] > _ONE_PHRASE:
                phrases.append([])
            phrases[-1].append(edit)
        made, reading = self._proven(phrases)
        self.left_out = set(edits).difference(made)
        if reading:
            self._texts = dict(reading.texts)
            self._adopt(reading.document)
        return reading is not None

    def reread(self) -> Document:
        if not self._is_reread:
            self._adopt(self._reading(self._texts).document)
            self._is_reread = True
        return self._document

    def contents(self) -> bytes:
        return Change(self._sources[self._name], self._texts[self._name]).encoded()

    def files(self) -> dict[str, bytes]:
        """The document's own file, then each included one that was edited, by name and in its own encoding."""
        return {self._name: self.contents()} | {change.source.name: change.encoded() for change in self.changes()}

    def changes(self) -> list[Change]:
        """Each file that has changed."""
        changes = (Change(self._sources[name], text) for name, text in self._texts.items())
        return [change for change in changes if change.text != change.source.text]

    def _adopt(self, document: Document) -> None:
        self._document = document
        self._linked = Spans(linked_headings(document, self._anchors))

    def _proven(self, phrases: list[list[Edit]]) -> tuple[list[Edit], Reading | None]:
        """The edits of as many phrases as pass the proof, and their result if any did.

        A set that fails is parted into those that lie where the readings differ and the others, or else in halves.
        """
        made: list[Edit] = []
        proven, waiting = None, [phrases]
        chances = max(min(_MAX_FAILED_PROOFS, _FAILED_CHARACTERS // (len(self._document.text) + 1)), _MIN_FAILED_PROOFS)
        while waiting and chances:
            group = waiting.pop()
            edits = in_order(chain(made, *group))
            changes = self.in_source(edits)
            after = self._tried(changes)
            before = Reading(self._document, self._texts)
            if after and is_faithful(before, after, edits, changes):
                made, proven = edits, after
                continue
            chances -= 1
            if len(group) > 1:
                blamed = suspects(before, after, edits, changes) if after else set()
                clear = [phrase for phrase in group if blamed.isdisjoint(edit.span for edit in phrase)]
                doubtful = [phrase for phrase in group if not blamed.isdisjoint(edit.span for edit in phrase)]
                half = len(group) // 2
                waiting += (doubtful, clear) if doubtful and clear else (group[half:], group[:half])
        if waiting and not made and not self.changes():
            raise InputError(f"{self._name}: not rewritten, as the new words would change more than its prose")
        return made, proven

    def in_source(self, edits: list[Edit]) -> dict[str, list[Edit]]:
        """What `edits`, which are all taken, come to in the text of each file. Nothing is changed or proven."""
        changes: dict[str, list[Edit]] = {}
        for edit in edits:
            name = self._document.locate(edit.span[0]).file or self._name
            if declaration := self._as_declaration(edit):
                changes.setdefault(name, []).append(declaration)
            elif place := self._document.source_span(edit.span):
                changes.setdefault(name, []).append(Edit(place, self._source_of(edit), edit.span))
        return {name: in_order(made) for name, made in changes.items()}

    def _tried(self, changes: dict[str, list[Edit]]) -> Reading | None:
        texts = {name: edited(self.text_of(name), made) for name, made in changes.items()}
        try:
            return self._reading(self._texts | texts)
        except InputError:
            return None

    def _as_declaration(self, edit: Edit) -> Edit | None:
        """Source that is put in at the start of a declared pair is one more declaration, on a line of its own."""
        start, end = edit.span
        place = before_declaration(self._document, start, self.text_of) if edit.markup and start == end else None
        return Edit((place[0], place[0]), f"{edit.markup}{place[1]}", edit.span) if place else None

    def _reading(self, texts: dict[str, str]) -> Reading:
        options = replace(self._options, unsaved={**self._options.unsaved, **texts})
        with warnings.catch_warnings(action="ignore", category=InputWarning):  # They were given at the first reading.
            (document,) = read_file(self._name, self._format.name, options, self._root)
        return Reading(document, texts)

    def _source_of(self, edit: Edit) -> str:
        return edit.markup or source_of(edit, self._document, self._escape, self.text_of)

    def text_of(self, name: str) -> str:
        """One of its files, as it now is."""
        if name not in self._texts:
            self._open(name, name, self._options)
        return self._texts[name]

    def _open(self, name: str, file: Input, options: Options) -> None:
        source = self._sources[name] = quiet_source(file, options)
        self._texts[name] = source.text


class RecordDraft(Draft):
    """One line of JSON. The words in its text fields change, and every other byte stays as it was."""

    def __init__(self, document: Document, line: str) -> None:
        super().__init__(document)
        self.line = line

    def apply(self, edits: list[Edit]) -> bool:
        """Either all are made, or none."""
        document, line, start, made = self._document, self.line, 0, 0
        texts, moved = [], {}
        self.left_out = set(edits)
        for region in document.regions:
            if region.kind == "passage" and region.label:
                text = document.text[region.span[0] : region.span[1]]
                if inside := within(edits, *region.span):
                    if (after := with_field_edited(line, region.label, text, inside)) is None:
                        return False
                    (line, text), made = after, made + len(inside)
                texts.append(text)
                moved[region.span] = (start, start + len(text))
                start += len(text) + len("\n\n")
        if made < len(edits):
            return False
        kept = [region for region in document.regions if region.span in moved and region.kind in _OF_FIELDS]
        regions = tuple([_region(region.kind, moved[region.span], region.label) for region in kept])
        check_text(text := "\n\n".join(texts), document.id)
        self._document = _document(document.id, text, regions, document.metadata, (), document.origin)
        self.line, self.left_out = line, frozenset()
        return True

    def reread(self) -> Document:
        return self._document

    def contents(self) -> bytes:
        metadata = self._document.metadata
        mark = "\ufeff" if metadata["bom"] and self._document.locate(0).line == 1 else ""
        ending = "" if self.line.endswith(("\n", "\r")) else "\n"
        return f"{mark}{self.line}{ending}".encode(metadata["encoding"], "backslashreplace")


def draft_of(
    document: Document, data: bytes | None = None, encoding: str | None = None, anchors: Set[str] = frozenset()
) -> Draft:
    """The draft that keeps the most of the document's format. The arguments are those of `FileDraft`."""
    format = format_of(document)
    if format.escape:
        return FileDraft(document, data, encoding, anchors)
    origin = document.origin
    return RecordDraft(document, origin.source) if isinstance(origin, LineOrigin) else TextDraft(document)
