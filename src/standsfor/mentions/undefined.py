"""What a dictionary, a tagger and a document's structure change about the undefined acronyms."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from standsfor.core.spans import Spans
from standsfor.document import Document
from standsfor.mentions.classifier import usage
from standsfor.result import Definition, Mention, Span, form
from standsfor.text.short_forms import base_form, is_acronym, spelling_key

_KNOWN = 0.6
"""The confidence in a word that only a dictionary takes for an acronym."""

_IDENTIFIER = re.compile(r"\w{1,48}")
_base_form = lru_cache(1 << 12)(base_form)


def with_known(text: str, mentions: list[Mention], known: Container[str]) -> list[Mention]:
    """Keep those of the scan's rejected words (confidence 0) that are `known`, and split compounds of known parts."""

    def is_known(short_form: str) -> bool:
        return short_form in known or ((base := _base_form(short_form)) != short_form and base in known)

    kept: list[Mention] = []
    has_identifiers = "_" in text
    for mention in mentions:
        if mention.definition is not None:
            kept.append(mention)
        elif not kept or kept[-1].span[1] <= mention.span[0]:
            stands_anyway = mention.confidence and mention.short_form.isalnum() and not has_identifiers
            kept += [mention] if stands_anyway else _known_readings(text, mention, is_known)
    return kept


def _known_readings(text: str, mention: Mention, is_known: Callable[[str], bool]) -> list[Mention]:
    start, end = mention.span
    if text[end : end + 1] == "_" or text[start - 1 : start] == "_":
        whole = _IDENTIFIER.match(text, start)
        if whole and text[start - 1 : start] != "_" and whole.end() >= end and is_known(whole[0]):
            return [_undefined(text, whole.span(), _KNOWN)]
        if not mention.confidence:
            return []
    if is_known(mention.short_form):
        return [mention if mention.confidence else replace(mention, confidence=_KNOWN)]
    if not mention.confidence:
        return []
    if not mention.short_form.isalnum():
        parts = [part for part in _IDENTIFIER.finditer(text, start, end) if is_acronym(part[0])]
        if any(is_known(part[0]) for part in parts):
            return [_undefined(text, part.span(), mention.confidence) for part in parts]
    return [mention]


def with_tagged(
    text: str, definitions: Sequence[Definition], linked: list[Mention], tagged: Iterable[tuple[Span, float]]
) -> list[Mention]:
    """Add a tagger's short forms to the linked ones.

    Where the two overlap the link holds, unless the tagger saw a longer acronym, such as "R-CNN" around "CNN".
    """
    defining = {pair.short_span for pair in definitions}
    merged: list[Mention] = []
    position = 0
    for span, confidence in sorted(tagged):
        while position < len(linked) and linked[position].span[1] <= span[0]:
            merged.append(linked[position])
            position += 1
        mention = _undefined(text, span, confidence)
        if not mention.short_form or (merged and merged[-1].span[1] > span[0]):
            continue
        last = position
        while last < len(linked) and linked[last].span[0] < span[1]:
            last += 1
        inside = linked[position:last]
        if not inside:
            merged.append(mention)
        elif len(inside) == 1 and inside[0].span not in defining and _contains(span, inside[0].span):
            rest = text[span[0] : inside[0].span[0]] + text[inside[0].span[1] : span[1]]
            if spelling_key(mention.short_form) == spelling_key(inside[0].short_form):
                merged.append(replace(inside[0], short_form=mention.short_form, span=span))
                position = last
            elif any(map(str.isupper, rest)):
                merged.append(mention)
                position = last
    return merged + linked[position:]


def outside_quiet_regions(document: Document, mentions: list[Mention]) -> list[Mention]:
    """`mentions` less the undefined ones in reference lists, and the unheard-of ones in headings set in capitals."""
    references, shouted = [], []
    for region in document.regions:
        if region.kind == "references":
            references.append(region.span)
        elif region.kind in ("title", "heading") and document.text[region.span[0] : region.span[1]].isupper():
            shouted.append(region.span)
    if references:
        quiet = Spans(references)
        mentions = [m for m in mentions if m.definition is not None or m.span[0] not in quiet]
    if shouted:
        quiet = Spans(shouted)
        mentions = [
            m for m in mentions if m.definition is not None or m.span[0] not in quiet or usage(m.short_form).defined
        ]
    return mentions


def _undefined(text: str, span: Span, confidence: float) -> Mention:
    return Mention(form(text, span), span, None, None, None, confidence)


def _contains(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
