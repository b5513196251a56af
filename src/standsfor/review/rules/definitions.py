"""`defined-twice` and `conflicting`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from standsfor.review import evidence
from standsfor.review.meanings import by_meaning, overlap
from standsfor.review.messages import Report, as_habit, report, where
from standsfor.review.passage import of_passage
from standsfor.review.rules.context import Review
from standsfor.review.rules.signs import (
    distance,
    is_entry,
    is_plain,
    is_reworded,
    likeness,
    of_setting,
    of_shape,
    prefixed,
)
from standsfor.review.work import Scope, Site, Term
from standsfor.text.english import is_english
from standsfor.text.long_forms import long_form_key
from standsfor.text.sentences import has_break
from standsfor.text.short_forms import base_form, short_form_key

_MAX_ALIKE = 30
_LABELLED = 120
_HABIT = 6
"""From this many on, definitions that are repeated in later chapters are the author's style, and one finding."""


def defined_twice(review: Review) -> Iterator[Report]:
    across = []
    for previous, site in sorted(_repeats(review), key=lambda sites: sites[1].at):
        is_free = not site.is_own_prose or previous.role != "prose"
        if not review.wants(passed_over=is_free):
            continue
        signs = {
            "defined-twice": 1,
            **evidence.of_pair(site),
            **prefixed("again", {} if site.is_printed else evidence.of_naming(site)),
            **of_passage(site),
            "again as an entry": site.after(3).startswith(("):", ") –", ") —", ")\n\n")),
            "again as a cross-reference": _follows_see(site),
            "again as a citation": site.before(1) == "[",
            "again after its label": previous.after(2) == "):" and site.at - previous.at < _LABELLED,
            "again after a doubtful one": not previous.is_sure,
            "again in other words": not (is_plain(site) and is_plain(previous)),
            "again word for word": likeness(site, previous),
            "again far on": distance(site, previous),
            "again after the front matter": previous.is_in_front and not site.is_in_front,
            **of_setting(site),
            **prefixed("earlier", of_setting(previous)),
            **of_shape(site),
        }
        form = base_form(site.written)
        message = f"{form} is defined again, after its definition {where(previous, site)}; write just {form}"
        found = report("defined-twice", site, message, related=previous, evidence=signs, passed_over=is_free)
        if _chapter(previous) == _chapter(site):
            yield found
        else:
            across.append(found)
    remedy = 'add "chapter" to scopes if that is meant'
    yield from as_habit(across, _HABIT, lambda sites: f"so are {len(sites) - 1} more in later chapters; {remedy}")


def _repeats(review: Review) -> Iterator[tuple[Site, Site]]:
    """Each definition that has an earlier one in its scope, after the nearest such: in prose, if there is one."""
    for term in review.terms:
        for group in by_meaning(_written(term), lambda site: site.long_form):
            latest: dict[Scope, Site] = {}
            for site in group:
                previous = latest.get(site.scope)
                # An author who makes two commands print the long form means it.
                if previous and not (site.is_printed and previous.is_printed):
                    yield previous, site
                if site.role == "prose" or not previous:
                    latest[site.scope] = site


def _written(term: Term) -> list[Site]:
    """The definitions in the text. A wording that comes again before the same bracket is one too."""
    written = [site for site in term.introductions if site.is_words and (site.is_printed or not site.is_declared)]
    if written:
        first = written[0]
        unnoticed = (use for use in term.uses if use.is_words and _is_bracket_after(use, first.long_form))
        written += [replace(use, pair=first.pair) for use in unnoticed if not use.is_printed]
    return sorted(written, key=lambda site: site.at)


def _is_bracket_after(site: Site, long_form: str) -> bool:
    if site.before(1) != "(" or site.after(1) != ")":
        return False
    return " ".join(site.before(len(long_form) + 80)[:-1].split()).lower().endswith(long_form.lower())


def _follows_see(site: Site) -> bool:
    """As in a glossary's "See Transport Layer Security (TLS)"."""
    return site.before(len(site.long_form) + 6).startswith("See ")


def _chapter(site: Site) -> object:
    return site.part.number, site.part.zones.of("chapter").around(site.span[0])


