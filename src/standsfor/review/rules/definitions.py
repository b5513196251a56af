"""`defined-twice` and `conflicting`."""

from __future__ import annotations

from collections.abc import Iterator

from standsfor.dictionary.keys import long_form_key, short_form_key
from standsfor.review.english import is_english
from standsfor.review.meanings import by_meaning
from standsfor.review.messages import Report, report, where
from standsfor.review.rules.context import Review
from standsfor.review.work import Scope, Site, Term


def defined_twice(review: Review) -> Iterator[Report]:
    for term in review.terms:
        running = [site for site in term.definitions if site.role == "prose" and site.is_sure and not site.is_declared]
        for group in by_meaning(running, lambda site: site.long_form):
            firsts: dict[Scope, Site] = {}
            for site in group:
                first = firsts.setdefault(site.scope, site)
                if first is not site:
                    message = f"{term.short_form} is defined again; the first definition is {where(first, site)}"
                    yield report("defined-twice", site, message, related=first)


def conflicting(review: Review) -> Iterator[Report]:
    short_forms: dict[str, dict[str, Site]] = {}
    for term in review.terms:
        groups = by_meaning(_stated(term), lambda site: site.long_form)
        for site, *_ in groups[1:]:
            first = groups[0][0]
            if is_english(first.before(200) + first.after(200)) != is_english(site.before(200) + site.after(200)):
                continue  # a translation
            message = (
                f'{term.short_form} stands for "{site.long_form}" here, but "{first.long_form}" {where(first, site)}'
            )
            yield report("conflicting", site, message, related=first)
        for site in _stated(term):
            short_forms.setdefault(long_form_key(site.long_form), {}).setdefault(short_form_key(term.short_form), site)
    for sites in short_forms.values():
        first, *others = sorted(sites.values(), key=lambda site: site.at)
        for site in others:
            if not _are_offered_together(first, site):
                message = f'"{site.long_form}" is {site.written} here, but {first.written} {where(first, site)}'
                yield report("conflicting", site, message, suggestion=first.written, related=first)


def _stated(term: Term) -> list[Site]:
    """The definitions that must agree. Those in a printed list are left to `list-mismatch`."""
    return [
        site for site in term.definitions if site.is_declared or (site.role in ("prose", "caption") and site.is_sure)
    ]


def _are_offered_together(first: Site, second: Site) -> bool:
    """As in "tumour necrosis factor (TNF or TNFA)"."""
    return bool(
        first.pair and second.pair and first.part is second.part and first.pair.long_span == second.pair.long_span
    )
