"""Documents made of a few passages, such as a title and an abstract."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from standsfor.core._frozen import Maker
from standsfor.document import Document, Location, Region, RegionKind
from standsfor.result import Span


class Passage(NamedTuple):
    """One part of a record. With an `offset`, it lies there in the document's text if it can."""

    text: str
    label: str | None = None
    kind: RegionKind | None = None
    offset: int | None = None


_MAX_GAP = 1000
_region = Maker(Region)


@dataclass(frozen=True, slots=True)
class PassageOrigin:
    """Locates an offset by the number of its passage."""

    file: str
    starts: tuple[int, ...]

    def locate(self, offset: int) -> Location:
        return Location(self.file, passage=max(bisect_right(self.starts, offset), 1))

    def source_span(self, span: Span) -> Span | None:
        return None


def document_of(id: str, passages: Iterable[Passage], file: str, metadata: Mapping[str, Any]) -> Document:
    """Join passages with line ends. Each has a "passage" region, and one more if it is of a known kind."""
    pieces: list[str] = []
    regions, starts, end = [], [], 0
    for text, label, kind, offset in passages:
        gap = offset - end if offset is not None else -1
        if not bool(end) <= gap <= _MAX_GAP:
            gap = 2 if end else 0
        start = end + gap
        end = start + len(text)
        pieces += "\n" * gap, text
        starts.append(start)
        regions.append(_region("passage", (start, end), label))
        if kind:
            regions.append(_region(kind, (start, end), None))
    return Document(id, "".join(pieces), tuple(regions), metadata, origin=PassageOrigin(file, tuple(starts)))
