"""`unused`."""

from __future__ import annotations

import math
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

from standsfor.core.odds import log_odds
from standsfor.mentions import usage
from standsfor.review import evidence
from standsfor.review.confidence import Evidence
from standsfor.review.messages import Report, report, times
from standsfor.review.passage import of_passage
from standsfor.review.rules.context import Review
from standsfor.review.rules.signs import excess, is_used_unseen, of_setting, of_shape, prefixed
from standsfor.review.wording import is_proper_name
from standsfor.review.work import Site
from standsfor.text.short_forms import base_form

_MANY_SPARE = 12
_SERIES = 80
_SYLLABLES = re.compile(r"[^AEIOU]{0,2}(?:[AEIOU]{1,2}[^AEIOU]{1,2})+[AEIOU]?", re.I)


def unused(review: Review) -> Iterator[Report]:
    least = review.settings.min_uses
    idle = []
    for term in review.terms:
        sites = [site for site in term.definitions if site.is_declared or site.is_words]
        if sites and (count := review.use_count(term)) < least:
            idle.append((term, min(sites, key=_is_free), count))
    # So many spare declarations are a file shared between works, and are not printed.
    is_shared = sum(site.is_declared and not count for _, site, count in idle) > _MANY_SPARE
    shared = {"most are unused": excess(len(idle), sum(bool(term.definitions) for term in review.terms))}
    places = sorted(site.at for _, site, _ in idle)
    for term, site, count in idle:
        is_free = _is_free(site) or (is_shared and site.is_declared and not count)
        if not review.wants(passed_over=is_free):
            continue
        used = f"used only {times(count)}, where the minimum is {least}" if count else "never used"
        if site.is_declared:
            message, signs = f"{term.short_form} is declared but {used}; remove it", {"unused declaration": 1.0}
        else:
            message, signs = f"{term.short_form} is defined but {used}; keep only the long form", dict(_signs(site))
            near = bisect(places, site.at + _SERIES) - bisect(places, site.at - _SERIES) - 1
            signs |= {"unused in a series": min(near, 2), "unused labels": min(near, 2) * (len(site.written) <= 2)}
        signs |= {**shared, "used out of sight": is_used_unseen(site)}
        yield report("unused", site, message, evidence=signs, passed_over=is_free)


def _is_free(site: Site) -> bool:
    """A caption explains the labels in its figure, and in "UMOD (uromodulin)" the sentence uses the short form."""
    if site.pair is None or site.is_declared:
        return False
    is_short_first = site.pair.short_span < site.pair.long_span
    return not site.is_own_prose or site.scope[0] == "caption" or is_short_first


def _follows_name(site: Site) -> bool:
    """As in "Amazon Elastic Block Store"."""
    return site.pair is not None and evidence.follows_name(replace(site, span=site.pair.long_span))


def _signs(site: Site) -> Evidence:
    form = site.written
    stem = form.rstrip("0123456789")
    return {
        "unused": 1,
        **evidence.of_pair(site),
        **evidence.of_naming(site),
        **of_passage(site),
        **of_setting(site),
        **prefixed("unused", of_shape(site)),
        "unused and widely known": math.log1p(usage(form).sources) * site.long_form.istitle(),
        "unused name": log_odds(site.candidate.name) if site.candidate else 0,
        "unused body": is_proper_name(site.long_form) * math.log1p(usage(form).sources),
        "unused symbol": not form.replace("-", "").replace("&", "").isalnum() or sum(map(str.isupper, form)) < 2,
        "unused before a number": site.after(5).lstrip(") -v")[:1].isdigit(),
        "unused after a name": _follows_name(site),
        "unused as a word": len(form) > 3 and _SYLLABLES.fullmatch(base_form(form)) is not None,
        "unused with a digit": stem != form,
        "first of a series": stem != form and stem in site.after(30),  # "MMP-2" explains "MMP-9"
    }
