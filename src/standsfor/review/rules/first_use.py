"""`undefined`, `defined-elsewhere` and `used-before-defined`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice

from standsfor.mentions import usage
from standsfor.review import evidence
from standsfor.review.confidence import Evidence
from standsfor.review.familiar import is_known_name, is_known_term, is_shop_talk
from standsfor.review.messages import Report, plain, report, where
from standsfor.review.passage import of_passage
from standsfor.review.rules.context import Review
from standsfor.review.rules.signs import (
    distance,
    is_entry,
    is_known_by_letters,
    is_plain,
    of_setting,
    of_shape,
    prefixed,
)
from standsfor.review.undefined import first_use, undefined_terms
from standsfor.review.undefined_form import verdicts
from standsfor.review.work import Scope, Site, Term
from standsfor.text.long_forms import long_form_key
from standsfor.text.sentences import PARAGRAPH_BREAK, breaks, has_break
from standsfor.text.short_forms import is_acronym, spelling_key

_LEAD = 200
_NEAR = 25
_PAGE = 2000
_LATE = 25_000
_LONGEST_TITLE = 120
_FEW_PAGES = 3


def undefined(review: Review) -> Iterator[Report]:
    for term, first, suggestion, confidence in undefined_terms(review, review.settings):
        hint = f', perhaps as "{suggestion}"' if suggestion else ""
        message = f"{term.short_form} is never defined; spell it out here{hint}"
        yield report("undefined", first, message, suggestion=suggestion, confidence=confidence)
    yield from (each for each in _defined_outside(review) if each.finding.rule == "undefined")


def defined_elsewhere(review: Review) -> Iterator[Report]:
    reports = _defined_outside(review) if review.settings.site else ()
    return (each for each in reports if each.finding.rule == "defined-elsewhere")


def _defined_outside(review: Review) -> Iterator[Report]:
    for term in review.terms:
        if not term.definitions or review.settings.is_exempt(term.short_form):
            continue
        introductions = term.introductions
        if any(site.is_printed for site in introductions):
            continue  # The document's own package settles where a key is spelled out.
        # A list explains its entries to every part of the work, but not to the other pages of a site.
        listing = {review.page(site) for site in introductions if site.role in ("list", "heading", "aside")}
        nearest = {review.page(site): site for site in reversed(introductions + term.definitions)}
        pages = len(set(map(review.page, term.uses)))
        titled = len({review.page(use) for use in term.uses if use.role == "heading"})
        for uses, definition in _scopes(review, term):
            use = first_use(uses)
            page = review.page(use)
            if definition or (page in listing if review.settings.site else listing):
                continue
            is_free = _is_free(use) or review.settings.is_well_known(term.short_form)
            if not review.wants(passed_over=is_free):
                continue
            other = nearest.get(page, term.definitions[0])
            rule = "defined-elsewhere" if review.settings.site and review.page(other) != page else "undefined"
            signs = {
                "defined outside": 1,
                "only declared": other.is_key,
                "declared in a printed list": _is_listed(other),
                "share of pages": pages / review.page_count if pages > _FEW_PAGES else 0,
                **_fame(term.short_form),
                "named in titles": min(titled, 4) / 2,
                "defined in a page's summary": review.settings.site and other.scope[0] == "abstract",
                "defined in doubt": not other.is_sure,
                "in a late summary": use.scope[0] == "abstract" and use.at > _LATE,
                **_signs(review, uses, other),
            }
            message = f"{term.short_form} {_absence(use, other)}"
            yield report(
                rule, use, message, suggestion=plain(other), related=other, evidence=signs, passed_over=is_free
            )


def _fame(short_form: str) -> Evidence:
    """Where a page lacks a definition, as where a work does, an editor lets a name or an everyday form pass."""
    return {
        "outside as a known name": is_known_name(short_form),
        "outside as shop talk": is_shop_talk(short_form),
        "outside as better known by its letters": is_known_by_letters(short_form),
        "outside as judged when undefined": verdicts().get(spelling_key(short_form), 0),
        "outside as widely used": math.log1p(usage(short_form).sources),
    }


def _is_listed(site: Site) -> bool:
    """LaTeX's acronym package prints its declarations, whether or not a command names them."""
    return any(key.short_span == site.span and key.package == "acronym" for key in site.part.managed.declarations)


def _absence(use: Site, other: Site) -> str:
    if other.is_key:
        return f'is declared as "{plain(other)}", but no command spells it out; use one, such as \\gls or \\ac, here'
    here = {"text": "in the main text", "abstract": "in the abstract", "page": "on this page"}
    there = "in the abstract" if other.scope[0] == "abstract" and other.part is use.part else where(other, use)
    scope = here.get(use.scope[0], f"in this {use.scope[0]}")
    return f'is not defined {scope}, only {there}, as "{plain(other)}"; define it here too'


