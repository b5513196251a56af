"""What kind of text lies at each offset of a document."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Literal

from standsfor.document import Document, RegionKind
from standsfor.result import Result, Span
from standsfor.review.spans import Spans
from standsfor.structure import with_sections

Role = Literal["prose", "float", "heading", "list", "aside"]
"""Running text; a caption or table, whose place on the page is not fixed; a title or heading; a list of abbreviations;
or text that is not the author's prose: references, code, links, credits and translations."""

_ADDRESS = r"\b(?:https?://|ftp://|www\.|doi:|mailto:)[^\s<>]+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
_CODE = r"^ {0,3}(```|~~~)(?s:.*?)(?:^ {0,3}\1|\Z)|``[^`\n]+``|`[^`\n]+`"
_MATHS = r"\$\$[^$]{1,2000}\$\$|(?<![\w\\$])\$(?!\s)[^$\n]{1,200}(?<![\s\\])\$(?!\d)|\\\([^\n]{1,200}?\\\)"
_LINK = r"\[[^\[\]\n]{0,200}\]\([^\s()]{0,2000}[/.#][^\s()]{0,2000}\)"
_VERBATIM = re.compile("|".join((_CODE, _LINK, _ADDRESS, _MATHS)), re.M)
_VERBATIM_SIGNS = ("`", "~~~", "$", "\\(", "](", "://", "www.", "doi:", "@")
_IGNORE = re.compile(r"standsfor: ?ignore\b[ \[=]*((?:[a-z]+(?:-[a-z]+)*(?:, ?)?)*)")
_CREDITS = re.compile(
    r"[\W\d]*(?:acknowledge?ments?|authors?['’s]* (?:contributions?|address(?:es)?|information|details)|funding|"
    r"competing interests?|conflicts? of interests?|declarations? of|disclosures?|financial (?:support|disclosure)|"
    r"affiliations?|contributors|credit author|(?:table of )?contents$|list of (?:figures|tables)|full copyright|"
    r"agradec|financia|contribui[cç]|remerciements|danksagung)",
    re.I,
)
_MAX_CREDITS = 8000


class Zones:
    """The structure of one result's document."""

    def __init__(self, result: Result) -> None:
        document = result.document
        self.document: Document = document if document.origin is not None else with_sections(document)
        self._entries = [
            (min(pair.short_span[0], pair.long_span[0]), max(pair.short_span[1], pair.long_span[1]))
            for pair in result.definitions
            if pair.method == "abbreviation-list"
        ]
        self._of: dict[RegionKind, Spans] = {}

    def of(self, kind: RegionKind) -> Spans:
        """The regions of one kind."""
        if kind not in self._of:
            self._of[kind] = Spans(region.span for region in self.document.regions if region.kind == kind)
        return self._of[kind]

    @cached_property
    def verbatim(self) -> Spans:
        """Links, and such code, maths and addresses as the reader has left in the text."""
        text = self.document.text
        found = _VERBATIM.finditer(text) if any(sign in text for sign in _VERBATIM_SIGNS) else ()
        return Spans([*(match.span() for match in found), *self.of("link")])

    @cached_property
    def lists(self) -> Spans:
        return Spans([*self.of("abbreviation-list"), *self._entries])

    @cached_property
    def _asides(self) -> Spans:
        return Spans([*self.verbatim, *self.of("references"), *self.of("translation"), *self._credits()])

    def role(self, offset: int) -> Role:
        if offset in self.lists:
            return "list"
        if offset in self._asides:
            return "aside"
        if offset in self.of("title") or offset in self.of("heading"):
            return "heading"
        return "float" if offset in self.of("caption") or offset in self.of("table") else "prose"

    def scope(self, offset: int, scopes: Collection[str]) -> tuple[str, int]:
        """The kind and start of the innermost of `scopes` at `offset`. The parts of an abstract are one scope."""
        if "caption" in scopes and (caption := self.of("caption").around(offset)):
            return "caption", caption[0]
        if "abstract" in scopes and offset in self.of("abstract"):
            return "abstract", 0
        if "chapter" in scopes and (chapter := self.of("chapter").around(offset)):
            return "chapter", chapter[0]
        return "text", 0

    def is_silenced(self, offset: int, rule: str) -> bool:
        return any(offset in self._silenced.get(name, ()) for name in ("", rule))

    def silenced_rules(self) -> Iterator[tuple[str, int]]:
        """Each rule that a comment names, with an offset on its line."""
        return ((name, next(iter(spans))[0]) for name, spans in self._silenced.items() if name and spans)

    @cached_property
    def _silenced(self) -> dict[str, Spans]:
        marked = [(region.span, region.label) for region in self.document.regions if region.kind == "silenced"]
        if self.document.metadata.get("format", "text") == "text":
            marked += self._comments_in_plain_text()
        by_rule: dict[str, list[Span]] = {}
        for span, names in marked:
            for name in (names or "").strip(", ").split(","):
                by_rule.setdefault(name.strip(), []).append(span)
        return {name: Spans(spans) for name, spans in by_rule.items()}

    def _comments_in_plain_text(self) -> Iterator[tuple[Span, str]]:
        if "standsfor:" in self.document.text:
            for line in re.finditer(r"[^\r\n]+", self.document.text):
                if comment := _IGNORE.search(line[0]):
                    yield line.span(), comment[1]

    def _credits(self) -> Iterator[Span]:
        """Sections that are full of people's initials, funders and page numbers."""
        text, headings = self.document.text, list(self.of("heading"))
        for (start, end), (following, _) in zip(headings, [*headings[1:], (len(text), 0)], strict=False):
            if end - start < 60 and _CREDITS.match(text, start, end):
                yield start, min(following, end + _MAX_CREDITS)
