"""Runs the rules over a work."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from standsfor.core.choices import choice
from standsfor.core.places import on_line
from standsfor.document import Document
from standsfor.errors import InputError
from standsfor.extractor import Extractor
from standsfor.formats.sourcemap import SourceMap
from standsfor.result import Result
from standsfor.review.baseline import Baseline
from standsfor.review.findings import Finding
from standsfor.review.fixes import with_edits
from standsfor.review.messages import Report
from standsfor.review.results import Text, results_of
from standsfor.review.rule_table import RULES, SURE
from standsfor.review.rules import FUNCTIONS
from standsfor.review.rules.context import Review
from standsfor.review.settings import Names, Settings, load_settings, takes_settings


@takes_settings
def check(
    texts: Text | Iterable[Text],
    *,
    config: str | os.PathLike[str] | None = None,
    select: Names | None = None,
    ignore: Names | None = None,
    scopes: Names | None = None,
    min_uses: int | None = None,
    well_known: Names | None = None,
    extend_well_known: Names | None = None,
    one_work: bool | None = None,
    extend_select: Names | None = None,
    strict: bool | None = None,
    site: bool | None = None,
    approved: Any = None,
    dictionary: Any = None,
    exclude: Names | None = None,
    baseline: str | os.PathLike[str] | None = None,
    severity: Mapping[str, str] | None = None,
    per_path: Mapping[str, Mapping[str, Any]] | None = None,
) -> list[Finding]:
    """The acronym faults of one text, or of several read in order as one work.

    The settings that are given go on top of those in the TOML file `config`; no other file is read.
    """
    saved = Settings(one_work=True) if config is None else load_settings(config, one_work=True)
    settings = saved.updated(
        {
            "select": select,
            "ignore": ignore,
            "scopes": scopes,
            "min_uses": min_uses,
            "well_known": well_known,
            "extend_well_known": extend_well_known,
            "one_work": one_work,
            "extend_select": extend_select,
            "strict": strict,
            "site": site,
            "approved": approved,
            "dictionary": dictionary,
            "exclude": exclude,
            "baseline": baseline,
            "severity": severity,
            "per_path": per_path,
        }
    )
    wanted = Baseline(settings.baseline).new if settings.baseline else list
    results = results_of(texts, Extractor(dictionary=settings.dictionary, split_forms=True))
    return [finding for work in settings.works(results) for finding, _ in wanted(findings_in(work, settings))]


def findings_in(results: Iterable[Result], settings: Settings) -> list[tuple[Finding, Document]]:
    """The findings of one work in the order of its text, each with its document."""
    return [(report.finding, report.site.part.result.document) for report in reports_in(results, settings)]


def reports_in(results: Iterable[Result], settings: Settings) -> list[Report]:
    """Those findings with all their sites."""
    return [report._replace(finding=with_edits(review, report)) for review, report in reviews_in(results, settings)]


def reviews_in(results: Iterable[Result], settings: Settings) -> list[tuple[Review, Report]]:
    """Those reports without edits, each with what `with_edits` needs. Each file is held to its own settings."""
    results = list(results)
    files = {file for result in results for file in _files_of(result.document)} if settings.per_path else ()
    variants: list[Settings] = [] if files else [settings]
    for variant in map(settings.for_file, files):
        variants += [] if variant in variants else [variant]
    found = []
    for variant in variants:
        review, severities = _reviewed(results, variant), dict(reversed(variant.severity))
        for report in (report for rule in variant.rules for report in FUNCTIONS[rule](review)):
            if _is_shown(report, variant) and settings.for_file(report.finding.location.file) == variant:
                severity = severities.get(report.finding.rule, report.finding.severity)
                found.append((review, report._replace(finding=replace(report.finding, severity=severity))))
    return sorted(found, key=lambda each: each[1].site.at)


def _files_of(document: Document) -> list[str | None]:
    return [document.locate(0).file, *(document.origin.names() if isinstance(document.origin, SourceMap) else ())]


def _is_shown(report: Report, settings: Settings) -> bool:
    site, finding = report.site, report.finding
    if site.part.zones.is_silenced(site.span[0], finding.rule) or settings.excludes(finding.location.file or "-"):
        return False
    return settings.strict or finding.confidence >= SURE


def _reviewed(results: list[Result], settings: Settings) -> Review:
    review = Review(results, settings)
    for part in review.parts:
        for name, offset in part.zones.silenced_rules():
            try:
                choice(name, RULES, "rule")
            except InputError as error:
                raise InputError(f"{on_line(part.result.document.locate(offset))}: {error}") from None
    return review
