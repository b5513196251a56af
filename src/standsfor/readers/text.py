"""Plain text."""

from __future__ import annotations

from collections.abc import Iterator

from standsfor.document import Document, TextOrigin
from standsfor.readers.source import Source


def read(source: Source) -> Iterator[Document]:
    """The file as one document."""
    text = source.text
    yield Document(source.name, text, metadata=source.metadata, origin=TextOrigin(text, source.name))
