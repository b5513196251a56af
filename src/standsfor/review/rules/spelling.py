"""`inconsistent`."""

from __future__ import annotations

from collections.abc import Iterator

from standsfor.mentions.variants import base_form
from standsfor.review.messages import Report, report, times, where
from standsfor.review.naming import is_quoted
from standsfor.review.rules.context import Review
from standsfor.review.work import Site


def inconsistent(review: Review) -> Iterator[Report]:
    for term in review.terms:
        spellings: dict[str, list[Site]] = {}
        for site in sorted(term.definitions + term.uses, key=lambda site: site.at):
            if site.pair or (site.role in ("prose", "float") and not is_quoted(site)):
                spellings.setdefault(base_form(site.written), []).append(site)
        if len(spellings) < 2:
            continue
        main = max(spellings, key=lambda spelling: (any(s.pair for s in spellings[spelling]), len(spellings[spelling])))
        for spelling, sites in spellings.items():
            if spelling != main:
                model = spellings[main][0]
                count = f" ({times(len(sites))} in all)" if len(sites) > 1 else ""
                message = f"{main} is spelled {spelling} here{count}, but {main} {where(model, sites[0])}"
                yield report("inconsistent", sites[0], message, short_form=main, suggestion=main, related=model)
