"""HTML: the text that a reader of the page sees, without scripts, code and navigation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from lxml import etree

from standsfor.document import Document
from standsfor.readers.html_tags import end_tag, start_tag
from standsfor.readers.layout import Layout
from standsfor.readers.source import Source

MAX_OPEN_TAGS = 2_000
"""Far more than other markup may nest, as old pages leave hundreds of tags unclosed."""

_BLOCK_CHARACTERS = 1 << 16


def read(source: Source) -> Iterator[Document]:
    """The one document in an HTML file."""
    page = _Page(source)
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)  # type: ignore[call-arg]
    text = source.text or " "
    for start in range(0, len(text), _BLOCK_CHARACTERS):
        parser.feed(text[start : start + _BLOCK_CHARACTERS].encode(errors="replace"))
    parser.close()
    yield page.layout.build(source.name, source.metadata)


class _Page:
    """Takes the parser's events, which are balanced whatever the page's own tags are. No tree is built."""

    def __init__(self, source: Source) -> None:
        self.layout = Layout(source.name)
        self._source = source
        self._opened: list[bool] = []
        self._text: list[str] = []
        self._in_content = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._flush()
        if len(self._opened) >= MAX_OPEN_TAGS:
            raise self._source.error(f"tags are nested past the limit of {MAX_OPEN_TAGS:,} levels")
        self._in_content += tag in ("main", "article", "section", "blockquote", "figure")
        if tag == "footer" and not self._in_content:
            attributes = {"hidden": ""}
        self._opened.append(start_tag(self.layout, tag, attributes) is not None)

    def end(self, tag: str) -> None:
        self._flush()
        self._in_content -= tag in ("main", "article", "section", "blockquote", "figure")
        end_tag(self.layout, tag, bool(self._opened) and self._opened.pop())

    def data(self, text: str) -> None:
        self._text.append(text)

    def close(self) -> None:
        self._flush()

    def _flush(self) -> None:
        # An entity arrives apart from its letter, and a decomposed accent has to meet its own.
        if self._text:
            self.layout.flow("".join(self._text))
            self._text.clear()
