"""What a definition and the words around an occurrence show. The rules pass it on to be weighed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import dropwhile

from standsfor import languages
from standsfor.core.odds import log_odds
from standsfor.review.confidence import Evidence
from standsfor.review.familiar import is_familiar, is_known_name
from standsfor.review.passage import is_spelled_nearby
from standsfor.review.wording import is_proper_name
from standsfor.review.work import Site
from standsfor.text.sentences import starts_sentence
from standsfor.text.short_forms import base_form, is_acronym
from standsfor.text.words import minor_words

_JOINERS = frozenset("-‐‑–/_=+.:@")
_OPENING, _CLOSING = frozenset("([（"), frozenset(")]）")
_QUOTES = frozenset("\"“”«»„'‘’")


def of_pair(site: Site) -> Evidence:
    """How far a definition can be relied on."""
    if site.pair is None or site.is_declared or site.role == "list":
        return {"finder's odds": log_odds(0.99)}
    return {
        "finder's odds": log_odds(site.pair.confidence),
        "letters misfit": 1 - site.fit,
        "not in brackets": site.pair.method != "brackets",
        "short form first": site.pair.short_span < site.pair.long_span,
        "one capital or none": not is_acronym(site.written),
    }


def of_naming(site: Site) -> Evidence:
    """Whether a definition gives the name that something goes by, which is no promise to use it."""
    after, start = site.words_after, site.pair.long_span[0] if site.pair else site.span[0]
    lead = site.part.text[max(0, start - 100) : start].lower().split()[-3:]
    goes_on = after[0] in _CLOSING and (after[1].istitle() or after[1][:1].isdigit() or after[1] == "[")
    is_titled = site.long_form.rpartition(" ")[2].istitle()
    return {
        "long form in capitals": is_titled,
        "proper name": is_proper_name(site.long_form),
        "name goes on": is_titled and goes_on,
        "named thing": is_titled
        and not languages.words("review", "named_things").isdisjoint(
            [*site.long_form.lower().split()[-1:], after[1].lower()]
        ),
        "more in the bracket": site.pair is not None and after[0] != ";" and not is_bracketed(site),
        "given as a synonym": not languages.words("review", "before_synonym").isdisjoint(lead),
        "familiar": is_familiar(base_form(site.written)),
        "listed as a name": is_known_name(site.written),
        "half of a pair": is_joined(site),
    }


def of_introduction(uses: Sequence[Site]) -> Evidence:
    """Whether one of the first uses stands as in a definition, although the finder saw none there."""
    return {
        "alone in brackets": any(map(is_bracketed, uses)),
        "glossed": any(map(_is_glossed, uses)),
        "beside a cue": any(map(_is_cued, uses)),
        "beside its initials": any(map(is_spelled_nearby, uses)),
    }


def is_bracketed(site: Site) -> bool:
    before, after = ([word for word in words if word not in _QUOTES] for words in (site.words_before, site.words_after))
    return not _OPENING.isdisjoint(before[:1]) and not _CLOSING.isdisjoint(after[:1])


def is_joined(site: Site) -> bool:
    """Whether it is a piece of a longer symbol, as in "Adj-RIB-In". "HMM-based" is none."""
    before, after = site.before(2).rjust(2), site.after(3).ljust(3)
    is_compound = after[0] in "-‐‑" and after[1:].islower() and after[1:].isalpha()
    return (before[1] in _JOINERS and before[0].isalnum()) or (
        after[0] in _JOINERS and after[1].isalnum() and not is_compound
    )


def is_numbered(site: Site) -> bool:
    return site.after(3).lstrip(" \u00a0-‐‑–#")[:1].isdigit()


def follows_name(site: Site) -> bool:
    """Whether a capitalized word comes before it, or before its run of capitals, as in "Bruker AVANCE HD"."""
    word = next(dropwhile(is_acronym, site.words_before), "")
    return is_name_word(word) and not starts_sentence(site.part.text, site.part.text.rfind(word, 0, site.span[0]))


def precedes_name(site: Site) -> bool:
    return is_name_word(site.words_after[0]) or site.words_after[0] in ("®", "™")


def is_name_word(word: str) -> bool:
    return word[:1].isupper() and word[1:2].islower() and word.lower() not in minor_words()


def _is_glossed(site: Site) -> bool:
    """As in "AZT (azidothymidine)" and "(azidothymidine; AZT)"."""
    before, after, initial = site.words_before, site.words_after, site.written[0].lower()
    is_followed = after[0] in (*_OPENING, ":", "–", "—", "=") and after[1].lower().startswith(initial)
    is_preceded = before[0] in (",", ";") and after[0] in _CLOSING and before[1].islower()
    return (is_followed and after[1][1:].islower()) or is_preceded


def _is_cued(site: Site) -> bool:
    fillers = languages.words("cues", "filler") | _QUOTES | _OPENING
    cue = next(dropwhile(fillers.__contains__, map(str.lower, site.words_before[:3])), "")
    is_named = cue in languages.words("cues", "names_short") and cue not in languages.words("words", "coordinating")
    return is_named or site.words_after[0] in languages.words("cues", "names_long")
