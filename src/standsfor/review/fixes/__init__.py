"""The edits that mend each rule's findings. Each function takes a `Review` and a report, and gives a `Fix` or None."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from standsfor.review.findings import Finding, TextEdit
from standsfor.review.fixes import defining, dropping, house_style, spelling
from standsfor.review.fixes.pieces import Fix, is_writable
from standsfor.review.messages import Report
from standsfor.review.rules.context import Review

_SAFE = 0.7
"""An edit is made unseen, so its finding must be surer than one that is only shown."""

_FIXES: dict[str, Callable[[Review, Report], Fix | None]] = {
    "undefined": defining.define,
    "defined-elsewhere": defining.define,
    "used-before-defined": defining.move_up,
    "in-heading": defining.spell_out,
    "defined-twice": dropping.drop_repeat,
    "unused": dropping.drop_unused,
    "long-form-reused": dropping.use_short_form,
    "inconsistent": spelling.unify,
    "conflicting": spelling.rename,
    "list-mismatch": spelling.reword_entry,
    "unapproved": spelling.approve,
    "long-form-case": spelling.recase,
    "article": house_style.article,
    "apostrophe-plural": house_style.plural,
    "redundant-word": house_style.drop_word,
    "definition-order": house_style.turn_round,
}


def with_edits(review: Review, report: Report) -> Finding:
    """The report's finding, with the edits that mend it if any are known."""
    finding = report.finding
    sites = tuple(site for site in report.sites if not site.part.zones.is_silenced(site.span[0], finding.rule))
    fix = _FIXES[finding.rule](review, report._replace(sites=sites)) if finding.rule in _FIXES else None
    if fix is None or not fix.edits or not all(map(is_writable, fix.edits)):
        return finding
    placed = sorted(set(fix.edits), key=lambda each: (each.part.number, each.edit[:2]))
    if any(a.part is b.part and a.edit.span[1] > b.edit.span[0] for a, b in pairwise(placed)):
        return finding
    for part, edit in placed:
        if part.zones.is_silenced(edit.span[0], finding.rule):
            return finding
        if review.settings.exclude and review.settings.excludes(part.result.document.locate(edit.span[0]).file or "-"):
            return finding
    edits = tuple(TextEdit(part.result.document.id, *edit) for part, edit in placed)
    return replace(finding, edits=edits, action=fix.action, is_safe=fix.is_safe and finding.confidence >= _SAFE)


def edits_of(findings: Iterable[Finding], unsafe: bool = False) -> list[Finding]:
    """The findings whose edits can be made in one go: the safe ones or all, less any that meets an earlier one's."""
    taken: set[tuple[str, int]] = set()
    chosen = []
    for finding in findings:
        if finding.edits and (finding.is_safe or unsafe):
            places = {(document, at) for document, (start, end), *_ in finding.edits for at in range(start, end + 1)}
            if taken.isdisjoint(places):
                taken |= places
                chosen.append(finding)
    return chosen
