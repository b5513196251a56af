"""`undefined` and `used-before-defined`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from standsfor.review.messages import Report, plain, report, where
from standsfor.review.rules.context import Review
from standsfor.review.surroundings import is_in_long_form, is_quoted, leads_into, may_be_defined
from standsfor.review.undefined import undefined_terms
from standsfor.review.work import Scope, Site, Term


def undefined(review: Review) -> Iterator[Report]:
    for term, first, suggestion in undefined_terms(review, review.settings):
        hint = f'; it may stand for "{suggestion}"' if suggestion else ""
        yield report("undefined", first, f"{term.short_form} is never defined{hint}", suggestion=suggestion)
    for term in review.terms:
        # A list explains its entries to every part of the work.
        if review.settings.is_well_known(term.short_form) or any(
            s.role in ("list", "heading", "aside") for s in term.definitions
        ):
            continue
        for use, definition in _first_uses(review, term):
            if definition is None and not (review.is_genetics and term.short_form[-1].isdigit()):  # a gene's symbol
                other = next(site for site in term.definitions if site.is_likely)
                here = (
                    "the main text" if use.scope[0] == "text" else f"this {use.scope[0]}".replace("this ab", "the ab")
                )
                there = "in the abstract" if other.scope[0] == "abstract" else where(other, use)
                message = f'{term.short_form} is not defined in {here}, only {there}, as "{plain(other)}"'
                yield report("undefined", use, message, suggestion=plain(other), related=other)


def used_before_defined(review: Review) -> Iterator[Report]:
    for term in review.terms:
        for use, definition in _first_uses(review, term):
            if (
                definition
                and definition.is_likely
                and definition.role == "prose"
                and use.at < definition.at
                and not leads_into(use, definition)
            ):
                place = where(definition, use)
                message = f'{term.short_form} is used before it is defined as "{plain(definition)}" {place}'
                yield report("used-before-defined", use, message, suggestion=plain(definition), related=definition)


def _first_uses(review: Review, term: Term) -> Iterator[tuple[Site, Site | None]]:
    """For each scope that uses a defined term in its prose, the first such use and the scope's first definition."""
    if not term.uses or not any(site.is_likely for site in term.definitions) or review.is_everyday(term):
        return
    if any(site.is_declared for site in term.definitions):
        return
    definitions: dict[Scope, Site] = {}
    for site in term.definitions:
        if site.role != "list" and (site.role != "aside" or site.at < term.uses[0].at):
            definitions.setdefault(site.scope, site)
    seen: set[Scope] = set()
    for use in term.uses:
        if use.role == "prose" and use.scope not in seen and not is_quoted(use) and not _is_in_label(use):
            seen.add(use.scope)
            if not may_be_defined(use):
                yield use, definitions.get(use.scope)


def _is_in_label(use: Site) -> bool:
    """As in "SP 800-53" and "Adj-RIB-In", where a definition cannot go."""
    return bool(re.match(r" \d{3}|[-‐][A-Z]", use.after(4)) or use.before(1) == "@") or is_in_long_form(use)
