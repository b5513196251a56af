"""`unused` and `long-form-reused`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from standsfor.review.messages import Report, report, times, where
from standsfor.review.naming import is_quoted
from standsfor.review.phrases import Phrases
from standsfor.review.rules.context import Review
from standsfor.review.work import Scope, Site, Term

_HABIT = 4
"""From this many repeats on, a long form that outnumbers its short form is one fault, not many."""


def unused(review: Review) -> Iterator[Report]:
    least = review.settings.min_uses
    for term in review.terms:
        site = next((site for site in term.definitions if site.role == "prose" or site.is_declared), None)
        # A caption explains the labels in its figure, which are not in the text.
        if site is None or any(other.role == "float" or other.scope[0] == "caption" for other in term.definitions):
            continue
        if (count := review.use_count(term)) < least:
            used = f"used only {times(count)}; the minimum is {least}" if count else "never used"
            yield report(
                "unused", site, f"{term.short_form} is {'declared' if site.is_declared else 'defined'} but {used}"
            )


def long_form_reused(review: Review) -> Iterator[Report]:
    for (term, definition), repeats in _repeats(review).items():
        short_form = term.short_form
        uses = sum(use.scope == definition.scope for use in term.uses)
        if len(repeats) >= _HABIT and len(repeats) > uses:
            more = f" (it is spelled out {times(len(repeats))} after that)"
            repeats = repeats[:1]
        else:
            more = ""
        for site in repeats:
            message = f'"{site.written}" can be {short_form}, which is defined {where(definition, site)}{more}'
            yield report(
                "long-form-reused", site, message, short_form=short_form, suggestion=short_form, related=definition
            )


def _repeats(review: Review) -> dict[tuple[Term, Site], list[Site]]:
    phrases: Phrases[Term] = Phrases()
    starts: dict[tuple[Term, Scope], Site] = {}
    for term in review.terms:
        for long_form in {site.long_form for site in term.definitions}:
            phrases.add(long_form, term)
        if term.definitions and review.use_count(term) and not review.settings.is_well_known(term.short_form):
            for site in _definitions_in_prose(term):
                starts.setdefault((term, site.scope), site)
    repeats: dict[tuple[Term, Site], list[Site]] = {}
    for part in review.parts if starts else ():
        for span, terms in phrases.find(part.text):
            if part.long_forms.overlaps(span) or part.zones.of("managed").overlaps(span):
                continue
            site = review.site(part, span)
            definition = starts.get((terms[0], site.scope))
            if definition and definition.at < site.at and site.role == "prose" and _is_the_term(site, terms[0]):
                repeats.setdefault((terms[0], definition), []).append(site)
    return repeats


def _definitions_in_prose(term: Term) -> list[Site]:
    """Where the reader meets the definition: a macro such as \\gls prints it at its first use."""
    managed = [use for use in term.uses if use.role == "prose" and use.span[0] in use.part.zones.of("managed")]
    written = [site for site in term.definitions if site.role == "prose"]
    return sorted(managed + written, key=lambda site: site.at)


def _is_the_term(site: Site, term: Term) -> bool:
    return not is_quoted(site) and not re.search(re.escape(term.short_form), site.after(20))
