"""`list-mismatch`."""

from __future__ import annotations

from collections.abc import Iterator

from standsfor.review import evidence
from standsfor.review.confidence import Evidence
from standsfor.review.meanings import overlap, same_meaning
from standsfor.review.messages import Report, plain, report, where
from standsfor.review.rules.context import Review
from standsfor.review.rules.signs import excess, is_reworded, is_used_unseen, of_shape
from standsfor.review.wording import is_proper_name
from standsfor.review.work import Site, Term
from standsfor.text.short_forms import base_form

_RULE = "list-mismatch"
_MANY = 8


def list_mismatch(review: Review) -> Iterator[Report]:
    listed = {term: entries for term in review.terms if (entries := _entries(term))}
    acronyms = [term for term in listed if not _is_symbol(listed[term][0])]
    stale = [term for term in listed if not review.use_count(term) and term.definitions == listed[term]]
    spare = [listed[term][0] for term in stale if not _is_symbol(listed[term][0])]
    if len(spare) > max(_MANY, len(acronyms) / 2):
        count = f"{len(spare)} of the list's {len(acronyms)} abbreviations"
        message = f"{count} are not in the text, {spare[0].written} first; remove them"
        yield report(_RULE, spare[0], message, evidence={"stale entry": 1}, sites=spare)
    else:
        for term in stale:
            entry = listed[term][0]
            message = f"{term.short_form} is in the list of abbreviations, but not in the text; remove it"
            # A site's glossary explains the term, whichever form its pages use.
            is_free = _is_symbol(entry) or (review.settings.site and _is_spelled_out(review, entry))
            signs: Evidence = {
                "stale entry": 1,
                "used out of sight": is_used_unseen(entry),
                "stale but spelled out": _is_spelled_out(review, entry),
            }
            yield report(_RULE, entry, message, evidence=signs, passed_over=is_free)
    defined = [term for term in review.terms if any(site.role == "prose" for site in term.definitions)]
    lacking = excess(sum(term not in listed for term in defined), len(defined))
    listing = {review.page(entries[0]) for entries in listed.values()}
    for term in review.terms if acronyms else ():
        written = [site for site in term.definitions if site.is_words and not site.is_declared]
        if not written:
            continue
        name, first = term.short_form, min(written, key=lambda site: (site.role != "prose", not site.is_sure))
        is_free = not first.is_own_prose
        if term not in listed:
            if review.settings.is_well_known(name) or any(site.is_declared for site in term.definitions):
                continue
            signs = {
                "missing entry": 1,
                **evidence.of_pair(first),
                **of_shape(first),
                "most are missing": lacking,
                "missing from the front matter": first.is_in_front,
                "missing proper name": is_proper_name(first.long_form),
                "missing symbol": review.is_genetics and (name.islower() or any(map(str.isdigit, name))),
            }
            message = f'{name} ("{plain(first)}") is missing from the list of abbreviations; add it'
            # A site's glossary is a choice of terms, and a page may have its own.
            is_apart = review.settings.site and review.page(first) not in listing
            is_free = is_free or is_apart or not review.use_count(term)
            yield report(_RULE, first, message, suggestion=plain(first), evidence=signs, passed_over=is_free)
        elif not any(same_meaning(e.long_form, site.long_form) for e in listed[term][:_MANY] for site in written):
            entry = listed[term][0]
            signs = {
                "other entry": 1,
                **evidence.of_pair(first),
                "words in common": overlap(entry.long_form, first.long_form),
                "nearly the same words": is_reworded(entry.long_form, first.long_form),
                "meanings not in English": not first.part.wording.english,
            }
            message = (
                f'{name} is "{entry.long_form}" in the list, but "{first.long_form}" {where(first, entry)}; '
                "make them agree"
            )
            yield report(
                _RULE, entry, message, suggestion=plain(first), related=first, evidence=signs, passed_over=is_free
            )


def _is_symbol(entry: Site) -> bool:
    """A variable or a pattern, such as "T_max" and "L[N]". It is used in formulas, which are not read."""
    form = entry.written
    is_equated = entry.words_after[0] == "=" and not base_form(form).isupper()
    return form.islower() or is_equated or len(form) == 1 or not set(form).isdisjoint("_[]{}^")


def _is_spelled_out(review: Review, entry: Site) -> bool:
    """Whether its long form occurs anywhere but in the entry."""
    return review.lower_text.count(entry.long_form.lower()) > 1


def _entries(term: Term) -> list[Site]:
    """Those in the document's own list, and not in the note under a table."""
    return [
        site
        for site in term.definitions
        if site.pair and site.pair.method == "abbreviation-list" and site.span[0] not in site.part.zones.notes
    ]
