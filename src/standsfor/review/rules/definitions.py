"""`defined-twice` and `conflicting`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from standsfor.dictionary.keys import long_form_key, short_form_key
from standsfor.mentions.variants import base_form
from standsfor.review.english import is_english
from standsfor.review.meanings import by_meaning
from standsfor.review.messages import Report, report, where
from standsfor.review.rules.context import Review
from standsfor.review.surroundings import is_quoted
from standsfor.review.work import Scope, Site, Term

_HABIT = 6
"""From this many on, definitions that are repeated in later chapters are the author's style, and one finding."""


def defined_twice(review: Review) -> Iterator[Report]:
    repeats = sorted(_repeats(review), key=lambda sites: sites[1].at)
    across = [site for previous, site in repeats if _chapter(previous) != _chapter(site)]
    is_habit = len(across) >= _HABIT
    for previous, site in repeats:
        message = f"{base_form(site.written)} is defined again, after its definition {where(previous, site)}"
        if is_habit and site is across[0]:
            message += f'; so are {len(across) - 1} more in later chapters; add "chapter" to scopes if that is meant'
        elif is_habit and _chapter(previous) != _chapter(site):
            continue
        yield report("defined-twice", site, message, related=previous)


def _repeats(review: Review) -> Iterator[tuple[Site, Site]]:
    """Each definition that has an earlier one in its scope, after the nearest such."""
    for term in review.terms:
        running = [s for s in term.definitions if s.role == "prose" and s.is_likely and not s.is_declared]
        for group in by_meaning(running, lambda site: site.long_form):
            latest: dict[Scope, Site] = {}
            for site in group:
                if site.scope in latest and not _is_in_title(site) and not is_quoted(site):
                    yield latest[site.scope], site
                latest[site.scope] = site


def _is_in_title(site: Site) -> bool:
    """As in "Special Publication (SP) 800-37", which names a cited work and cannot be shortened."""
    return site.long_form.split()[-1].istitle() and bool(re.match(r"\) (?:\d{3}|[A-Z][a-z]{3})", site.after(6)))


def _chapter(site: Site) -> object:
    return site.part.number, site.part.zones.of("chapter").around(site.span[0])


def conflicting(review: Review) -> Iterator[Report]:
    yield from _second_meanings(review)
    yield from _second_short_forms(review)


def _second_meanings(review: Review) -> Iterator[Report]:
    for term in review.terms:
        # An unsure wording can be contradicted, if it comes first, but contradicts nothing.
        stated = [site for number, site in enumerate(_stated(term)) if site.is_sure or not number]
        groups = by_meaning(stated, lambda site: site.long_form)
        for site, *_ in groups[1:]:
            first = groups[0][0]
            if _in_english(first) == _in_english(site):  # or it is a translation
                place = where(first, site)
                message = f'{term.short_form} stands for "{site.long_form}" here, but "{first.long_form}" {place}'
                yield report("conflicting", site, message, related=first)


def _second_short_forms(review: Review) -> Iterator[Report]:
    short_forms: dict[str, dict[str, Site]] = {}
    for term in review.terms:
        for site in _stated(term):
            short_forms.setdefault(long_form_key(site.long_form), {}).setdefault(short_form_key(term.short_form), site)
    for sites in short_forms.values():
        first, *others = sorted(sites.values(), key=lambda site: site.at)
        for site in others:
            if not _share_long_form(first, site) and _letters(first) != _letters(site):
                message = f'"{site.long_form}" is {site.written} here, but {first.written} {where(first, site)}'
                yield report("conflicting", site, message, suggestion=first.written, related=first)


def _stated(term: Term) -> list[Site]:
    """The definitions that must agree. Those in a printed list are left to `list-mismatch`."""
    stated = [s for s in term.definitions if s.is_declared or (s.role in ("prose", "caption") and s.is_likely)]
    # One in a table can be contradicted later on.
    return [s for s in term.definitions[:1] if s.role == "table" and s.is_sure and not s.is_declared] + stated


def _in_english(site: Site) -> bool:
    return is_english(site.before(200) + site.after(200))


def _letters(site: Site) -> str:
    """Short forms that differ by a number, as AAL1 and AAL2 do, name members of one series."""
    return "".join(filter(str.isalpha, short_form_key(site.written)))


def _share_long_form(first: Site, second: Site) -> bool:
    """As in "tumour necrosis factor (TNF or TNFA)"."""
    spans = [site.pair.long_span for site in (first, second) if site.pair]
    return first.part is second.part and spans[0] == spans[1]
