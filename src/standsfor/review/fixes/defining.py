"""Defines a short form at its first use, moves its definition there, or spells it out."""

from __future__ import annotations

from standsfor.formats.edits import Edit
from standsfor.result import Span, form
from standsfor.review import caution
from standsfor.review.fixes import grammar
from standsfor.review.fixes.commands import as_command, newly_declared
from standsfor.review.fixes.dropping import FEW, shortened_definition, shortened_long_form
from standsfor.review.fixes.pieces import Fix, is_managed, is_writable, joined, term_of, wherever_safe, whole_definition
from standsfor.review.messages import Report
from standsfor.review.phrases import Phrases
from standsfor.review.rules.context import Review
from standsfor.review.work import Site, Term
from standsfor.text.short_forms import is_acronym, is_plural
from standsfor.text.words import minor_words

_JOINERS = ("/", "-", "‐", "–", "+")
_FAR = 20_000


def define(review: Review, report: Report) -> Fix | None:
    """A meaning that is only guessed makes an unsafe fix."""
    short_form, long_form = report.finding.short_form, report.finding.suggestion
    if not long_form:
        return None
    term = term_of(review, short_form)
    is_known = _is_known(review, report)
    # Its definition would be reported as unused.
    if "unused" in review.settings.rules and not term.definitions and len(term.uses) <= review.settings.min_uses:
        spelled = (_spelled(term, use, long_form, report.related, defines=False) for use in term.uses)
        return joined(f'Spell out {short_form} as "{long_form}"', spelled, is_known)
    defined = newly_declared(term, report.site, long_form) or _spelled(
        term, report.site, long_form, report.related, defines=True
    )
    # The definition elsewhere would lose its only use, or an abstract would be seen to lack one.
    is_last = bool(term.definitions) and len(term.uses) <= review.settings.min_uses
    scopes = {use.scope for use in term.uses if review.page(use) == review.page(report.site)}
    has_abstract = review.settings.site and len(scopes) > 1
    is_safe = is_known and not (is_last or has_abstract) and _can_follow(review, term, report.site, long_form, None)
    return joined(f'Define {short_form} as "{long_form}"', [defined], is_safe)


def move_up(review: Review, report: Report) -> Fix | None:
    definition, long_form = report.related, report.finding.suggestion
    if definition is None or not long_form:
        return None
    term = term_of(review, report.finding.short_form)
    fixes = [_spelled(term, report.site, long_form, definition, defines=True)]
    if not (definition.is_declared or is_managed(definition)):
        fixes.append(shortened_definition(term, definition))
    # Two letters may well mean something else a chapter earlier.
    is_safe = len(term.short_form) > 2 or definition.at - report.site.at < _FAR
    is_safe &= report.site.is_in_front == definition.is_in_front and not _runs_into(report.site, definition)
    is_safe = is_safe and _can_follow(review, term, report.site, long_form, definition)
    return joined(f"Move the definition of {term.short_form} to its first use", fixes, is_safe)


def spell_out(review: Review, report: Report) -> Fix | None:
    """In a heading, whose capitals the new words follow."""
    long_form = report.finding.suggestion
    if not long_form:
        return None
    term = term_of(review, report.finding.short_form)
    fixes = (_spelled(term, site, _as_in_heading(site, long_form), None, defines=False) for site in report.sites)
    is_known = _is_known(review, report) or any(site.is_sure for site in term.definitions)
    return joined(f"Spell out {term.short_form}", [wherever_safe("", fixes)], is_known)


def _runs_into(use: Site, definition: Site) -> bool:
    """Whether the definition comes straight after the use, as it does after a lead-in."""
    span = whole_definition(definition)
    return span is not None and use.part is definition.part and span[0] - use.span[1] < 4


def _can_follow(review: Review, term: Term, first: Site, long_form: str, until: Site | None) -> bool:
    """Whether the long forms that a definition at `first` turns into repeats can all be shortened safely."""
    part, start = first.part, first.span[1]
    end = until.span[0] if until and until.part is part else len(part.text)
    phrases: Phrases[bool] = Phrases()
    phrases.add(long_form, True)
    spans = ((start + left, start + right) for (left, right), _ in phrases.find(part.text[start:end]))
    sites = (review.site(part, span) for span in spans if not part.long_forms.overlaps(span))
    repeats = [site for site in sites if site.role == "prose" and site.scope == first.scope]
    if "long-form-reused" not in review.settings.rules or not repeats:
        return True
    fixes = (shortened_long_form(term, site, term.short_form, until) for site in repeats)
    return len(repeats) <= max(len(term.uses) - 1, FEW) and all(
        fix.is_safe and all(map(is_writable, fix.edits)) for fix in fixes
    )


