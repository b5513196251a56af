"""The acronyms that a work leaves undefined, for `check` and `glossary` alike."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from standsfor.review import evidence, undefined_form, undefined_uses
from standsfor.review.approved import load_approved
from standsfor.review.confidence import Evidence, chance
from standsfor.review.familiar import is_familiar
from standsfor.review.rule_table import SURE
from standsfor.review.settings import Settings
from standsfor.review.suggestions import suggestions
from standsfor.review.work import Site, Term, Work
from standsfor.text.long_forms import long_form_key
from standsfor.text.short_forms import short_form_key, spelling_key

WEIGHTS = Path(__file__).with_name("undefined.json")
_BESIDE = 14
"""How many characters may part a short form from the phrase that explains it."""
_SHORT_WORK = 20_000
_VERSION = re.compile(r" v?\d[\d.]*$")


class Undefined(NamedTuple):
    term: Term
    first_use: Site
    suggestion: str | None
    confidence: float


def undefined_terms(work: Work, settings: Settings) -> Iterator[Undefined]:
    """Each term that surely needs a definition and has none, or under `strict` each that may."""
    return (found for found, _ in suspects(work, settings) if settings.strict or found.confidence >= SURE)


def suspects(work: Work, settings: Settings) -> Iterator[tuple[Undefined, Evidence]]:
    """Each term without a definition that could be reported, with the evidence that it needs one."""
    approved = load_approved(settings.approved)
    wanted: dict[Term, list[Site]] = {}
    for term in work.terms:
        if term.definitions or settings.is_exempt(term.short_form) or term.short_form in approved.banned:
            continue
        if uses := [use for use in term.uses if use.is_checked] or [use for use in term.uses if use.is_words]:
            wanted[term] = uses
    text = "\t".join(part.text for part in work.parts)
    offered = suggestions(text, {term.short_form: uses[0].at for term, uses in wanted.items()})
    defined = {short_form_key(term.short_form) for term in work.terms if term.definitions}
    versioned = {_VERSION.sub("", term.short_form) for term in work.terms if term.definitions}
    unknown = [term.short_form for term in wanted if not settings.is_well_known(term.short_form)]
    families = Counter(map(_family, unknown))
    fields = undefined_form.Fields(term.short_form for term in work.terms)
    for term, uses in wanted.items():
        form, first, phrase = term.short_form, first_use(uses), offered.get(term.short_form)
        is_passed_over = not first.is_checked or settings.is_well_known(form) or form in versioned
        if is_passed_over and not settings.strict:
            continue
        guess = approved.meaning(form) or next((use.guess for use in term.uses if use.guess), None)
        beside = long_form_key(first.beside(len(phrase) + _BESIDE)) if phrase else ""
        is_explained = phrase is not None and long_form_key(phrase) in beside
        stem = short_form_key(form.rstrip("0123456789-‐").removesuffix("S"))
        introducing = list(dict.fromkeys([*term.uses[:2], first]))
        signs = {
            "undefined": 1,
            **undefined_form.of_shape(form),
            **undefined_form.of_counts(form),
            **undefined_form.of_verdict(undefined_form.verdicts().get(spelling_key(form), 0)),
            **undefined_form.of_senses(form, uses, introducing),
            **fields.of_listing(form),
            **undefined_uses.of_uses(uses),
            **undefined_uses.of_explanation(introducing),
            "spelled out in the work": phrase is not None and not is_explained,
            "spelled out more than once": phrase is not None and text.count(phrase) > 1,
            "spelled out beside it": is_explained,
            "a dictionary has it": guess is not None,
            "the house wants it defined": bool(approved.entries(form)) or is_familiar(form),
            "its stem is defined": stem in defined,
            "only in long forms": first.is_in_long_form,
            "only in captions": first.role == "caption",
            "a gene's shape": work.is_genetics and form[-1].isdigit(),
            "length of the work": math.log(max(len(text), _SHORT_WORK) / _SHORT_WORK),
            "among genes": work.is_genetics,
            "one of a family": math.log(families[_family(form)] or 1),
            "not in English": not first.part.wording.english,
        }
        signs |= _jointly(signs)
        confidence = chance(signs, passed_over=is_passed_over, file=WEIGHTS)
        yield Undefined(term, first, guess or phrase, confidence), signs


def _jointly(signs: Evidence) -> Evidence:
    """Where no list knows a form, its shape and its uses must tell, and so weigh more."""
    is_stranger = not any(signs.get(f"akin to {group}") for group in ("names", "shop_talk", "terms"))
    is_plain = signs["three or four capitals"] and signs["ever in plain prose"]
    return {
        "plain capitals": is_plain,
        "plain capitals of a stranger": is_plain and is_stranger,
        "a stranger in plain prose": is_stranger and signs["ever in plain prose"],
        "uses of a stranger": is_stranger * signs["uses"],
        "two letters in plain prose": signs["two letters"] and signs["ever in plain prose"],
    }


def _family(short_form: str) -> str:
    """What labels such as "MT-A" and "MT2" share."""
    return re.split(r"(?<=.)[-‐\d]", short_form)[0]


def first_use(uses: list[Site]) -> Site:
    """The first where a definition could go: in running text, and in no label such as "SP 800-53"."""
    return min(
        [use for use in uses if use.is_checked][:50] or uses[:50],
        key=lambda use: (use.is_in_long_form, use.role != "prose", evidence.is_numbered(use)),
    )
