"""Finds the occurrences of short forms, and links each to its definition."""

from collections.abc import Container, Sequence

from standsfor.document import Document
from standsfor.mentions._scan import Scans, scan
from standsfor.mentions.classifier import Candidate, Usage, candidates, classifier, is_ordinary_word, usage
from standsfor.mentions.undefined import outside_quiet_regions, with_known, with_tagged
from standsfor.result import Definition, Mention, Span

__all__ = ["Candidate", "Usage", "candidates", "is_ordinary_word", "link", "link_each", "usage"]


def link(
    document: Document,
    definitions: Sequence[Definition],
    *,
    tagged: Sequence[tuple[Span, float]] | None = None,
    known: Container[str] | None = None,
) -> list[Mention]:
    """Every mention in `document`, in order: the uses of `definitions`, and the acronyms that it never defines.

    `tagged`, a tagger's short forms, replaces the guesses at undefined acronyms. What is in `known` is an acronym
    whatever its shape.
    """
    mentions = scan(document.text, definitions, classifier(), tagged is None, known is not None)
    if tagged is not None:
        mentions, known = with_tagged(document.text, definitions, mentions, tagged), None
    return mentions if known is None and not document.regions else _settled(document, mentions, known)


def link_each(
    documents: list[Document],
    definitions: list[list[Definition]],
    known: Container[str] | None = None,
    undefined: bool = True,
) -> list[list[Mention]]:
    """What `link` gives for each document. Leaving out the `undefined` ones spares the classifier."""
    texts = [document.text for document in documents]
    scanned = Scans(texts, definitions, classifier(), known is not None, undefined).mentions()
    return [_settled(document, mentions, known) for document, mentions in zip(documents, scanned, strict=True)]


def _settled(document: Document, mentions: list[Mention], known: Container[str] | None) -> list[Mention]:
    if known is not None:
        mentions = with_known(document.text, mentions, known)
    return outside_quiet_regions(document, mentions) if document.regions else mentions
