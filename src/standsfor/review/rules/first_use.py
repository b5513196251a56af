"""`undefined` and `used-before-defined`."""

from __future__ import annotations

from collections.abc import Iterator

from standsfor.review.messages import Report, plain, report, where
from standsfor.review.naming import is_quoted
from standsfor.review.rules.context import Review
from standsfor.review.undefined import undefined_terms
from standsfor.review.work import Scope, Site, Term


def undefined(review: Review) -> Iterator[Report]:
    for term, first, suggestion in undefined_terms(review, review.settings):
        hint = f'; it may stand for "{suggestion}"' if suggestion else ""
        yield report("undefined", first, f"{term.short_form} is never defined{hint}", suggestion=suggestion)
    for term in review.terms:
        # A list explains its entries to every part of the work.
        if any(site.role in ("list", "heading") for site in term.definitions):
            continue
        for use, definition in _first_uses(review, term):
            if definition is None:
                other = term.definitions[0]
                here = (
                    "the main text" if use.scope[0] == "text" else f"this {use.scope[0]}".replace("this ab", "the ab")
                )
                there = "in the abstract" if other.scope[0] == "abstract" else where(other, use)
                message = f'{term.short_form} is not defined in {here}, only {there}, as "{plain(other)}"'
                yield report("undefined", use, message, suggestion=plain(other), related=other)


def used_before_defined(review: Review) -> Iterator[Report]:
    for term in review.terms:
        for use, definition in _first_uses(review, term):
            if definition is not None and use.at < definition.at:
                place = where(definition, use).replace("later", "further on")
                message = f'{term.short_form} is used before it is defined as "{plain(definition)}" {place}'
                yield report("used-before-defined", use, message, suggestion=plain(definition), related=definition)


def _first_uses(review: Review, term: Term) -> Iterator[tuple[Site, Site | None]]:
    """For each scope that uses a defined term in its prose, the first such use and the scope's first definition."""
    if not term.definitions or review.settings.is_well_known(term.short_form):
        return
    if any(site.is_declared for site in term.definitions):
        return
    definitions: dict[Scope, Site] = {}
    for site in term.definitions:
        if site.role != "list":
            definitions.setdefault(site.scope, site)
    seen: set[Scope] = set()
    for use in term.uses:
        if use.role == "prose" and use.scope not in seen and not is_quoted(use):
            seen.add(use.scope)
            yield use, definitions.get(use.scope)
