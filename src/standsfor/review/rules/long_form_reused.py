"""`long-form-reused`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import takewhile

from standsfor import languages
from standsfor.review import caution, evidence
from standsfor.review.confidence import Evidence
from standsfor.review.familiar import is_known_term
from standsfor.review.messages import Report, as_habit, lines, report, times, where
from standsfor.review.passage import of_passage
from standsfor.review.phrases import WORD, Phrases
from standsfor.review.rules.context import Review
from standsfor.review.rules.signs import of_setting, of_shape
from standsfor.review.work import Scope, Site, Term
from standsfor.text.short_forms import is_acronym
from standsfor.text.words import minor_words, stop_words

_NEXT_SENTENCE = 300
_OPENING = 60
_HABIT = 4
"""From this many repeats on, they are one habit, and one finding."""


def long_form_reused(review: Review) -> Iterator[Report]:
    forms = {term.short_form for term in review.terms}
    for (term, definition), repeats in _repeats(review).items():
        form = term.short_form
        shared = {
            "long-form-reused": 1,
            **evidence.of_pair(definition),
            **of_shape(definition),
            "short form never in prose": not any(use.role == "prose" for use in term.uses),
            "one word": len(WORD.findall(definition.long_form)) == 1,
            "one short word": definition.long_form.isalpha() and len(definition.long_form) < 10,
            "clipped word": definition.long_form.isalpha() and definition.long_form.lower().startswith(form.lower()),
            "mostly spelled out": max(0.0, math.log(len(repeats) / max(len(term.uses), 1))),
            "a clause": not languages.words("words", "outside_terms").isdisjoint(definition.long_form.split()),
            "spelled-out familiar form": review.settings.is_well_known(form),
        }
        reports = [
            report(
                "long-form-reused",
                site,
                f'"{site.written}" can be {form}, which is defined {where(definition, site)}',
                short_form=form,
                suggestion=form,
                related=definition,
                evidence={
                    **shared,
                    **_signs(site, definition),
                    "words for their short form": caution.explains(site, form),
                    "words ending a longer term": _ends_longer_term(site, form, forms),
                    "words beside their short form": form in WORD.findall(site.beside(_OPENING)),
                },
                passed_over=not site.is_own_prose,
            )
            for site in repeats
            if review.wants(passed_over=not site.is_own_prose)
        ]
        yield from as_habit(
            reports, _HABIT, lambda sites: f"it is spelled out {times(len(sites))} in all{lines(sites)}"
        )


def _repeats(review: Review) -> dict[tuple[Term, Site], list[Site]]:
    phrases: Phrases[Term] = Phrases()
    starts: dict[tuple[Term, Scope], Site] = {}
    for term in review.terms:
        for site in term.definitions:
            if site.is_sure or site is term.definitions[0]:
                phrases.add(site.long_form, term)
        if term.definitions and review.use_count(term) and not review.is_everyday(term):
            for site in _definitions_in_prose(term):
                starts.setdefault((term, site.scope), site)
    repeats: dict[tuple[Term, Site], list[Site]] = {}
    for part in review.parts if starts else ():
        for span, (term, *_) in phrases.find(part.text):
            if part.long_forms.overlaps(span) or part.zones.of("managed").overlaps(span):
                continue
            site = review.site(part, span)
            definition = starts.get((term, site.scope))
            if definition and definition.at < site.at and site.is_words and not _is_beside(site, term.short_form):
                repeats.setdefault((term, definition), []).append(site)
    return repeats


def _definitions_in_prose(term: Term) -> list[Site]:
    """Where the reader meets the definition: a macro such as \\gls prints it at its first use."""
    managed = [use for use in term.uses if use.span[0] in use.part.zones.of("managed")]
    return sorted((site for site in managed + term.definitions if site.role == "prose"), key=lambda site: site.at)


def _is_beside(site: Site, short_form: str) -> bool:
    """Next to its short form, it is being explained."""
    near = f"{site.written} {site.beside(len(short_form) + 6)}"
    return short_form in (WORD.findall(near) if short_form.isalnum() else near)


def _ends_longer_term(site: Site, short_form: str, forms: set[str]) -> bool:
    """Whether the word before makes it another known term, as "peak" does "signal-to-noise ratio"."""
    word = site.words_before[0]
    if not word.isalpha() or word.lower() in stop_words():
        return False
    longer = word[0].upper() + short_form
    return longer in forms or (len(short_form) > 2 and is_known_term(longer))


def _heading_above(site: Site) -> str:
    """The heading that it follows within a line or so. A section opens by introducing its subject."""
    start = site.part.text.rfind("\n\n", max(0, site.span[0] - _OPENING), site.span[0])
    heading = site.part.zones.of("heading").around(start - 1)
    return site.part.text[slice(*heading)] if heading else ""


def _signs(site: Site, definition: Site) -> Evidence:
    """Whether the short form could take the place of these words."""
    before, after = [word.lower() for word in site.words_before], site.words_after
    is_capitalized = site.written.rpartition(" ")[2][0].isupper() and " " in site.written
    is_other_number = site.written.endswith("s") and not definition.long_form.endswith("s")
    as_word = languages.words("review", "before_word")
    return {
        "words in a name": is_capitalized and (evidence.follows_name(site) or evidence.precedes_name(site)),
        "words in a title": is_capitalized and before[0] in minor_words() and site.words_before[1].istitle(),
        "words in brackets": evidence.is_bracketed(site),
        "words with new capitals": is_capitalized and not definition.long_form.rpartition(" ")[2][:1].isupper(),
        **of_passage(site),
        **of_setting(site),
        "words under their heading": site.written.lower() in _heading_above(site).lower(),
        "words of several capitals": is_capitalized,
        "words after an indefinite article": before[0] in ("a", "an"),
        "words without their capitals": site.written.islower() and definition.long_form.istitle(),
        "words just after the definition": site.at - definition.at < _NEXT_SENTENCE,
        "words after a name": evidence.follows_name(site) or is_acronym(site.words_before[0]),
        "words defined in the front matter": definition.is_in_front and not site.is_in_front,
        "words for one of a kind": definition.long_form.istitle() and (before[0] in ("a", "an") or is_other_number),
        "words joined": evidence.is_joined(site),
        "words as words": not as_word.isdisjoint(
            takewhile(lambda word: word in as_word or word in minor_words(), before[:3])
        ),
        "words in another term": "(" in after[:3] and is_acronym(after[after.index("(") + 1]),
        "words being explained": after[0] == "is" and after[1] in ("a", "an", "defined"),
        "words as a label": not before[0].isalnum() and before[0] != "," and after[0] in (":", "", "–", "—", "."),
    }
