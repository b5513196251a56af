"""Fits the confidence of `check`'s findings. benchmarks/review/fit.py gathers the examples."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from standsfor.core.atomic import replacing
from standsfor.review.confidence import WEIGHTS, Evidence
from standsfor.training.logistic import Choice, regress

_RIDGE = 4.0

_BELIEFS = {
    3.0: "unused declaration, stale entry, inconsistent",
    1.5: """defined outside, used-before-defined, defined-twice, two meanings, two short forms, unused,
        long-form-reused, missing entry, other entry, spelled as a brand""",
    0.4: "finder's odds, uses without it, outside as judged when undefined",
    0.0: """not in brackets, first use in a pair, definition set after the references, definition set in a table's note,
        definition set in a caption, definition set in a quotation, definition set in a citation,
        definition set in a formula, definition set in a line, definition set in a label, short form first,
        long form in capitals, proper name, unused name, unused with a digit, only declared,
        again long form in capitals, again proper name, again named thing, again familiar, one word, near the end,
        amid acronyms, spelled so once, words after an indefinite article, defined just after,
        words just after the definition, again listed as a name, again half of a pair, share of pages,
        outside as widely used, first use of a known term, unused body, meanings both declared, again far on,
        defined far on, defined on the same page, of two letters, of many letters, outside English,
        unused of two letters, unused of many letters, unused outside English, unused in a series,
        unused and widely known, words of several capitals, spelled both ways often, set in brackets,
        earlier set in brackets, definition set in brackets, described, earlier described, definition described,
        earlier talked about, definition talked about, definition set in a name, definition set apart, words left over,
        unused words left over, no initialism, not just capitals, goes by its letters, reads as a word,
        stale but spelled out, a specialist's term, unused a specialist's term, better known by its letters,
        unused for one word, for one word, defined in the next sentence, spelled with inner capitals,
        spelled with other marks, unused as a word, definition set in the front matter,
        earlier set in the front matter""",
    -1.0: """meanings on two pages, first use beside a cue, outside as a known name, outside as shop talk,
        outside as better known by its letters, set after the references, earlier set after the references,
        set in a table's note, earlier set in a table's note, set in a formula, set in a line, earlier set in a formula,
        earlier set in a line, letters misfit, one capital or none, first use in a name, first use in a label,
        first use of a familiar form, again after a doubtful one, again more in the bracket, again given as a synonym,
        of one word, mostly spelled out, one short word, spelled-out familiar form, spelled as a word,
        spelled in a symbol, more in the bracket, amid credits, amid references, amid signs, amid capitalized words,
        amid few words, listed as a name, half of a pair, first use of a known name, first use of a letter or word,
        words without their capitals, first use of shop talk, meanings not in English, words in a title,
        words in brackets, defined outside prose, again in other words, again after the front matter, set in a name,
        earlier set in a name, talked about, with a space or dot, unused no initialism, unused not just capitals,
        unused reads as a word, unused labels, most are unused, used out of sight, missing proper name,
        short form never in prose, definition set in a note, definition set in a key, defined in a heading,
        spelled in whole words, first use after its long form, set in a glossary, earlier set in a glossary,
        definition set in a glossary, set in the front matter, of one letter, unused of one letter, a meaning in doubt,
        one of them declared, defined in doubt, defined in other words, named in titles, first use after a number,
        first use before a number, words beside their short form, words after a name, words defined in the front matter,
        words for one of a kind, spelled so to open a sentence, unused before a number, unused after a name,
        missing from the front matter""",
    -2.5: """meanings in entries, most words in common, first use of a symbol, again after its label, in a late summary,
        set in a quotation, set in a citation, set in a label, earlier set in a quotation, earlier set in a citation,
        earlier set in a label, again name goes on, again as an entry, words in common, missing symbol, familiar,
        unused symbol, clipped word, words with new capitals, words as a label, spelled as an ordinary word,
        spelled in a name, spelled as initials, defined in that sentence, first use beside its initials,
        again word for word, set apart, earlier set apart, set in a key, earlier set in a key, set in a note,
        earlier set in a note, unused with a space or dot, unused goes by its letters, nearly the same words,
        defined as an entry, words for their short form, words under their heading, most are missing,
        spelled like a formula, both in one sentence, defined once before, defined in a page's summary,
        first use in a definition, a clause, declared in a printed list, spelled both ways at once, spelled so in code,
        spelled as the work's own word""",
    -5.0: """words ending a longer term, unused better known by its letters, name goes on, first use alone in brackets,
        set in a caption, earlier set in a caption, first use glossed, a translation, again as a citation,
        again as a cross-reference, given as a synonym, first of a series, named thing, words in a name, words joined,
        words as words, words in another term, words being explained, spelled as a word never defined,
        spelled as a gene""",
}
PRIOR = {name.strip(): weight for weight, names in _BELIEFS.items() for name in names.split(",")}
"""Every feature, and the weight that it keeps as far as the examples do not tell otherwise."""


class Example(NamedTuple):
    evidence: Evidence
    is_right: bool
    weight: float = 1.0


def fit(examples: Iterable[Example], prior: Mapping[str, float] = PRIOR) -> dict[str, float]:
    choices = [Choice([example.evidence], [example.is_right], example.weight) for example in examples]
    return regress(choices, prior, ridge=_RIDGE)[0]


def save(weights: dict[str, float], file: Path = WEIGHTS) -> None:
    rounded = {name: round(weight, 3) for name, weight in sorted(weights.items())}
    with replacing(file) as path:
        path.write_text(f"{json.dumps(rounded, indent=0)}\n", encoding="utf-8")
