"""`list-mismatch`."""

from __future__ import annotations

from collections.abc import Iterator

from standsfor.review.meanings import same_meaning
from standsfor.review.messages import Report, plain, report, where
from standsfor.review.rules.context import Review
from standsfor.review.work import Site, Term

_RULE = "list-mismatch"


def list_mismatch(review: Review) -> Iterator[Report]:
    entries = {term: sites[0] for term in review.terms if (sites := _entries(term))}
    if not entries:
        return
    for term in review.terms:
        written = [site for site in term.definitions if site.role == "prose"]
        entry, name = entries.get(term), term.short_form
        if entry is None:
            if written and review.use_count(term) and not review.settings.is_well_known(name):
                message = f'{name} ("{plain(written[0])}") is missing from the list of abbreviations'
                yield report(_RULE, written[0], message, suggestion=plain(written[0]))
        elif not review.use_count(term) and len(term.definitions) == len(_entries(term)):
            yield report(_RULE, entry, f"{name} is in the list of abbreviations, but not in the text")
        elif written and not any(same_meaning(a.long_form, b.long_form) for a in _entries(term)[:9] for b in written):
            other = written[0]
            message = f'{name} is "{entry.long_form}" in the list, but "{other.long_form}" {where(other, entry)}'
            yield report(_RULE, entry, message, suggestion=plain(other), related=other)


def _entries(term: Term) -> list[Site]:
    return [site for site in term.definitions if site.role == "list" and not site.is_declared]
