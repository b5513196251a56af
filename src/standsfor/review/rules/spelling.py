"""`inconsistent`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from standsfor.core.spans import Spans
from standsfor.mentions import is_ordinary_word
from standsfor.review import evidence
from standsfor.review.confidence import Evidence
from standsfor.review.familiar import is_known_name
from standsfor.review.messages import Report, lines, report, times, where
from standsfor.review.passage import of_passage
from standsfor.review.rules.context import Review
from standsfor.review.rules.signs import of_setting
from standsfor.review.work import Site, Term, look
from standsfor.text.sentences import starts_sentence
from standsfor.text.short_forms import base_form, has_inner_capital, short_form_key, spelling_key

_CANDIDATE = re.compile(r"[A-Z](?<![\w.-].)(?:\.(?:[A-Z]\.){1,7}|[^\W_]{0,11}(?:[-‐][A-Z\d][^\W_]{0,7}){0,3}\b)")
_SMALL_WORD = re.compile(r"[a-z]{4,}")
_BONDS = re.compile(r"(?=.*\b[A-Z]\b)[A-Z][a-z]?(?:-[A-Z][a-z]?)+")
_CODE_FOLLOWS = re.compile(r"::|\(|\.[a-z]")
_BESIDE = 40
_key_of = lru_cache(maxsize=1 << 13)(short_form_key)


def inconsistent(review: Review) -> Iterator[Report]:
    strays = _strays(review)
    for term in review.terms:
        spellings: dict[str, list[Site]] = {}
        hidden = Spans((site.at, site.at + len(site.written)) for site in strays.get(term, ()))
        seen = [*term.definitions, *(use for use in term.uses if use.at not in hidden), *strays.get(term, ())]
        for site in sorted(seen, key=lambda site: site.at):
            if site.is_words or site.is_declared:
                spellings.setdefault(_spelling(site.written), []).append(site)
        if len(spellings) < 2:
            continue
        checked = {form: [s for s in sites if s.is_checked or s.is_declared] for form, sites in spellings.items()}
        main = _preferred(checked)
        for spelling, every in spellings.items():
            sites = checked[spelling] or every
            if spelling == main or _owes_capital_to_place(spelling, main, sites):
                continue
            model = (checked[main] or spellings[main])[0]
            count = f", and {spelling} occurs {times(len(sites))}{lines(sites)}" if len(sites) > 1 else ""
            script = (
                " in another alphabet" if spelling.isascii() != main.isascii() and look(spelling) == look(main) else ""
            )
            yield report(
                "inconsistent",
                sites[0],
                f"{spelling} is spelled {main}{script} {where(model, sites[0])}{count}; write {main}",
                suggestion=main,
                related=model,
                sites=sites,
                evidence=_signs(review, term, spelling, main, sites),
                passed_over=not checked[spelling],
            )


def _preferred(spellings: dict[str, list[Site]]) -> str:
    """The defined one, or else the commonest. "Github" is a slip for "GitHub" however often it comes."""
    has_brand = any(form[:1].isupper() and has_inner_capital(form) and not form.isupper() for form in spellings)
    return max(
        spellings,
        key=lambda form: (
            any(site.pair for site in spellings[form]),
            bool(spellings[form]) and not (has_brand and form[1:].islower()),
            len(spellings[form]),
        ),
    )


@lru_cache(maxsize=1 << 12)
def _spelling(written: str) -> str:
    """The written form, less what a reader does not see: the kind of hyphen, a line break, the sentence's dot."""
    spelling = re.sub(r"[-‐‑–] ?", "-", base_form(written).replace("\u00ad", ""))
    spelling = spelling.removesuffix(".")
    return f"{spelling}." if re.fullmatch(r"(?:\w\.)+\w", spelling) else spelling


def _owes_capital_to_place(spelling: str, main: str, sites: list[Site]) -> bool:
    if spelling[1:] != main[1:] or spelling[0].lower() != main[0].lower():
        return False
    if spelling[0].islower():
        return main[1:2].islower()
    return all(starts_sentence(site.part.text, site.span[0]) for site in sites)


def _signs(review: Review, term: Term, spelling: str, main: str, sites: list[Site]) -> Evidence:
    is_word = any(form[1:].islower() for form in (spelling, main))
    differs_in_case = spelling_key(spelling) != spelling_key(main) and spelling.lower() == main.lower()
    return {
        "inconsistent": 1,
        "spelled as a word": is_word,
        "spelled as an ordinary word": is_word and is_ordinary_word(spelling),
        "spelled as a word never defined": is_word and not any(site.is_sure for site in term.definitions[:3]),
        "spelled as a brand": is_word and any(map(_is_brand, (main, spelling))),
        "spelled so once": len(sites) == 1,
        **of_passage(sites[0]),
        **of_setting(sites[0]),
        "spelled both ways at once": all(main in site.beside(_BESIDE) for site in sites[:10]),
        "spelled so in code": all(_CODE_FOLLOWS.match(site.after(2)) for site in sites[:10]),
        "spelled as the work's own word": is_word
        and any(f" {spelling.lower()} " in part.text for part in review.parts),
        "spelled so to open a sentence": is_word and all(starts_sentence(s.part.text, s.span[0]) for s in sites[:10]),
        "spelled with inner capitals": any(has_inner_capital(form) and not form.isupper() for form in (spelling, main)),
        "spelled with other marks": not differs_in_case,
        "spelled both ways often": len(sites) > 3,
        "spelled in whole words": any(len(_SMALL_WORD.findall(form)) > 1 for form in (spelling, main)),
        "spelled like a formula": bool(_BONDS.fullmatch(spelling) or _BONDS.fullmatch(main)) and not term.definitions,
        "spelled in a name": all(evidence.follows_name(s) or evidence.precedes_name(s) for s in sites[:10]),
        "spelled in a symbol": all(map(evidence.is_joined, sites[:10])),
        "spelled as initials": "." in spelling + main and not term.definitions,
        # A gene's symbol differs from its protein's, and one species' from another's, by case alone.
        "spelled as a gene": review.is_genetics and differs_in_case and (is_word or spelling[1:3].islower()),
    }


def _is_brand(spelling: str) -> bool:
    """As "MATLAB" and "TensorFlow" are. A surname or a word that is set in capitals is none."""
    return is_known_name(spelling) or (has_inner_capital(spelling) and not spelling.isupper())


def _strays(review: Review) -> dict[Term, list[Site]]:
    """Spellings that are not mentions, as they look like a word or like two acronyms: "Covid-19", "S-VM"."""
    terms = {short_form_key(term.short_form): term for term in reversed(review.terms)}
    known = Spans((site.at, site.at + len(site.written)) for term in review.terms for site in term.sites)
    strays: dict[Term, list[Site]] = {}
    for part in review.parts:
        for word in _CANDIDATE.finditer(part.text):
            term = terms.get(key := _key_of(word[0]))
            if not term or len(key) <= 2 or word[0] == term.short_form:
                continue
            span = part.start + word.start(), part.start + word.end()
            if known.around(span[0]) != span and base_form(word[0]) != term.short_form:
                strays.setdefault(term, []).append(review.site(part, word.span()))
    return strays