def _is_known(review: Review, report: Report) -> bool:
    """Whether the suggested meaning is the work's own or the house's."""
    if report.related is not None and report.related.is_sure:
        return True
    return review.approved_meaning(report.finding.short_form) == report.finding.suggestion


def _as_in_heading(site: Site, long_form: str) -> str:
    start, end = site.part.zones.of("heading").around(site.span[0]) or site.span
    words = [word for word in site.part.text[start:end].split()[1:] if word[1:].islower() and len(word) > 3]
    if not words or not all(word[0].isupper() for word in words):
        return long_form
    return " ".join(w.capitalize() if w.islower() and w not in minor_words() else w for w in long_form.split())


def _spelled(term: Term, use: Site, long_form: str, model: Site | None, *, defines: bool) -> Fix | None:
    """The long form in the place of `use`, with the short form after it if it `defines`."""
    part, span = use.part, grammar.with_ending(use)
    written = form(part.text, span)
    if defines and (command := as_command(term, use, span, written)):
        return command._replace(is_safe=_has_room(use, span))
    if is_managed(use):
        return None
    words = grammar.long_words(term, use, long_form, model)
    like = _marked_up(model) if model and model.part is part else None
    edit = Edit(span, f"{words} ({written})" if defines else words, like)
    is_safe = _has_room(use, span) and _agrees(term, use, words, model) and _reads_as(use, written, long_form)
    return grammar.put(part, edit, is_safe and not _stutters(use, words))


def _stutters(use: Site, words: str) -> bool:
    """Whether `words` would repeat the article before them, or hold the word after them: "a test platform platform"."""
    own, following = words.lower().split(), use.words_after[0].lower()
    return own[0] == use.words_before[0].lower() or (following in own and following not in minor_words())


def _reads_as(use: Site, written: str, long_form: str) -> bool:
    """Not "e.g.", nor a word whose long form stands beside it already, nor the plural of what may have none."""
    if not is_acronym(written) or long_form.lower() in use.beside(len(long_form) + 8).lower():
        return False
    return not is_plural(written) or not (long_form.endswith("ing") or " to " in long_form)


def _marked_up(definition: Site) -> Span | None:
    """The text whose markup the new definition takes."""
    pair = definition.pair
    if pair is None:
        return None
    return (whole_definition(definition) if pair.long_span < pair.short_span else None) or pair.long_span


def _has_room(use: Site, span: Span) -> bool:
    """Whether a definition reads well there: not in a name, a compound, a possessive, brackets or a quantity."""
    part = use.part
    before, after = use.before(2), part.text[span[1] : span[1] + 2]
    if before.endswith(_JOINERS) or after.startswith(_JOINERS) or after.lstrip()[:1] == "(":
        return False
    if use.role == "heading":
        return True
    if is_acronym(use.words_after[0]) and after.startswith(" "):  # as in "the NIST OSCAL team"
        return False
    if (
        before.rstrip()[-1:].isdigit()
        or use.after(3).lstrip("s").startswith(("'", "’"))
        or "’" in use.written
        or "'" in use.written
    ):
        return False
    return caution.is_running_text(part, span) and not (
        caution.is_in_name(part, span) or caution.is_talked_about(part, span) or caution.is_in_brackets(part, span[0])
    )


def _agrees(term: Term, use: Site, long_form: str, model: Site | None) -> bool:
    """Outside English, the word before it must be one that is known to agree."""
    if use.part.wording.english:
        return not (
            grammar.may_lack_article(term, use, long_form, model) or grammar.may_be_too_many(term, use, long_form)
        )
    if model is None or model.pair is None:
        return False
    lead = grammar.lead(use.part, use.span[0])
    return bool(lead) and lead == grammar.lead(model.part, model.pair.long_span[0])
