"""Drops a repeated or unused definition, and puts the short form in the place of the long one."""

from __future__ import annotations

import re

from standsfor import languages
from standsfor.formats.edits import Edit
from standsfor.result import Span, form
from standsfor.review import caution
from standsfor.review.familiar import is_familiar
from standsfor.review.fixes import grammar
from standsfor.review.fixes.commands import as_command
from standsfor.review.fixes.pieces import Fix, Placed, is_managed, joined, term_of, wherever_safe, whole_definition
from standsfor.review.messages import Report
from standsfor.review.replacements import capitalized
from standsfor.review.rules.context import Review
from standsfor.review.rules.signs import is_used_unseen
from standsfor.review.wording import is_proper_name
from standsfor.review.work import Part, Site, Term
from standsfor.text.long_forms import long_form_key
from standsfor.text.short_forms import base_form, is_acronym, is_plural
from standsfor.text.words import LETTERS, minor_words

FEW = 5
_BESIDE = 100
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?=\s*[(\[])")


def drop_repeat(review: Review, report: Report) -> Fix | None:
    """Where a command repeats a typed definition, the typed one becomes a command."""
    sites = [report.related] if report.related and is_managed(report.site) else report.sites
    fixes = (shortened_definition(term_of(review, base_form(site.written)), site) for site in sites)
    # A habit of defining anew in each chapter may be meant.
    is_habit = len({base_form(site.written) for site in report.sites}) > 1
    is_apart = report.related is not None and report.related.is_in_front != report.site.is_in_front
    # Its first use would show it to be missing from the list.
    term = term_of(review, report.finding.short_form)
    is_unlisted = (
        not term.uses
        and any(part.zones.lists for part in review.parts)
        and all(each.role != "list" for each in term.definitions)
    )
    return joined(f"Use {term.short_form} alone", [wherever_safe("", fixes)], not (is_habit or is_apart or is_unlisted))


def drop_unused(review: Review, report: Report) -> Fix | None:
    """The few uses that a higher `min-uses` does not count are spelled out."""
    term = term_of(review, report.finding.short_form)
    long_form = report.site.part.wording.plain(report.site.pair) if report.site.pair else ""
    fixes = [_without_short_form(site) for site in term.definitions or [report.site]]
    for use in term.uses:
        edit = Edit(grammar.with_ending(use), grammar.long_words(term, use, long_form, report.site))
        fixes.append(
            grammar.put(use.part, edit, use.role == "prose" and use.part.wording.english and report.site.is_sure)
        )
    is_safe = all(map(_can_go, term.definitions)) and not is_used_unseen(report.site)
    return joined(f"Drop {report.finding.short_form}", fixes, is_safe)


def _can_go(site: Site) -> bool:
    """Not if the short form may be the name that something goes by, or a figure's key, or holds a compound together."""
    span = whole_definition(site)
    if span is None or site.pair is None or site.part.text.startswith(("-", "‐"), span[1]):
        return False
    short_form = base_form(site.written)
    is_name = site.span < site.pair.long_span or not (short_form.isupper() and short_form.isalpha())
    if is_name or grammar.is_proper_name(site.long_form) or is_proper_name(site.long_form) or is_familiar(short_form):
        return False
    initials = (word[0].upper() for word in LETTERS.findall(site.long_form))
    if not all(letter in initials for letter in short_form):  # Nobody would make XSS of "cross-site scripting".
        return False
    return caution.is_running_text(site.part, span) and not caution.is_talked_about(site.part, span)


def use_short_form(review: Review, report: Report) -> Fix | None:
    short_form = report.finding.suggestion or report.finding.short_form
    term = term_of(review, short_form)
    model = report.related
    fixes = [shortened_long_form(term, site, short_form, model) for site in report.sites]
    is_sure = model is None or model.pair is None or model.is_sure
    # An author who mostly spells it out may rather drop the short form. A clause is no noun.
    is_usual = len(report.sites) <= max(len(term.uses), FEW)
    is_clause = not languages.words("words", "outside_terms").isdisjoint(report.site.written.split())
    return joined(f"Use {short_form}", [wherever_safe("", fixes)], is_sure and is_usual and not is_clause)


def shortened_long_form(term: Term, site: Site, short_form: str, model: Site | None) -> Fix:
    """The short form in the place of the long one. `model` is their definition."""
    words = _POSSESSIVE.sub("", site.written)
    written = short_form + "s" * _needs_plural(term, site, words) + site.written[len(words) :]
    fix = _shortened(term, site, site.span, written, model)
    is_in_title = grammar.is_proper_name(words) and (
        short_form in site.beside(_BESIDE) or not (model and grammar.is_proper_name(model.long_form))
    )
    is_apart = model is not None and model.is_in_front != site.is_in_front
    # One word, such as "potassium", is as good as its symbol.
    is_worth_it = is_acronym(short_form) and not words.isalpha()
    # Two letters are too little to stand for a qualifier, as in "a high-speed train".
    is_worth_it &= len(short_form) > 2 or "-" not in words or grammar.ends_phrase(site.part, site.span[1])
    is_needed = is_in_title or is_apart or caution.explains(site, short_form)
    return fix._replace(is_safe=fix.is_safe and is_worth_it and not is_needed)


def shortened_definition(term: Term, site: Site) -> Fix | None:
    """The short form alone in the place of a definition."""
    span = whole_definition(site)
    if span is None or site.pair is None or is_managed(site):
        return None
    part, pair = site.part, site.pair
    key = long_form_key(pair.long_form)
    is_sure = site.is_sure or sum(long_form_key(other.long_form) == key for other in term.definitions) > 1
    if pair.short_span < pair.long_span:
        is_safe = is_sure and caution.is_running_text(part, span) and not caution.is_talked_about(part, span)
        return Fix("", [Placed(part, Edit((site.span[1], span[1]), ""))], is_safe)
    written = site.written
    if written == base_form(written):
        possessive = _POSSESSIVE.search(part.text, max(pair.long_span[1] - 2, 0), site.span[0])
        written += "s" * _needs_plural(term, site, _POSSESSIVE.sub("", pair.long_form))
        written += f"{possessive[0][0]}{'s' * (written == site.written)}" if possessive else ""
    return joined("", [_shortened(term, site, span, written, site)], is_sure)


def _without_short_form(site: Site) -> Fix | None:
    span = whole_definition(site)
    if span is None or site.pair is None or is_managed(site):
        return None
    part, long_span = site.part, site.pair.long_span
    if site.span < long_span:
        return grammar.put(part, Edit(span, capitalized(form(part.text, long_span), part.text, span[0]), long_span))
    possessive = _POSSESSIVE.match(part.text, long_span[1])
    return Fix("", [Placed(part, Edit((possessive.end() if possessive else long_span[1], span[1]), ""))])


def _needs_plural(term: Term, site: Site, words: str) -> bool:
    """Whether the short form needs an "s" to stand for `words`. Some names are plural, as "United Nations" is."""
    if not site.part.wording.english or not grammar.is_plural_phrase(words):
        return False
    has_singular = any(not grammar.is_plural_phrase(each.long_form) for each in term.definitions)
    return has_singular or grammar.is_counted(term)


def _shortened(term: Term, site: Site, span: Span, written: str, model: Site | None) -> Fix:
    part = site.part
    like = model.span if model and model.part is part and model.pair else None
    edit = Edit(span, written, like)
    is_safe = caution.is_running_text(part, span) and not (
        caution.is_in_name(part, span)
        or caution.is_talked_about(part, span)
        or caution.is_described(part, span)
        or _shares_head(part, span[0])
        or _shares_tail(part, span)
        or _is_other_sense(term, site, span)
        or _is_odd_plural(term, written)
    )
    if command := as_command(term, site, span, written):
        return command._replace(is_safe=is_safe)
    if not part.wording.english:
        return grammar.put(part, edit, is_safe and _keeps_article(part, span[0], written))
    article = grammar.word_before(part, span[0])
    words = form(part.text, span).partition(" (")[0]
    is_name = grammar.is_proper_name(words) and not is_plural(written)
    if grammar.is_plural_phrase(words) and not is_plural(written) and not is_name:  # "all CU are" needs its "s".
        is_safe &= grammar.lead(part, span[0]) not in languages.words("review", "counting")
    if article and article[1].lower() == "the" and is_name and grammar.goes_without_article(term):
        if grammar.ends_phrase(part, span[1]):
            return grammar.put(
                part,
                edit._replace(span=(article.start(), span[1])),
                is_safe and grammar.goes_without_article(term, always=True),
            )
        is_safe = False
    return grammar.put(part, edit, is_safe)


def _is_other_sense(term: Term, site: Site, span: Span) -> bool:
    """Whether the words are a verb here, or one of a kind where the short form is a name: "a real-time protocol"."""
    if site.part.text.endswith("ed", *(site.pair.long_span if site.pair else span)):
        return grammar.ends_phrase(site.part, span[1])
    is_name = grammar.goes_without_article(term) and not grammar.is_counted(term)
    if not is_name or grammar.lead(site.part, span[0]) not in ("a", "an"):
        return False
    return grammar.ends_phrase(site.part, span[1])


def _is_odd_plural(term: Term, written: str) -> bool:
    """Whether it is one that the work never writes, and an author might not, as "FIPSs" or "T&Ms"."""
    short_form = base_form(written)
    is_odd = is_plural(written) and (short_form.endswith("S") or not short_form.isalpha())
    return is_odd and not any(is_plural(site.written) for site in term.sites)


def _shares_tail(part: Part, span: Span) -> bool:
    """Whether the words after may share the term's noun, as in "extracts of leaves and roots"."""
    words, following = form(part.text, span).split(), part.text[span[1] : span[1] + _BESIDE].split()[:2]
    if words[-1].endswith(")") or minor_words().isdisjoint(words[-3:-1]):
        return False
    joints = languages.words("function_words", "conjunction")
    return (
        len(following) == 2 and following[0] in joints and following[1] not in minor_words() and following[1].islower()
    )


def _shares_head(part: Part, offset: int) -> bool:
    """Whether the words before may share the term's noun, as in "systolic and diastolic blood pressure"."""
    joint = grammar.word_before(part, offset)
    if joint is None or joint[1] not in languages.words("words", "coordinating"):
        return part.text[offset - 1 : offset] in ("-", "/")
    other = grammar.word_before(part, joint.start())
    if other is None:
        return part.text[max(0, joint.start() - 2) : joint.start()].startswith(("-", "‐"))
    if other[1].endswith(languages.listed("editing", "adjective_endings")):
        return True
    # One word alone, as in "the left and right ventricle", may be no more than a qualifier.
    is_alone = grammar.lead(part, other.start()) in ("", *languages.words("words", "stop"))
    return is_alone and not other[1].endswith("s") and not is_acronym(other[1])


def _keeps_article(part: Part, offset: int, written: str) -> bool:
    """French and Italian articles drop their vowel before another."""
    starts_with_vowel = {text[:1].lower() in "aeiouhàâéèêîô" for text in (written, part.text[offset])}
    is_elided = part.text[offset - 1 : offset] in ("'", "’")
    return len(starts_with_vowel) == 1 or not (is_elided or len(grammar.lead(part, offset)) == 2)
