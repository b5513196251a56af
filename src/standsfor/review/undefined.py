"""The acronyms that a work leaves undefined, for `check` and `glossary` alike."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from standsfor.review.naming import Judge, is_quoted
from standsfor.review.settings import Settings
from standsfor.review.suggestions import suggestions
from standsfor.review.work import Site, Term, Work


class Undefined(NamedTuple):
    term: Term
    first_use: Site
    suggestion: str | None


def undefined_terms(work: Work, settings: Settings) -> Iterator[Undefined]:
    """Each term that needs a definition and has none."""
    first_uses = {}
    for term in work.terms:
        if not term.definitions and not settings.is_well_known(term.short_form):
            uses = (use for role in ("prose", "float") for use in term.uses if use.role == role)
            if first := next((use for use in uses if not is_quoted(use)), None):
                first_uses[term] = first
    text = "\t".join(part.text for part in work.parts)
    offered = suggestions(text, {term.short_form: first.at for term, first in first_uses.items()})
    judge = Judge(work)
    for term, first in first_uses.items():
        suggestion = next((use.guess for use in term.uses if use.guess), None) or offered.get(term.short_form)
        if judge.wants_definition(term, explained=suggestion is not None):
            yield Undefined(term, first, suggestion)
