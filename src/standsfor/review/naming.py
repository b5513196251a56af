"""Tells the acronyms that an editor wants defined from the names, codes and symbols that only look like them."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from standsfor.dictionary import Dictionary
from standsfor.mentions.variants import base_form, is_plural, spelling_key
from standsfor.review.settings import Settings
from standsfor.review.signs import Sign, sign_at
from standsfor.review.work import Site, Term, Work

_LETTERS = re.compile(r"[^\W\d_]{2,6}(?:[-‐&][^\W\d_]{1,5})?")
_MIXED_CASE = re.compile(
    r"[a-z]{1,2}[A-Z]{2,4}|[A-Z]{1,3}[a-z]{1,2}[A-Z]{1,3}|[A-Z]{3,4}[a-z]|[A-Z][a-z]{2}[A-Z][a-z]{2}"
)
_WITH_DIGIT = re.compile(r"\d-?[A-Z]{2,4}|[A-Z]{1,2}\d[A-Z]{1,2}")
_NOTATION = re.compile(r"[A-Z][a-z]{1,2}[A-Z]?[IV]+|p[A-Z]{3}.*|(?:Me|Et|Bu|Ph|Ac)[A-Z]+|([A-Z])\1{2,}")
"""Restriction enzymes, oxidation states, plasmids, solvents and placeholders."""
_GENOTYPE = re.compile(r"[ACGTU]+|([A-Z])\1")
_SAID_AS_WORD = re.compile(r"(?:[^AEIOUY]{0,2}[AEIOUY]{1,2})+[^AEIOUY]{0,3}")
_DETERMINER = re.compile(r"\b(?:an?|the|each|every|our|this) $", re.I)
_PROTEIN = re.compile(r"factor|protein|receptor|interleukin|homolog|gene\b|target of|[a-z]{3}(?<!e)ase\b", re.I)

_MAX_USES = 30


class Judge:
    """Weighs a short form's shape, the company that it keeps, and whether other authors define it."""

    def __init__(self, work: Work, settings: Settings) -> None:
        self._settings = settings
        self._genetics = work.is_genetics
        self._defined = {spelling_key(term.short_form) for term in work.terms if term.definitions}

    def wants_definition(self, term: Term, uses: list[Site], *, explained: bool) -> bool:
        """`uses` are those in the author's prose. A term is `explained` if a long form for it is known."""
        short_form, uses = term.short_form, uses[:_MAX_USES]
        counted = any(is_plural(use.written) for use in uses)
        authors, is_protein = _attestation(short_form) if len(short_form) > 2 else (0, False)
        attested = authors > 1 and not (self._genetics and is_protein and len(uses) < 3)
        if not (explained or attested or self._has_shape(short_form, counted or len(uses) > 4)):
            return False
        signs = [sign_at(use, self._is_familiar, genetics=self._genetics) for use in uses]
        if explained or (attested and short_form.isalpha()):
            return min(signs) <= Sign.CROWDED
        clean = [use for use, sign in zip(uses, signs, strict=True) if sign == Sign.NONE]
        if counted and min(signs) <= Sign.CROWDED:
            return True
        if 3 * signs.count(Sign.NAME) >= len(signs) or 4 * len(clean) < len(signs):
            return False
        # Two letters are as often a variable, a label or someone's initials.
        return len(short_form) > 2 or len(clean) > 1 or bool(_DETERMINER.search(clean[0].before(8)))

    def _has_shape(self, short_form: str, is_habitual: bool) -> bool:
        if _WITH_DIGIT.fullmatch(short_form):
            return is_habitual
        if not _LETTERS.fullmatch(short_form) or _NOTATION.fullmatch(short_form):
            return False
        if self._genetics and _GENOTYPE.fullmatch(short_form):
            return False
        if not short_form.isupper():
            return bool(_MIXED_CASE.fullmatch(short_form)) and (is_habitual or not self._genetics)
        # A long one that can be said as a word is most often the name of a program, a trial or an instrument.
        return is_habitual or len(short_form) < 5 or not _SAID_AS_WORD.fullmatch(short_form)

    def _is_familiar(self, word: str) -> bool:
        return spelling_key(word) in self._defined or self._settings.is_well_known(word)


@cache
def _starter() -> Dictionary:
    return Dictionary()


@lru_cache(maxsize=1 << 12)
def _attestation(short_form: str) -> tuple[int, bool]:
    """How many documents behind the starter dictionary define this very spelling, and whether mostly as a protein."""
    senses = [sense for sense in _starter().lookup(short_form) if base_form(sense.short_form) == short_form]
    return sum(sense.documents for sense in senses), bool(senses and _PROTEIN.search(senses[0].long_form))
