"""`unused` and `long-form-reused`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from standsfor.review.messages import Report, report, times, where
from standsfor.review.phrases import Phrases
from standsfor.review.rules.context import Review
from standsfor.review.surroundings import is_in_name, is_quoted
from standsfor.review.work import Scope, Site, Term

_WORD_AS_WORD = re.compile(
    r"(?:\b(?:term|phrase|words?|called|named|termed|known as|definition of(?: an?)?)\s+|\w[-‐=/]|\[)$"
)
_LONGER_TERM = re.compile(r"[=/_]|\s*[(\[][^()\s]{0,3}[A-Z]\w*[A-Z]\w*[)\]]|\s+(?:field|header)s?\b")
_SHORTEST_WORD = 8
"""A shorter long form of one word, such as "control", is too common to be always the term."""
_HABIT = 4
"""From this many repeats on, a long form that outnumbers its short form is one fault, not many."""


def unused(review: Review) -> Iterator[Report]:
    least = review.settings.min_uses
    for term in review.terms:
        site = next((site for site in term.definitions if _introduces(site)), None)
        # A caption explains the labels in its figure, which are not in the text.
        if site is None or any(
            other.role in ("caption", "table") or other.scope[0] == "caption" for other in term.definitions
        ):
            continue
        if (count := review.use_count(term)) < least:
            used = f"used only {times(count)}; the minimum is {least}" if count else "never used"
            yield report(
                "unused", site, f"{term.short_form} is {'declared' if site.is_declared else 'defined'} but {used}"
            )


def _introduces(site: Site) -> bool:
    """In "UMOD (uromodulin)" the sentence uses the short form, and the long form is an aside."""
    if site.is_declared or site.pair is None:
        return site.is_declared
    return site.role == "prose" and site.is_sure and site.pair.long_span < site.pair.short_span


def long_form_reused(review: Review) -> Iterator[Report]:
    for (term, definition), repeats in _repeats(review).items():
        short_form = term.short_form
        uses = sum(use.scope == definition.scope for use in term.uses)
        if len(repeats) >= _HABIT and len(repeats) > uses:
            more = f" (it is spelled out {times(len(repeats))} after that)"
            repeats = repeats[:1]
        else:
            more = ""
        for site in repeats:
            message = f'"{site.written}" can be {short_form}, which is defined {where(definition, site)}{more}'
            yield report(
                "long-form-reused", site, message, short_form=short_form, suggestion=short_form, related=definition
            )


def _repeats(review: Review) -> dict[tuple[Term, Site], list[Site]]:
    phrases: Phrases[Term] = Phrases()
    starts: dict[tuple[Term, Scope], Site] = {}
    for term in review.terms:
        for long_form in {site.long_form for site in term.definitions if site.is_sure}:
            if len(long_form) >= _SHORTEST_WORD or " " in long_form:
                phrases.add(long_form, term)
        if term.definitions and review.use_count(term) and not review.is_everyday(term):
            for site in _definitions_in_prose(term):
                starts.setdefault((term, site.scope), site)
    repeats: dict[tuple[Term, Site], list[Site]] = {}
    for part in review.parts if starts else ():
        for span, terms in phrases.find(part.text):
            if part.long_forms.overlaps(span) or part.zones.of("managed").overlaps(span):
                continue
            site = review.site(part, span)
            definition = starts.get((terms[0], site.scope))
            if (
                definition
                and definition.at < site.at
                and site.role == "prose"
                and _is_the_term(site, terms[0], definition)
            ):
                repeats.setdefault((terms[0], definition), []).append(site)
    return repeats


def _definitions_in_prose(term: Term) -> list[Site]:
    """Where the reader meets the definition: a macro such as \\gls prints it at its first use."""
    managed = [use for use in term.uses if use.role == "prose" and use.span[0] in use.part.zones.of("managed")]
    written = [site for site in term.definitions if site.role == "prose" and site.is_sure]
    return sorted(managed + written, key=lambda site: site.at)


def _is_the_term(site: Site, term: Term, definition: Site) -> bool:
    """Whether the short form could take the place of these words."""
    before, after = site.before(50), site.after(50)
    if is_quoted(site) or _WORD_AS_WORD.search(before) or _LONGER_TERM.match(after):
        return False
    # Next to its short form, it is being explained.
    beside = (
        re.split(r"[.!?]\s", before)[-1][-len(term.short_form) - 6 :]
        + re.split(r"[.!?]\s", after)[0][: len(term.short_form) + 8]
    )
    if term.short_form in beside:
        return False
    is_capitalized = site.written.split()[-1][0].isupper()
    if is_capitalized and (is_in_name(site) or site.written.isupper()):
        return False
    return not is_capitalized or site.written.count(" ") == 0 or not definition.long_form.islower()
