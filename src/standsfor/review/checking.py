"""Runs the rules over a work."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from standsfor.document import Document
from standsfor.errors import InputError
from standsfor.result import Result
from standsfor.review.findings import RULES, Finding
from standsfor.review.results import Text, results_of
from standsfor.review.rules import FUNCTIONS
from standsfor.review.rules.context import Review
from standsfor.review.settings import Settings, choice, load_settings


def check(
    texts: Text | Iterable[Text], *, config: str | os.PathLike[str] | None = None, **settings: Any
) -> list[Finding]:
    """The acronym faults of one text, or of several read in order as one work.

    `settings` are `select`, `ignore`, `scopes`, `min_uses`, `well_known`, `extend_well_known` and `one_work`. They go
    on top of those in the TOML file `config`; no other file is read.
    """
    chosen = (Settings(one_work=True) if config is None else load_settings(config, one_work=True)).updated(settings)
    results = results_of(texts)
    works = [results] if chosen.one_work else ([result] for result in results)
    return [finding for work in works for finding, _ in findings_in(work, chosen)]


def findings_in(results: Iterable[Result], settings: Settings) -> list[tuple[Finding, Document]]:
    """The findings of one work in the order of its text, each with its document."""
    review = Review(results, settings)
    for part in review.parts:
        for name, offset in part.zones.silenced_rules():
            try:
                choice(name, RULES, "rule")
            except InputError as error:
                place = part.result.document.locate(offset)
                raise InputError(
                    f"{place.file or 'text'}{f', line {place.line}' if place.line else ''}: {error}"
                ) from None
    reports = [report for rule in settings.rules for report in FUNCTIONS[rule](review)]
    reports.sort(key=lambda report: report[0].at)
    return [
        (finding, site.part.result.document)
        for site, finding in reports
        if not site.part.zones.is_silenced(site.span[0], finding.rule)
    ]
