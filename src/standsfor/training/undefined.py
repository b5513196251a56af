"""What is believed of the signs that an acronym needs a definition, and what labelled findings say of each form."""

from collections import defaultdict
from collections.abc import Iterable

from standsfor.text.short_forms import spelling_key

_BELIEFS = {
    8.0: "the house wants it defined",
    1.5: "a dictionary has it, in the field of its terms, accepted elsewhere",
    0.4: """listed in terms, only a term, has a sense, a sense suits, a common noun suits, classed as acronym,
        authors define it, spelled out in the work, spelled out more than once, has a plural, uses, ever in plain prose,
        used after an article, used before a plain noun, three or four capitals, plain capitals,
        plain capitals of a stranger, a stranger in plain prose, uses of a stranger, two letters in plain prose""",
    0.0: """undefined, akin to terms, number of senses, authors use it, sources use it, no author uses it,
        authors leave it undefined, two letters, five letters or more, has a mark, used in a series, used amid signs,
        used as a bare subject, used after a tool's cue, only in captions, among genes, not in English,
        length of the work, its stem is defined""",
    -0.5: """listed in names, listed in shop_talk, in the field of its names, in the field of its shop_talk,
        only a term of two letters, has small letters, ends in a small letter, made of words, spells a word,
        shaped like initials, one of a family, only inside names, used after a name, used before a name,
        used as a bare noun, used after a number, used joined, used in the front matter, used near the end,
        used amid references, used amid few words, used amid acronyms, used near a product's cue, used near known names,
        used before a citation, used near genes, glossed, beside a cue, its letters in a bracket's words""",
    -1.0: """akin to names, akin to shop_talk, rejected elsewhere, seven letters or more, has a digit, a gene's shape,
        used amid credits, used amid capitalized words, used before a number, used before a kind of name,
        used as a product's name, used beside an operator, used as a function, alone in brackets, beside its initials,
        faintly defined, described, heads an entry, a sense's words beside it""",
    -2.5: "used after people, spelled out beside it, only in long forms",
}
PRIOR = {name.strip(): weight for weight, names in _BELIEFS.items() for name in names.split(",")}


def verdicts(labels: Iterable[tuple[str, float]]) -> dict[str, float]:
    """From short forms and their labels, between 0 and 1. A few labels count for less than many that agree."""
    votes = defaultdict(list)
    for short_form, label in labels:
        votes[spelling_key(short_form)].append(2 * label - 1)
    return {key: sum(each) / (len(each) + 1) for key, each in votes.items() if sum(each)}
