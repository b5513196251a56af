"""What a document's structure adds to, and takes from, the definitions found in its running text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING

from standsfor.core.spans import Spans
from standsfor.document import Document
from standsfor.result import Definition, Span
from standsfor.structure._openings import opening_lines
from standsfor.structure.cues import cues_in, may_have_sections
from standsfor.text.alignment import align

if TYPE_CHECKING:
    from standsfor.formats.format import Format

__all__ = ["may_have_sections", "opening_lines", "reconcile", "structured", "with_sections"]

_KIND = attrgetter("kind")


def structured(document: Document) -> Document:
    """`document` with its structure. One that was read from a source, or that states any, is left as it is."""
    has_structure = document.origin is not None or document.regions or document.declarations
    return document if has_structure else with_sections(document)


def with_sections(document: Document) -> Document:
    """`document` with the regions that its headings announce, and its lists' entries among its declarations."""
    text, regions, declarations = document.text, document.regions, document.declarations
    has_markup = has_pages = False
    if document.metadata:
        format = _format_of()(document)
        has_markup, has_pages = format.has_markup, format.has_pages
    if not has_markup and (openings := opening_lines(text)):
        from standsfor.structure.outline import headings

        if found := headings(text, openings):
            given = {region.span[0] for region in regions}
            regions += tuple(heading for heading in found if heading.span[0] not in given)
    lines, labels = cues_in(text)
    if lines or labels or has_pages or (regions and "abbreviation-list" in map(_KIND, regions)):
        from standsfor.structure.sections import Sections

        sections = Sections(text, regions, has_markup)
        sections.find_lists(lines, labels)
        sections.find_references(lines, may_lack_heading=has_pages)
        sections.find_abstract(lines)
        regions = (*(region for region in regions if region not in sections.glossaries), *sections.regions)
        stated = {pair.short_span for pair in declarations}
        listed = {(pair.short_span, pair.long_span): pair for pair in sections.definitions}
        added = (pair for pair in listed.values() if pair.short_span not in stated)
        declarations = tuple(sorted((*declarations, *added), key=lambda pair: (pair.short_span, pair.long_span)))
    if regions == document.regions and declarations == document.declarations:
        return document
    regions = tuple(sorted(regions, key=lambda region: (region.span[0], -region.span[1])))
    return replace(document, regions=regions, declarations=declarations)


@cache
def _format_of() -> Callable[[Document], Format]:
    """Imported on use, since a bare string needs no formats, and only once, since that costs a tenth of a record."""
    from standsfor.formats.catalogue import format_of

    return format_of


def reconcile(document: Document, found: list[Definition]) -> list[Definition]:
    """`found` with what the document states outright, and without what its reference lists seem to define."""
    declarations = document.declarations
    if not (declarations or (document.regions and "references" in map(_KIND, document.regions))):
        return found
    references = Spans(region.span for region in document.regions if region.kind == "references")
    short_forms = Spans(pair.short_span for pair in declarations)
    long_forms = Spans(pair.long_span for pair in declarations)
    entries = {(pair.short_form, pair.long_span) for pair in declarations if pair.method != "declaration"}
    listed = Spans(_extent(pair) for pair in declarations if pair.method == "abbreviation-list")

    def is_kept(pair: Definition) -> bool:
        if references.overlaps(pair.short_span) or short_forms.overlaps(pair.short_span):
            return False
        if (pair.short_form, long_forms.around(pair.long_span[1] - 1)) in entries:  # It repeats its entry's term.
            return False
        start, end = _extent(pair)
        if (long_forms.around(start) or (0, 0))[1] >= end:  # Brackets within a long form mostly hold a remark.
            return align(pair.short_form, pair.long_form).score >= 0.9
        return not listed.overlaps((start, end))  # It would join parts of two entries.

    stated = (pair for pair in declarations if pair.method == "declaration" or not references.overlaps(pair.short_span))
    return sorted((*filter(is_kept, found), *stated), key=lambda pair: pair.short_span)


def _extent(pair: Definition) -> Span:
    return min(pair.short_span[0], pair.long_span[0]), max(pair.short_span[1], pair.long_span[1])
