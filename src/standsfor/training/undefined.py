"""What is believed of the signs that an acronym needs a definition, before any example."""

_BELIEFS = {
    8.0: "the house wants it defined",
    1.5: "a dictionary has it, spelled out in the work, has a plural, a known term",
    0.4: """classed as acronym, authors define it, uses, used after an article, ever in plain prose,
        three or four capitals in plain prose, used before a plain noun, used often, two letters used often,
        spelled out more than once""",
    0.0: """undefined, classed as name, classed as code, classed as word, authors use it, sources use it,
        among strangers, others write it as a name, ends in a small letter, used once, used after a tool's cue,
        no author uses it, spells a word, two letters, five letters or more, has small letters, has a mark,
        used in a series, used in brackets, used beside capitals, only in captions, among genes, not in English,
        three or four capitals, used as a bare subject, used near the end, used amid acronyms, used amid signs""",
    -1.0: """authors leave it undefined, seven letters or more, has a digit, used after a name, used before a name,
        only inside names, a gene's shape, in a series of genes, made of words, has dots, used before a year,
        used among names, used before a bracket's end, used after a number, used joined, used amid credits,
        used amid references, used amid capitalized words, used amid few words, one of a family,
        used near a product's cue, used near known names, used before a citation, ever before a number, shop talk,
        shaped like initials, mostly outside prose, used near genes, has a long number""",
    -2.5: """alone in brackets, glossed, beside a cue, its stem is defined, a known name, beside its initials,
        used as a product's name""",
    -4.0: "used before a kind of name, used before a number",
    -5.0: "spelled out beside it, only in long forms",
}
PRIOR = {name.strip(): weight for weight, names in _BELIEFS.items() for name in names.split(",")}
