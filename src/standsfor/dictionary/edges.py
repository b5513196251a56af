"""Settles where a long form starts, from how a corpus defines its short form."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from operator import attrgetter

from standsfor.dictionary.sense import sense_key
from standsfor.result import Definition, form
from standsfor.text.alignment import align
from standsfor.text.long_forms import key_words

NEARBY_WORDS = 2
REACH = 40
"""How many characters to the left of a long form its other edges are looked for."""
GLOSSARY_SUPPORT = 10
"""The number of documents that a glossary's entry is worth."""

Support = Mapping[str, int]
"""How many documents define each sense of one short form, by the sense's key."""

_EDGE = re.compile(r"(?<![^\s/(\[\"“‘'—])[^\W_]")
_BRACKETED = re.compile(r"\(([^\s(),;][^(),;\n]{1,15})[),;]")
_TIMES_COMMONER = 3
_ALIGNMENT_SLACK = 0.15
_LONGEST_LONG_FORM = 120
_KNOWN_PAIR = 0.9


def _known_edges(phrase: str, support: Support) -> Iterator[tuple[int, int]]:
    """Each (documents, offset) at which the rest of `phrase` is a known sense."""
    for edge in _EDGE.finditer(phrase):
        rest = phrase[edge.start() :]
        # A first word that the key leaves out, such as "the", is no part of the sense.
        if (documents := support.get(sense_key(rest))) and all(key_words(rest)[:1]):
            yield documents, edge.start()


def _needed_to_move(own: str, own_documents: int, support: Support) -> int:
    """The documents that another edge of the sense with this key needs, or 0 if none has so many."""
    needed = max(2, _TIMES_COMMONER * own_documents)
    for key, documents in support.items():
        if documents >= needed and (key.endswith(own) or own.endswith(key)):
            return needed
    return 0


def movable(support: Support) -> list[str]:
    """The keys of the senses whose edge `settled_start` may move."""
    common = {key: documents for key, documents in support.items() if documents >= _TIMES_COMMONER}
    return [key for key in support if _needed_to_move(key, support[key], common)] if common else []


def settled_start(short_form: str, phrase: str, start: int, support: Support) -> int:
    """Where the long form that ends `phrase` starts, given that it was found at `start`.

    The edge moves to one that is several times commoner, unless the letters fit clearly better where it is.
    """
    own = sense_key(phrase[start:])
    if not (needed := _needed_to_move(own, support.get(own, 0), support)):
        return start
    documents, edge = max(_known_edges(phrase, support), default=(0, start))
    if documents < needed:
        return start
    loss = align(short_form, phrase[start:]).score - align(short_form, phrase[edge:]).score
    return start if loss > _ALIGNMENT_SLACK else edge


def corrected(text: str, definitions: list[Definition], supports: Callable[[str], list[Support]]) -> list[Definition]:
    """`definitions` with settled edges, and with each known `LF (SF)` that is not among them."""
    settled = [_settled(text, pair, supports(pair.short_form)) for pair in definitions]
    taken = {start for pair in definitions for start in (pair.short_span[0], pair.long_span[0])}
    for bracket in _BRACKETED.finditer(text):
        if bracket.start(1) in taken or not supports(short_form := form(text, bracket.span(1))):
            continue
        end = bracket.start() - text[bracket.start() - 1 : bracket.start()].isspace()
        reach = _reach(text, end, _LONGEST_LONG_FORM)
        phrase = text[reach:end]
        whole = sense_key(phrase)
        ending = (support for support in supports(short_form) if whole.endswith(tuple(support)))
        known = (max(_known_edges(phrase, support), default=None) for support in ending)
        if phrase[-1:].isalnum() and (best := next(filter(None, known), None)):
            long_span = (reach + best[1], end)
            settled.append(
                Definition(short_form, form(text, long_span), bracket.span(1), long_span, _KNOWN_PAIR, "dictionary")
            )
    return sorted(settled, key=attrgetter("short_span"))


def _reach(text: str, offset: int, characters: int) -> int:
    """Up to `characters` back from `offset`: not into a word, nor past a bracket or the end of a paragraph."""
    start = max(0, offset - characters)
    while 0 < start < offset and not text[start - 1].isspace():
        start += 1
    return max(start, text.rfind(")", start, offset) + 1, text.rfind("\n\n", start, offset) + 1)


def _settled(text: str, pair: Definition, supports: list[Support]) -> Definition:
    start, end = pair.long_span
    if end > pair.short_span[0] or len(pair.long_parts) > 1 or not supports:
        return pair
    own = sense_key(pair.long_form)
    for support in supports:
        if _needed_to_move(own, support.get(own, 0), support):
            reach = _reach(text, start, REACH)
            edge = reach + settled_start(pair.short_form, text[reach:end], start - reach, support)
            if edge != start:
                return replace(pair, long_form=form(text, (edge, end)), long_span=(edge, end))
        if own in support:
            break
    return pair
