"""MEDLINE and PubMed XML: one document a citation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from standsfor.document import Document, RegionKind
from standsfor.formats._thinning import without
from standsfor.formats.accents import cleaned
from standsfor.formats.notes import is_citation, is_isotope
from standsfor.formats.passages import Passage, document_of
from standsfor.formats.source import Source
from standsfor.formats.xml import Element, records, text_of

_UNREAD = b"""
ArticleDate AuthorList ChemicalList CitationSubset CoiStatement CommentsCorrectionsList DateCompleted DateRevised
ELocationID GrantList InvestigatorList Journal KeywordList Language MedlineJournalInfo MeshHeadingList Pagination
PublicationTypeList PubmedData
""".split()
_LITERAL = re.compile(rb"!(?:--|\[)")  # In a comment or CDATA, a tag is only text.


def read(source: Source) -> Iterator[Document]:
    """The citations, streamed, with their PMIDs as ids."""
    tags = ("MedlineCitation", "BookDocument", "PubmedArticle", "PubmedBookArticle", "DeleteCitation")
    for number, element in enumerate(records(source, *tags, thinned=_Thinner()), 1):
        if element.tag in tags[:2]:  # The other tags are listed so that they are freed too.
            name = text_of(_child(element, "PMID")).strip() or f"{source.name}:{number}"
            passages = [passage for passage in _passages(element) if passage.text]
            yield document_of(name, passages, source.name, {"format": "medline"})


class _Thinner:
    """Cuts authors, references and the like from blocks of XML. They are most of it, and parsing is slow."""

    _has_literals = False

    def __call__(self, block: bytes) -> bytes:
        self._has_literals = self._has_literals or bool(b"!" in block and _LITERAL.search(block))
        return block if self._has_literals else without(block, _UNREAD)


def _passages(citation: Element) -> Iterator[Passage]:
    article = next(citation.iterchildren("Article"), citation)
    title = _child(article, "ArticleTitle")
    yield _passage(article.find("Book/BookTitle") if title is None else title, "title", "title")
    for part in (part for each in article.iterchildren("Abstract") for part in each.iterchildren("AbstractText")):
        label = part.get("Label") or "abstract"
        yield _passage(part, label, "abbreviation-list" if "ABBREVIATION" in label.upper() else "abstract")
    yield _passage(_child(article, "VernacularTitle"), "title", "translation")
    for other in citation.iterchildren("OtherAbstract"):
        kind: RegionKind = "abstract" if other.get("Language", "eng") == "eng" else "translation"
        yield from (_passage(part, part.get("Label") or "abstract", kind) for part in other.iterfind("AbstractText"))


def _child(element: Element, tag: str) -> Element | None:
    """Several times as fast as `find`."""
    return next(element.iterchildren(tag), None)


def _passage(element: Element | None, label: str, kind: RegionKind) -> Passage:
    if element is None:
        return Passage("")
    for raised in element.iterchildren("sup"):
        previous = raised.getprevious()
        before = element.text if previous is None else text_of(previous) + (previous.tail or "")
        if is_citation(before or "", text_of(raised)) and not is_isotope(text_of(raised), raised.tail or " "):
            raised.text, raised[:] = None, []
    return Passage(cleaned(text_of(element).strip()), label, kind)
