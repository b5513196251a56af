"""What an undefined form shows by itself: its shape, and what lists, counts, labels and the starter know of it."""

from __future__ import annotations

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from standsfor.dictionary import Dictionary
from standsfor.mentions import is_ordinary_word, usage
from standsfor.review.confidence import Evidence
from standsfor.review.familiar import listing, unnumbered
from standsfor.review.work import Site
from standsfor.text.short_forms import spelling_key
from standsfor.text.words import LETTERS

VERDICTS = Path(__file__).with_name("undefined_verdicts.json")
"""For each form with labelled findings, from -1 if all were rejected to 1 if all were accepted."""

_INITIALS = re.compile(r"[A-Z]{1,2}-[A-Z]{1,2}|(?:[A-Z]\.){2,3}")
_WORD_INSIDE = re.compile(r"[a-z]{3}")
_FEW_LISTED = 5
_PASSAGES, _PASSAGE = 3, 1000
_BESIDE = 70
_STEM = 5


def of_shape(form: str) -> Evidence:
    letters = sum(map(str.isalpha, form))
    return {
        "two letters": letters <= 2,
        "three or four capitals": len(form) in (3, 4) and form.isalpha() and form.isupper(),
        "five letters or more": letters >= 5,
        "seven letters or more": letters >= 7,
        "has a digit": any(map(str.isdigit, form)),
        "has small letters": not form.isupper(),
        "ends in a small letter": form[-1].islower(),
        "made of words": bool(_WORD_INSIDE.search(form)),
        "has a mark": not form.isalnum(),
        "shaped like initials": bool(_INITIALS.fullmatch(form)),
        "spells a word": is_ordinary_word(form),
    }


def of_counts(form: str) -> Evidence:
    counts = usage(form)
    return {
        "authors use it": math.log1p(counts.used),
        "authors define it": math.log1p(counts.defined),
        "sources use it": math.log1p(counts.sources),
        "no author uses it": not counts.used,
        "authors leave it undefined": max(0.0, math.log((counts.used + 1) / (10 * counts.defined + 10))),
    }


def of_verdict(verdict: float) -> Evidence:
    return {"accepted elsewhere": max(verdict, 0), "rejected elsewhere": max(-verdict, 0)}


@cache
def verdicts() -> Mapping[str, float]:
    return dict(json.loads(VERDICTS.read_text(encoding="utf-8")))


class Fields:
    """The fields of known.toml that a work's forms belong to. "AMBER" is a program among programs of its kind."""

    def __init__(self, forms: Iterable[str]) -> None:
        self._counts = Counter(field for form in forms for field in _fields(spelling_key(form)))
        self._total = self._counts.total()

    def of_listing(self, form: str) -> Evidence:
        """The groups that list a form of the work, and for each the share of the other forms that are in its field."""
        key = spelling_key(form)
        own, groups = _fields(key), listing(key)
        others = self._total - len(own) + _FEW_LISTED
        signs = {f"akin to {group}": 1.0 for group in groups or listing(unnumbered(key)) or listing(key.upper())}
        for group, fields in groups.items():
            share = max(self._counts[field] - (field in own) for field in fields) / others
            signs |= {f"listed in {group}": 1, f"in the field of its {group}": 2 * math.sqrt(share)}
        is_term = groups.keys() == {"terms"}
        return {**signs, "only a term": is_term, "only a term of two letters": is_term and len(key) <= 2}


def _fields(key: str) -> set[str]:
    """Two letters mean something in every field, and so point to none."""
    return {field for fields in listing(key).values() for field in fields} if len(key) > 2 else set()


def of_senses(form: str, uses: Sequence[Site], introducing: Sequence[Site]) -> Evidence:
    """Whether a sense in the starter suits the passages of `uses`, and has its words beside one of `introducing`."""
    if form not in _starter():
        return {}
    passages = "\n\n".join(use.before(_PASSAGE) + use.written + use.after(_PASSAGE) for use in uses[:_PASSAGES])
    senses = _starter().lookup(form, passages)
    own = [sense for sense in senses if spelling_key(sense.short_form) == spelling_key(form)]
    nearby = [_stems(use.before(_BESIDE) + " " + use.after(_BESIDE)) for use in introducing]
    wordings = [stems for sense in senses if len(stems := _stems(sense.long_form)) > 1]
    return {
        "has a sense": True,
        "number of senses": math.log1p(len(own)),
        "a sense suits": senses[0].confidence or 0,
        "a common noun suits": sum(sense.confidence or 0 for sense in senses if sense.long_form[:1].islower()),
        "a sense's words beside it": any(len(each & near) > 0.6 * len(each) for each in wordings for near in nearby),
    }


def _stems(text: str) -> set[str]:
    return {word[:_STEM].lower() for word in LETTERS.findall(text) if len(word) > 3}


@cache
def _starter() -> Dictionary:
    return Dictionary()
