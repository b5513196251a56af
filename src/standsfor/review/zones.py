"""What kind of text lies at each offset of a document."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from typing import Literal

from standsfor import languages
from standsfor.core.spans import Spans
from standsfor.document import Document, RegionKind
from standsfor.formats import format_of
from standsfor.formats.comments import silenced_in_plain_text
from standsfor.result import Result, Span
from standsfor.review.legends import legends
from standsfor.review.verbatim import code_in
from standsfor.structure import with_sections
from standsfor.text.sentences import PARAGRAPH_BREAK, breaks

Role = Literal["prose", "caption", "table", "heading", "list", "aside"]
"""Running text; a caption or an appendix, which are read on their own; a table, or whatever else is not in sentences;
a title or heading; a list of abbreviations; or references, code, links, credits and translations."""

_QUOTATIONS = (
    re.compile(
        r"[\"“„«`](?<![^\s(\[].)(?:(?<=`)`|(?<=«)\s?|(?<!`))(?=\S)(?:(?!\n\s*\n)[^\"“”„«»]){1,350}?(?:[\"”“»]|'')"
    ),
    re.compile(r"[‘'`](?<![^\s(\[].)(?=\w)(?:(?!\n\s*\n)[^‘’']){1,350}['’](?!\w)"),
)
_TABLE_TITLE = re.compile(r"^\s*Table \w+[.:]?\s", re.M)
_BARE_HEADING = re.compile(r"\n\n([^\n:]{5,40}):?(?=\n\n?((?:[^\n]|\n(?!\s*\n)){1,3000}))")
_MAX_CREDITS = 8000
_LOWER_WORD = re.compile(r"(?<!\S)[^\WA-ZÀ-Þ\d_]{2}")
_SENTENCE_MARK = re.compile(r"[.!?:;,。](?:[\s\"”')\]]|$)")
_RULING = re.compile(r"\.{5}|\+-{3}|-{3}\+")
_REACH = 100
_FRONT_MATTER = 20_000


class Zones:
    """The structure of one result's document."""

    def __init__(self, result: Result) -> None:
        document = result.document
        self.document: Document = document if document.origin is not None else with_sections(document)
        self._entries = [pair for pair in result.definitions if pair.method == "abbreviation-list"]
        self._bracketed = {pair.short_span[0] for pair in result.definitions if pair.method == "brackets"}
        self._of: dict[RegionKind, Spans] = {}

    def of(self, kind: RegionKind) -> Spans:
        """The regions of one kind."""
        if kind not in self._of:
            self._of[kind] = Spans([region.span for region in self.document.regions if region.kind == kind])
        return self._of[kind]

    @cached_property
    def verbatim(self) -> Spans:
        """What is never rewritten."""
        return Spans([*self.code, *self.of("link")])

    @cached_property
    def code(self) -> Spans:
        """Such code, maths and addresses as the reader has left in the text."""
        return code_in(self.document.text)

    @cached_property
    def quotations(self) -> Spans:
        """Quotations, and the names and titles in quotation marks."""
        return Spans(quotation.span() for marks in _QUOTATIONS for quotation in marks.finditer(self.document.text))

    @cached_property
    def lists(self) -> Spans:
        ends = ((*pair.short_span, *pair.long_span) for pair in self._entries)
        return Spans([*self.of("abbreviation-list"), *((min(each), max(each)) for each in ends)])

    @cached_property
    def notes(self) -> Spans:
        """The lists of abbreviations that explain one table or figure."""
        lists = [r for r in self.document.regions if r.kind == "abbreviation-list" and r.label != "declarations"]
        run_in = [region.span for region in lists if region.label == "note"]
        if len(lists) == len(run_in) == 1:  # Alone, it is the document's own, unless a table comes just before.
            start = run_in[0][0]
            follows_table = self.of("table").overlaps((start - 300, start))
            if not follows_table and not _TABLE_TITLE.search(self.document.text, max(0, start - 2000), start):
                run_in = []
        spans, forms = [region.span for region in lists], Spans(pair.short_span for pair in self._entries)
        keys = legends(self.document.text, spans, self.of("table"), self.of("caption"), forms)
        return Spans([*self.of("caption"), *run_in, *keys])

    @cached_property
    def opening(self) -> int | None:
        """Where its introduction starts. A late one counts only at the top level, since each chapter may have one."""
        text, headings = self.document.text, [region for region in self.document.regions if region.kind == "heading"]
        top = min((heading.label or "" for heading in headings), default="")
        for heading in headings:
            start, end = heading.span
            is_early = start < _FRONT_MATTER or (4 * start < len(text) and (heading.label or "") == top)
            if is_early and _opening().fullmatch(text, start, end):
                return start
        typed = _opening().search(text, 0, _FRONT_MATTER)
        return typed.start() if typed else None

    @cached_property
    def glossaries(self) -> Spans:
        """The sections, or the whole page, in which each entry is read on its own."""
        stems = "|".join(languages.listed("headings", "glossary_stems"))
        title = re.compile(rf"(?:\S+ ){{0,3}}(?:{stems})", re.I)
        if any(title.match(self.document.text, *span) for span in self.of("title")):
            return Spans([(0, len(self.document.text))])
        return Spans(self._sections(title, 60))

    @cached_property
    def _descriptions(self) -> Spans:
        """What a page tells search engines, which is as brief as a title."""
        return Spans(r.span for r in self.document.regions if r.kind == "abstract" and r.label == "description")

    @cached_property
    def _asides(self) -> Spans:
        return Spans([*self.verbatim, *self.of("references"), *self.of("translation"), *self._credits])

    def role(self, offset: int) -> Role:
        if offset in self.lists:
            return "caption" if offset in self.notes else "list"
        if offset in self._asides or self._is_under_credits(offset):
            return "aside"
        if offset in self.of("title") or offset in self.of("heading"):
            return "heading"
        if offset in self.of("caption"):
            return "caption"
        if (
            offset in self.of("table")
            or offset in self._descriptions
            or not _is_in_sentence(self.document.text, offset, is_defining=offset in self._bracketed)
        ):
            return "table"
        return "caption" if offset in self._appendices else "prose"

    def scope(self, offset: int, scopes: Collection[str]) -> tuple[str, int]:
        """The kind and start of the innermost of `scopes` at `offset`. A record's abstract may come in parts."""
        if "caption" in scopes and (caption := self.of("caption").around(offset)):
            return "caption", caption[0]
        if "abstract" in scopes and (abstract := self.of("abstract").around(offset)):
            return "abstract", 0 if self.of("passage") else abstract[0]
        if "chapter" in scopes and (chapter := self.of("chapter").around(offset)):
            return "chapter", chapter[0]
        return "text", 0

    def page(self, offset: int) -> int:
        """The number of the innermost page that the document brings in at `offset`, or 0 for its own text."""
        number = bisect_right(self.pages, offset, key=lambda span: span[0])
        while number and self.pages[number - 1][1] <= offset:
            number -= 1
        return number

    @cached_property
    def pages(self) -> list[Span]:
        spans = (region.span for region in self.document.regions if region.kind == "page")
        return sorted(spans, key=lambda span: (span[0], -span[1]))

    def is_silenced(self, offset: int, rule: str) -> bool:
        return any(offset in self._silenced.get(name, ()) for name in ("", rule))

    def silenced_rules(self) -> Iterator[tuple[str, int]]:
        """Each rule that a comment names, with an offset on its line."""
        return ((name, next(iter(spans))[0]) for name, spans in self._silenced.items() if name and spans)

    @cached_property
    def _silenced(self) -> dict[str, Spans]:
        marked = [(region.span, region.label) for region in self.document.regions if region.kind == "silenced"]
        if format_of(self.document).is_plain_text:
            marked += silenced_in_plain_text(self.document.text)
        by_rule: dict[str, list[Span]] = {}
        for span, names in marked:
            for name in (names or "").strip(", ").split(","):
                by_rule.setdefault(name.strip(), []).append(span)
        return {name: Spans(spans) for name, spans in by_rule.items()}

    @cached_property
    def _credits(self) -> list[Span]:
        """Sections that are full of people's initials, funders and page numbers."""
        sections = [(start, min(end, start + _MAX_CREDITS)) for start, end in self._sections(_heading("credits"), 60)]
        passages = (r for r in self.document.regions if r.kind == "passage")
        sections += [region.span for region in passages if _heading("credits").match(region.label or "")]
        for key in ("role_lines", "credit_lines"):
            for pattern in languages.listed("review", key):  # One by one, since `re` finds a literal start quickly.
                lines = re.finditer(rf"{pattern}[^\n]*", self.document.text)
                sections += (self._with_start(line, of_paragraph=key == "role_lines") for line in lines)
        # A heading that was only typed in bold shows no end, so it takes one paragraph.
        for line in _BARE_HEADING.finditer(self.document.text):
            if _heading("credits").fullmatch(line[1].strip()) and line.start(1) not in self.of("heading"):
                sections.append(line.span(2))
        return sections

    def _is_under_credits(self, offset: int) -> bool:
        """JATS has sections that print no heading, such as the author notes."""
        if not format_of(self.document).has_unprinted_sections:
            return False
        return bool(_heading("credits").match(self.document.locate(offset).section or ""))

    def _with_start(self, line: re.Match[str], *, of_paragraph: bool) -> Span:
        """From the start of its sentence, or of its paragraph if that tells who did what."""
        text, earliest = self.document.text, max(0, line.start() - 1000)
        start = max(text.rfind("\n", earliest, line.start()) + 1, earliest)
        later = () if of_paragraph else (end for _, end in breaks(text, start, line.start() + 1))
        return max((start, *later)), line.end()

    @cached_property
    def _appendices(self) -> Spans:
        # A file that starts as an appendix has no other main text.
        return Spans(
            span for span in self._sections(_heading("appendices", r"\b"), 200) if 5 * span[0] > len(self.document.text)
        )

    def _sections(self, title: re.Pattern[str], longest: int) -> Iterator[Span]:
        """Those whose heading matches, each up to the next heading that is not below it."""
        text = self.document.text
        start, level = None, ""
        for heading in (region for region in self.document.regions if region.kind == "heading"):
            if start is not None and not (level and (heading.label or "") > level):
                yield start, heading.span[0]
                start = None
            if start is None and heading.span[1] - heading.span[0] < longest and title.match(text, *heading.span):
                start, level = heading.span[0], heading.label or ""
        if start is not None:
            yield start, len(text)


