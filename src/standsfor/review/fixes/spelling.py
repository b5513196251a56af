"""Gives a short form or a long form the spelling that the work, or the house, prefers."""

from __future__ import annotations

import re

from standsfor.formats.edits import Edit
from standsfor.result import form
from standsfor.review import caution
from standsfor.review.fixes import grammar
from standsfor.review.fixes.commands import as_command
from standsfor.review.fixes.pieces import Fix, is_managed, joined, term_of, wherever_safe
from standsfor.review.meanings import same_meaning
from standsfor.review.messages import Report
from standsfor.review.replacements import capitalized
from standsfor.review.rules.context import Review
from standsfor.review.work import Site
from standsfor.text.english import inflect
from standsfor.text.long_forms import key_words
from standsfor.text.short_forms import base_form, is_plural, spelling_key

_FEW = 2
_SENTENCE_GOES_ON = re.compile(r"[^\s]|\s+[^\WA-ZÀ-Þ]|\s+[(\[]")


def unify(review: Review, report: Report) -> Fix | None:
    short_form = report.finding.suggestion
    if not short_form:
        return None
    fixes = (_respelled(review, site, short_form) for site in report.sites if not is_managed(site))
    # Where most places disagree with the definition, that may be the slip.
    agreeing = sum(base_form(site.written) == short_form for site in term_of(review, short_form).sites)
    is_clear = report.finding.rule != "inconsistent" or len(report.sites) <= max(agreeing, _FEW)
    # Nothing says how an undefined name is spelled, or that two are the same, unless a number or dots show it.
    if report.finding.rule == "inconsistent" and not term_of(review, short_form).definitions:
        is_clear &= _is_same_name(short_form, base_form(report.site.written))
    # RAB3 may be a gene, and Rab3 its protein.
    written = base_form(report.site.written)
    is_clear &= written.upper() != short_form.upper() or not any(map(str.isdigit, written))
    return joined(f"Write {short_form}", [wherever_safe("", fixes)], is_clear)


def _is_same_name(one: str, other: str) -> bool:
    return spelling_key(one) == spelling_key(other) and any(mark.isdigit() or mark == "." for mark in one + other)


def rename(review: Review, report: Report) -> Fix | None:
    """A second short form for one meaning gives way to the first. The author may prefer the second."""
    term = term_of(review, report.finding.short_form)
    fix = unify(review, report._replace(sites=(*term.definitions, *term.uses)))
    return fix and fix._replace(is_safe=False)


def reword_entry(review: Review, report: Report) -> Fix | None:
    """The list may be right and the text wrong."""
    fix = recase(review, report) if report.related else None
    return fix and fix._replace(is_safe=False)


def recase(review: Review, report: Report) -> Fix | None:
    long_form = report.finding.suggestion
    return joined(f'Write "{long_form}"', (_reworded(site, long_form) for site in report.sites)) if long_form else None


def approve(review: Review, report: Report) -> Fix | None:
    """Quite other words may be another meaning, which the approved one must not overwrite unseen."""
    approved = report.finding.suggestion
    if not approved:
        return None
    if report.replaces == "short":
        return unify(review, report)
    words = set(key_words(approved))
    is_alike = all(
        same_meaning(each.long_form, approved) or 2 * len(words.intersection(key_words(each.long_form))) >= len(words)
        for each in report.sites
    )
    return joined(f'Write "{approved}"', [recase(review, report)], is_alike)


def _reworded(site: Site, long_form: str) -> Fix | None:
    part, pair = site.part, site.pair
    if pair is None or len(pair.long_parts) > 1:
        return None
    if part.wording.english and (is_plural(site.written) or grammar.is_plural_phrase(pair.long_form)):
        long_form = inflect(long_form, plural=True)
    if possessive := re.search(r"['’]s$", pair.long_form):
        long_form += possessive[0]
    if pair.long_form[0].isupper():
        long_form = capitalized(long_form, part.text, pair.long_span[0])
    return grammar.put(part, Edit(pair.long_span, long_form, pair.long_span), site.is_sure)


def _respelled(review: Review, site: Site, short_form: str) -> Fix:
    part, span = site.part, grammar.with_ending(site)
    old = form(part.text, span)
    written = short_form + old[len(base_form(old)) :]
    is_safe = caution.is_running_text(part, span) and not (
        caution.is_in_name(part, span) or caution.is_talked_about(part, span)
    )
    if written.endswith(".") and site.after(1) == ".":
        span = span[0], span[1] + 1
    elif old.endswith(".") and not written.endswith(".") and not _SENTENCE_GOES_ON.match(site.after(20)):
        # The last dot of "U.S." is the sentence's too at the end of a paragraph, and may be before a capital.
        ends_paragraph = not site.after(20).partition("\n\n")[0].strip()
        is_safe, written = ends_paragraph, written + "." * ends_paragraph
    command = None if site.pair else as_command(term_of(review, short_form), site, span, written)
    return (command or grammar.put(part, Edit(span, written)))._replace(is_safe=is_safe)
