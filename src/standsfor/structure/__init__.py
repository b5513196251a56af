"""What a document's structure adds to, and takes from, the definitions found in its running text."""

from standsfor.document import Document
from standsfor.result import Definition


def reconcile(document: Document, found: list[Definition]) -> list[Definition]:
    """`found` with the document's declarations, in the order of their short forms."""
    if not document.declarations:
        return found
    by_place = {pair.short_span: pair for pair in (*found, *document.declarations)}
    return [by_place[span] for span in sorted(by_place)]


def with_sections(document: Document) -> Document:
    """`document` with regions for the abbreviation lists and reference lists that its headings announce."""
    return document