def used_before_defined(review: Review) -> Iterator[Report]:
    for term in review.terms:
        for uses, definition in _scopes(review, term):
            if not definition or not (early := [use for use in uses if use.at < definition.at]):
                continue
            early = [use for use in early if use.is_checked and not use.is_in_front] or early
            use = first_use(early)
            is_free = _is_free(use) or _is_in_first_line(use)
            if not review.wants(passed_over=is_free):
                continue
            signs = {
                "used-before-defined": 1,
                "defined in that sentence": _leads_into(use, definition),
                "defined outside prose": definition.role != "prose",
                "defined in a heading": definition.role == "heading",
                "defined as an entry": is_entry(definition),
                "defined far on": distance(use, definition),
                "defined on the same page": definition.at - use.at < _PAGE,
                **prefixed("definition", of_setting(definition)),
                "defined in doubt": not definition.is_sure,
                "defined in other words": not is_plain(definition),
                "defined in the next sentence": _breaks_between(use, definition) == 1,
                "defined once before": any(s.at < use.at and s.scope == use.scope for s in term.introductions),
                "defined just after": definition.at - use.at < _LEAD,
                **_signs(review, early, definition),
            }
            place = where(definition, use)
            message = f'{term.short_form} is used before it is defined as "{plain(definition)}" {place}; define it here'
            yield report(
                "used-before-defined",
                use,
                message,
                suggestion=plain(definition),
                related=definition,
                evidence=signs,
                passed_over=is_free,
            )


def _scopes(review: Review, term: Term) -> Iterator[tuple[list[Site], Site | None]]:
    """For each scope that uses a defined term, its uses and its first definition."""
    if not term.uses or not term.definitions or review.is_everyday(term):
        return
    if any(site.is_declared and not site.is_key for site in term.definitions):
        return
    definitions: dict[Scope, Site] = {}
    first = next((use for use in term.uses if use.is_checked), term.uses[0])
    for site in term.introductions:
        if site.role != "list" and (site.role != "aside" or site.at < first.at):
            definitions.setdefault(site.scope, site)
    uses: dict[Scope, list[Site]] = {}
    for use in term.uses:
        if use.is_words:
            uses.setdefault(use.scope, []).append(use)
    for scope, sites in uses.items():
        yield sites, definitions.get(scope)


def _signs(review: Review, uses: list[Site], definition: Site) -> Evidence:
    uses = [use for use in uses if use.role == "prose"] or uses
    use = first_use(uses)
    return {
        **evidence.of_pair(definition),
        **prefixed("first use", evidence.of_introduction(uses[:1])),
        "first use after its long form": definition.long_form.lower() in " ".join(use.before(_LEAD).lower().split()),
        **of_setting(use),
        **of_shape(definition),
        "first use in a name": evidence.follows_name(use) or evidence.precedes_name(use),
        "first use in a label": evidence.is_numbered(use) or evidence.is_joined(use),
        "first use in a pair": "/" in use.before(1) + use.after(1),
        "first use after a number": use.words_before[0][-1:].isdigit(),
        "first use before a number": evidence.is_numbered(use),
        "first use in a definition": _is_before_own_words(use, definition),
        "first use of a symbol": review.is_genetics and any(map(str.isdigit, use.written)),
        "first use of a familiar form": review.settings.is_well_known(use.written),
        "first use of a known name": is_known_name(use.written),
        "first use of shop talk": is_shop_talk(use.written),
        "first use of a known term": is_known_term(use.written),
        "first use of a letter or word": not is_acronym(use.written),
        **of_passage(use),
        "uses without it": math.log(min(len(uses), 30)),
    }


def _is_before_own_words(use: Site, definition: Site) -> bool:
    """As in "an SLO is a service level objective"."""
    return long_form_key(definition.long_form) in long_form_key(use.beside(len(definition.long_form) + _NEAR))


def _breaks_between(use: Site, definition: Site) -> int:
    """The number of sentences that end between them, up to three."""
    if use.part is not definition.part:
        return 3
    return len(list(islice(breaks(use.part.text, use.span[1], definition.span[0]), 3)))


def _is_free(use: Site) -> bool:
    """A caption is read on its own, and another term's long form has no room for a second definition."""
    return not use.is_own_prose or use.is_in_long_form


def _is_in_first_line(use: Site) -> bool:
    """A short first paragraph that ends in no punctuation is a title, although nothing marks it."""
    title, *rest = PARAGRAPH_BREAK.split(use.part.text[:_LONGEST_TITLE], maxsplit=1)
    return bool(rest) and use.span[1] <= len(title) and title.rstrip()[-1:].isalnum()


def _leads_into(use: Site, definition: Site) -> bool:
    start = min(definition.span[0], definition.pair.long_span[0]) if definition.pair else definition.span[0]
    is_near = use.part is definition.part and start - use.span[1] < _LEAD
    return is_near and not has_break(use.part.text, use.span[1], start + 1)
