"""What the uses of an undefined form show: whether it is spoken of as a term, a name or a symbol, or is explained."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import takewhile

from standsfor import languages
from standsfor.core.odds import log_odds
from standsfor.finder import default_finder
from standsfor.review import caution, evidence
from standsfor.review.confidence import Evidence
from standsfor.review.passage import is_between_small_words, of_company, of_passage
from standsfor.review.work import Site
from standsfor.text.alignment import initial, letters, missed_letters
from standsfor.text.short_forms import is_acronym, is_plural
from standsfor.text.words import LETTERS, minor_words

_MANY = 30
_MAX_USES = 8
_MAX_PASSAGES = 3
_REACH = 150
_OPERATOR = re.compile(r"[=<>^|{}\\\u2190-\u22ff\u2a00-\u2aff]")
_SYMBOL_REACH = 6
_NAMES_REACH = 60


def of_uses(uses: Sequence[Site]) -> Evidence:
    count, uses = min(len(uses), _MANY), uses[:_MAX_USES]
    kinds = [use.candidate.acronym for use in uses if use.candidate]
    places = list(map(_of_place, uses))
    passages = [{**of_passage(use), **of_company(use)} for use in uses[:_MAX_PASSAGES]]
    return {
        **_means(places),
        **_means(passages),
        "classed as acronym": log_odds(sum(kinds) / len(kinds)) if kinds else 0,
        "ever in plain prose": any(map(is_between_small_words, uses)),
        "only inside names": all(place["after a name"] or place["before a name"] for place in places),
        "has a plural": any(is_plural(use.written) for use in uses),
        "uses": math.log(count),
    }


def _means(rows: Sequence[Evidence]) -> Evidence:
    return {f"used {name}": sum(row[name] for row in rows) / len(rows) for name in rows[0]}


def _of_place(site: Site) -> Evidence:
    """What stands on either side of one occurrence."""
    before, after = site.words_before, site.words_after
    series = {",", "/", *languages.words("words", "coordinating")}
    kinds = languages.words("review", "named_things"), languages.words("review", "product_words")
    has_article = before[0].lower() in languages.words("function_words", "article")
    opens_phrase = before[0] in minor_words() or not before[0].isalnum()
    return {
        "after an article": has_article,
        "as a bare noun": opens_phrase and not has_article and not _goes_on(after[0]),
        "after a name": evidence.follows_name(site),
        "before a name": evidence.precedes_name(site),
        "in a series": any(words[0] in series and is_acronym(words[1]) for words in (before, after)),
        "after a number": before[0].isdigit() or before[0] == "%",
        "before a number": evidence.is_numbered(site),
        "after a tool's cue": not languages.words("review", "before_tool").isdisjoint(before[:2]),
        "after people": _is_after_people(site),
        "in the front matter": site.is_in_front,
        "joined": evidence.is_joined(site),
        "as a function": site.after(1) == "(" or (site.before(1) == "(" and site.before(2)[:1].isalnum()),
        "beside an operator": bool(_OPERATOR.search(site.before(_SYMBOL_REACH) + site.after(_SYMBOL_REACH))),
        "before a kind of name": any(word.lower() in kind for word in takewhile(_goes_on, after[:2]) for kind in kinds),
        "as a product's name": all(after[0].lower() in kind for kind in kinds),
    }


def _is_after_people(site: Site) -> bool:
    """As initials are in "two raters (AB, CD)"."""
    lead, _, inside = site.before(_NAMES_REACH).rpartition("(")
    return ")" not in inside and not languages.words("review", "people").isdisjoint(lead.lower().split()[-1:])


def _goes_on(token: str) -> bool:
    """Whether a noun phrase may run on through it."""
    return token == "-" or (token.isalnum() and token not in minor_words())


def of_explanation(uses: Sequence[Site]) -> Evidence:
    """Whether the words around one of the first uses explain it, although the finder took them for no definition."""
    return {
        **evidence.of_introduction(uses),
        "faintly defined": max(map(_faint_definition, uses)),
        "described": any(caution.is_described(use.part, use.span) for use in uses),
        "heads an entry": any(not use.words_before[0] and use.words_after[0] in (":", "-", "–", "—") for use in uses),
        "its letters in a bracket's words": any(map(_is_spelled_by_bracket, uses)),
    }


def _faint_definition(site: Site) -> float:
    """From 0, if the finder has no reading of it, to about 1 for one that it nearly accepts."""
    before = site.before(_REACH)
    pairs = default_finder().find(before + site.written + site.after(_REACH), 0, split_forms=True)
    chances = (pair.confidence for pair in pairs if pair.short_span[0] <= len(before) < pair.short_span[1])
    return max((1 + math.log(chance) / 6 for chance in chances), default=0.0)


def _is_spelled_by_bracket(site: Site) -> bool:
    """Whether the words on the other side of a bracket have most of its letters for initials."""
    wanted = letters(site.written).lower()
    if site.words_after[0] == "(":
        words = LETTERS.findall(site.after(_REACH))[: len(wanted) + 2]
    elif "(" in site.words_before[:2] or site.words_after[0] == ")":
        words = LETTERS.findall(site.before(_REACH))[-len(wanted) - 2 :]
    else:
        return False
    return min(missed_letters(wanted, map(initial, words)), default=len(wanted)) <= len(wanted) // 3