def conflicting(review: Review) -> Iterator[Report]:
    yield from _second_meanings(review)
    yield from _second_short_forms(review)
    yield from _ill_fitting_short_forms(review)


def _second_meanings(review: Review) -> Iterator[Report]:
    for term in review.terms:
        groups = by_meaning(_stated(term), lambda site: site.long_form)
        firsts = [next((site for site in group if site.is_sure), group[0]) for group in groups]
        first = next((site for site in firsts[:-1] if site.is_sure), None) or next(iter(firsts), None)
        for site in firsts:
            if first is None or site.at <= first.at:
                continue
            signs = {
                "two meanings": 1,
                **evidence.of_pair(min(site, first, key=lambda each: each.pair.confidence if each.pair else 0)),
                "words in common": overlap(site.long_form, first.long_form),
                "most words in common": overlap(site.long_form, first.long_form) >= 0.5,
                "meanings in entries": is_entry(site) and is_entry(first),
                "meanings on two pages": review.settings.site and review.page(site) != review.page(first),
                "a meaning in doubt": not (site.is_sure and first.is_sure),
                "nearly the same words": is_reworded(site.long_form, first.long_form),
                "meanings not in English": not site.part.wording.english,
                "meanings both declared": site.is_declared and first.is_declared,
                "a translation": _in_english(first) != _in_english(site),
            }
            message = (
                f'{term.short_form} stands for "{site.long_form}" here, but "{first.long_form}" {where(first, site)}; '
                "keep one meaning"
            )
            is_free = not site.is_declared and not site.is_checked
            yield report("conflicting", site, message, related=first, evidence=signs, passed_over=is_free)


def _second_short_forms(review: Review) -> Iterator[Report]:
    short_forms: dict[str, dict[str, Site]] = {}
    for term in review.terms:
        for site in _stated(term):
            short_forms.setdefault(long_form_key(site.long_form), {}).setdefault(short_form_key(term.short_form), site)
    for sites in short_forms.values():
        first, *others = sorted(sites.values(), key=lambda site: site.at)
        for site in others:
            if not _share_long_form(first, site) and _letters(first) != _letters(site):
                yield _renamed(site.long_form, site, first)


def _ill_fitting_short_forms(review: Review) -> Iterator[Report]:
    """A known long form vouches for a like short form in brackets after it, although the letters fit badly."""
    stated = {term: _stated(term) for term in review.terms}
    alike: dict[str, list[Site]] = {}
    for sites in filter(None, stated.values()):
        alike.setdefault(sites[0].written[:2], []).append(sites[0])
    for site in (term.uses[0] for term in review.terms if not term.definitions):
        for first in alike.get(site.written[:2], [])[:_MAX_ALIKE]:
            if first.at < site.at and _letters(first) != _letters(site) and _is_bracket_after(site, first.long_form):
                yield _renamed(first.long_form, site, first)
                break


def _renamed(long_form: str, site: Site, first: Site) -> Report:
    message = f'"{long_form}" is {site.written} here, but {first.written} {where(first, site)}; keep one short form'
    signs = {
        "two short forms": 1,
        **evidence.of_pair(first),
        "of one word": " " not in long_form,
        "one of them declared": site.is_declared or first.is_declared,
        "both in one sentence": site.part is first.part and not has_break(site.part.text, first.span[1], site.span[0]),
    }
    is_free = not site.is_declared and not site.is_checked
    return report(
        "conflicting", site, message, suggestion=first.written, related=first, evidence=signs, passed_over=is_free
    )


def _stated(term: Term) -> list[Site]:
    """The definitions that must agree. Those in a printed list are left to `list-mismatch`."""
    return [site for site in term.definitions if site.is_declared or site.role not in ("list", "aside")]


def _in_english(site: Site) -> bool:
    return is_english(site.before(200) + site.after(200))


def _letters(site: Site) -> str:
    """Short forms that differ by a number, as AAL1 and AAL2 do, name members of one series."""
    return "".join(filter(str.isalpha, short_form_key(site.written)))


def _share_long_form(first: Site, second: Site) -> bool:
    """As in "tumour necrosis factor (TNF or TNFA)"."""
    spans = [site.pair.long_span for site in (first, second) if site.pair]
    return first.part is second.part and spans[0] == spans[1]
