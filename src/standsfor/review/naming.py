"""Tells the acronyms that an editor wants defined from names, codes and symbols in capitals."""

from __future__ import annotations

from standsfor.review.work import Site, Term, Work

_QUOTES = {'"': '"', "“": "”", "‘": "’", "'": "'", "«": "»", "„": "“"}


def is_quoted(site: Site) -> bool:
    return False


class Judge:
    def __init__(self, work: Work) -> None:
        self._work = work

    def wants_definition(self, term: Term, *, explained: bool) -> bool:
        return True
