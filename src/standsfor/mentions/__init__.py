"""Finds the occurrences of short forms, and links each to its definition."""

from collections.abc import Container, Sequence

from standsfor.document import Document
from standsfor.result import Definition, Mention, Span


def link(
    document: Document,
    definitions: Sequence[Definition],
    *,
    tagged: Sequence[tuple[Span, float]] | None = None,
    known: Container[str] | None = None,
) -> list[Mention]:
    """The defining mention of each definition."""
    return [
        Mention(pair.short_form, pair.short_span, pair.long_form, "document", index, pair.confidence)
        for index, pair in enumerate(definitions)
    ]
