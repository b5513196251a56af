"""A text as a person would read it, with its structure and the way back to its source."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Protocol

from standsfor.errors import InputError
from standsfor.result import Definition, Span

MAX_CHARACTERS = 50_000_000
"""The longest text of one document: about fifteen times War and Peace."""

RegionKind = Literal[
    "title",
    "heading",
    "abstract",
    "chapter",
    "caption",
    "table",
    "abbreviation-list",
    "references",
    "translation",
    "passage",
    "page",  # a web page of its own, which a Sphinx toctree brings in
    "link",  # the visible text of a link
    "managed",  # an acronym that the source's own tooling spells out at first use, as \gls does
    "silenced",  # text under a "standsfor: ignore" or "off" comment; the label holds any rule names
]


@dataclass(frozen=True, slots=True)
class Region:
    """A typed span of `Document.text`. Regions can nest."""

    kind: RegionKind
    span: Span
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a source, in whatever terms its format has. Numbers count from 1."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    page: int | None = None
    paragraph: int | None = None
    section: str | None = None
    passage: int | None = None
    words: str | None = field(default=None, repr=False, compare=False)
    """For messages: a few words to search for, in a format such as Word's that shows no numbers."""

    def as_dict(self) -> dict[str, str | int]:
        """The fields that are set, without `words`."""
        return {name: value for name in self.__slots__[:-1] if (value := getattr(self, name)) is not None}

    def __setstate__(self, state: list[object]) -> None:
        for name, value in zip(self.__slots__, [*state, None], strict=False):  # Earlier pickles lack `words`.
            object.__setattr__(self, name, value)


class Origin(Protocol):
    """How a reader leads from offsets in a document's text back to its source. It must pickle."""

    def locate(self, offset: int) -> Location: ...

    def source_span(self, span: Span) -> Span | None: ...


@dataclass(frozen=True)
class TextOrigin:
    """The origin of a text that is its own source."""

    text: str = field(repr=False)
    file: str | None = None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_end.end() for line_end in re.finditer(r"\r\n?|\n", self.text))]

    def locate(self, offset: int) -> Location:
        line = bisect_right(self._line_starts, offset)
        return Location(self.file, line, offset - self._line_starts[line - 1] + 1)

    def source_span(self, span: Span) -> Span | None:
        return span


@dataclass(frozen=True)
class Document:
    """One document. `declarations` are the definitions that its markup states outright."""

    id: str
    text: str = field(repr=False)
    regions: tuple[Region, ...] = field(default=(), repr=False)
    metadata: Mapping[str, Any] = field(default_factory=dict, repr=False)
    declarations: tuple[Definition, ...] = field(default=(), repr=False)
    origin: Origin | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        check_text(self.text, self.id)

    @cached_property
    def _origin(self) -> Origin:
        return self.origin or TextOrigin(self.text)

    def locate(self, offset: int) -> Location:
        """Where in the source the character at `offset` lies."""
        return self._origin.locate(offset)

    def source_span(self, span: Span) -> Span | None:
        """The characters behind `span` in the decoded file that `locate` names, or None if it cannot be rewritten."""
        return self._origin.source_span(span)


def check_text(text: object, name: str = "") -> None:
    """Refuse what is not a string, or is past the size limit."""
    if not isinstance(text, str):
        raise TypeError(f"expected a str or a Document, not {type(text).__name__}; standsfor.read opens files")
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{name or 'text'}: {len(text):,} characters, past the limit of {MAX_CHARACTERS:,}; split the document"
        )


def as_document(text: str | Document) -> Document:
    """A bare string as a document without structure."""
    if isinstance(text, Document):
        return text
    check_text(text)
    document = object.__new__(Document)  # A frozen class's __init__ would take a tenth of the time of a short text.
    fields = document.__dict__
    fields["id"], fields["text"], fields["metadata"] = "", text, {}  # The class holds the other defaults.
    return document
