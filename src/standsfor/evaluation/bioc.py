"""Pairs in BioC XML, as in the Ab3P, BIOADI and MEDSTRACT corpora."""

from __future__ import annotations

from lxml import etree

from standsfor.errors import InputError
from standsfor.evaluation.samples import Dataset, Pair, Sample
from standsfor.result import Span, form

_PASSAGE_BREAK = "\n\n"
_DRIFT = 16
"""How far a form is sought from its offset: some corpora count bytes, not characters."""


def load_bioc(content: bytes, name: str, dataset: Dataset) -> Dataset:
    """Add one sample for each document. An annotation's own text is its form, whatever its offsets say."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    try:
        collection = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: line {error.lineno}: not valid XML: {error.msg}") from None
    if collection.tag != "collection":
        raise InputError(f"{name}: not BioC, as the root element is not <collection>")
    for number, document in enumerate(collection.iterfind("document"), 1):
        id = (document.findtext("id") or "").strip() or str(number)
        try:
            dataset.samples.append(_sample(document, id, dataset, f"{name}: document {id}"))
        except InputError:
            raise
        except ValueError:
            raise InputError(f"{name}: document {id}: an offset or length is not a number") from None
    return dataset


def _sample(document: etree._Element, id: str, dataset: Dataset, place: str) -> Sample:
    texts: list[str] = []
    passages: list[Span] = []
    forms: dict[str | None, tuple[str, Span | None]] = {}
    pairs: list[Pair] = []

    def add_pairs(holder: etree._Element) -> None:
        for relation in holder.iterfind("relation"):
            nodes = {node.get("role"): node.get("refid") for node in relation.iterfind("node")}
            if "ShortForm" not in nodes or "LongForm" not in nodes:
                continue
            if nodes["ShortForm"] not in forms or nodes["LongForm"] not in forms:
                dataset.reject(f"{place}: relation {relation.get('id')} refers to a missing annotation")
                continue
            (short, short_span), (long, long_span) = forms[nodes["ShortForm"]], forms[nodes["LongForm"]]
            pairs.append(Pair(short, long, short_span, long_span))

    for passage in document.iterfind("passage"):
        for part in [*passage.iterfind("sentence"), passage]:
            text = part.findtext("text") or ""
            start = passages[-1][1] + len(_PASSAGE_BREAK) if passages else 0
            if text:
                texts.append(text)
                passages.append((start, start + len(text)))
            for annotation in part.iterfind("annotation"):
                words, span = _annotated(annotation, text, int(part.findtext("offset") or 0))
                forms[annotation.get("id")] = (words, span and (start + span[0], start + span[1]))
            add_pairs(part)
    for annotation in document.iterfind("annotation"):
        forms[annotation.get("id")] = _annotated(annotation, "", 0)
    add_pairs(document)
    short_spans = tuple(sorted({pair.short_span for pair in pairs if pair.short_span}))
    long_spans = tuple(sorted({pair.long_span for pair in pairs if pair.long_span}))
    return Sample(id, _PASSAGE_BREAK.join(texts), short_spans, long_spans, tuple(pairs), tuple(passages))


def _annotated(annotation: etree._Element, text: str, offset: int) -> tuple[str, Span | None]:
    """An annotation's form, and its span in the passage's `text` if it is one stretch of that."""
    stated = annotation.findtext("text") or ""
    words = " ".join(stated.split())
    locations = annotation.findall("location")
    if len(locations) != 1:
        return words, None
    start = int(locations[0].get("offset", "")) - offset
    end = start + int(locations[0].get("length", ""))
    if 0 <= start < end <= len(text) and words in ("", form(text, (start, end))):
        return form(text, (start, end)), (start, end)
    found = text.find(stated, max(0, start - _DRIFT), max(0, end + _DRIFT)) if words else -1
    return words, (found, found + len(stated)) if found >= 0 else None
