"""What is known of a short form outside the work: whether it needs a definition."""

import re
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from standsfor import languages
from standsfor.mentions import usage
from standsfor.text.short_forms import base_form, spelling_key

Listing = dict[str, list[str]]
"""The groups of known.toml that hold a form, each with the fields under which it stands."""

_NUMBERED = re.compile(r"v?\d.*")
_SOURCES = 8
_USES_A_DEFINITION = 4.5
_OF_TWO_LETTERS = 25
"""Two letters have many meanings, whose uses add up."""


@lru_cache(maxsize=1 << 12)
def is_familiar(short_form: str, margin: float = 1) -> bool:
    """Whether authors of many kinds use it and seldom define it, or its language counts it among everyday words.

    Specialists leave their own terms undefined too, as they do "AUC", so the counts cannot vouch for those.
    """
    counts, key = usage(short_form), spelling_key(short_form)
    uses = _USES_A_DEFINITION if len(key) > 2 else _OF_TWO_LETTERS
    is_left_bare = counts.sources >= _SOURCES and counts.used >= margin * uses * (counts.defined + 5)
    is_jargon = is_left_bare and len(key) > 2 and listing(key).keys() == {"terms"}
    return (is_left_bare and not is_jargon) or key in languages.words("review", "everyday")


def is_known_name(short_form: str) -> bool:
    """Whether it is what a program, a firm or a gene goes by, as "MATLAB" and "BRCA1" are."""
    return _is_listed(short_form, "names")


def is_shop_talk(short_form: str) -> bool:
    """Whether the readers of its field know it better than its long form, as they do "SSH"."""
    return _is_listed(short_form, "shop_talk")


def is_known_term(short_form: str) -> bool:
    """Whether it abbreviates a specialist's term, as "RMSE" does."""
    return _is_listed(short_form, "terms")


def listing(key: str) -> Listing:
    """Where just this `spelling_key` is listed."""
    return _known().get(key, {})


def unnumbered(key: str) -> str:
    return _NUMBERED.sub("", key)


def _is_listed(short_form: str, group: str) -> bool:
    key = spelling_key(short_form)
    return group in listing(key) or group in listing(unnumbered(key))


@cache
def _known() -> dict[str, Listing]:
    known: defaultdict[str, Listing] = defaultdict(dict)
    for group, fields in tomllib.loads(Path(__file__).with_name("known.toml").read_text(encoding="utf-8")).items():
        for field, forms in fields.items():
            for form in forms.split():
                known[base_form(form)].setdefault(group, []).append(field)
    return dict(known)