@cache
def _heading(kind: str, ending: str = "") -> re.Pattern[str]:
    """Matches the start of a heading of one kind, in any language and after any number."""
    return re.compile(rf"[\W\d]*(?:{'|'.join(languages.listed('headings', kind))}){ending}", re.I)


@cache
def _opening() -> re.Pattern[str]:
    titles = "|".join(languages.listed("headings", "openings"))
    return re.compile(rf"^(?:\w+ \d[.:]? )?[\d.I ]*(?:{titles}):?$", re.I | re.M)


def _is_in_sentence(text: str, offset: int, *, is_defining: bool) -> bool:
    """False for the tables, cover lines and contents pages that a format does not mark.

    A sentence that defines several names has as few small words as a table has.
    """
    *earlier, before = PARAGRAPH_BREAK.split(text[max(0, offset - _REACH) : offset])
    after, *later = PARAGRAPH_BREAK.split(text[offset : offset + _REACH])
    around = before + after
    words, small = len(around.split()), len(_LOWER_WORD.findall(around))
    if _RULING.search(around) or (words > 12 and 5 * small < words and not (is_defining and "," in around)):
        return False
    stands_alone = (earlier or offset <= _REACH) and later and len(around) < _REACH
    return not stands_alone or 2 * small >= words or bool(_SENTENCE_MARK.search(around.rstrip()[-3:]))
