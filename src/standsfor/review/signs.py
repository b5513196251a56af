"""Signs, in the words around one use, that a word in capitals is a name, a code or a symbol."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import IntEnum

from standsfor.review.surroundings import is_in_name, is_inside_name, unwrapped
from standsfor.review.work import Site


class Sign(IntEnum):
    """How much a use tells against the word's being an acronym."""

    NONE = 0
    CROWDED = 1
    """It stands among other symbols or names, which says little unless it occurs nowhere else."""
    CODE = 2
    """This use is no word of the sentence: it is numbered, or part of a formula, a longer name or an address."""
    NAME = 3
    """The sentence calls it a gene, a program or the like."""


_GENE_AFTER = re.compile(
    r"::|[-−(]*[+−-]/|\+|\(\+\)|[-‐](?:positive|negative|deficient|null|tagged|labell?ed|conjugated|expressing|like)\b|"
    r"\s(?:and \S+ )?(?:genes?|proteins?|expression|mRNA|mutations?|mutants?|variants?|alleles?|genotypes?|"
    r"loc(?:us|i)|promoter|knock-?(?:out|down)|cell lines?|mice|strains?|vectors?|plasmids?|primers?|antibod(?:y|ies)|"
    r"polymorphisms?|homolog\w*|family|domains?|motif|signall?ing|pathway|complex|kinase|sites?|repeats?|channel|"
    r"activation|phosphorylation|(?:ant)?agonists?)\b"
)
_GENE_BEFORE = re.compile(
    r"(?:anti[-‐]|::|\b(?:genes?|proteins?|strains?|lines?|primers?|plasmids?|factor|RNA|"
    r"(?:mutations?|variants?|expression|polymorphisms?) (?:in|of)(?: the)?),? \(?)$"
)
_NAME_AFTER = re.compile(
    r"[®™]|,? \(?(?:version|v\.? ?\d|et al|(?:19|20)\d\d[a-z]?[,;)])|\s(?:software|package|toolbox|"
    r"toolkit|library|kit|reagent|database|corpus|catalog(?:ue)?|projects?|consortium|collaboration|telescope|"
    r"mission|satellite|collider|buffer|spectrometer|analy[sz]er|diffractometer|assembler|licen[cs]e|"
    r"Inc|Ltd|Corp|analy[sz]ed the|(?:clinical )?trial|format|cohort|collection|genes?|mutations?|"
    r"implementation|searches|Development Team|(?:reporter )?cell line|spectro\w+meter|elemental|"
    r"conceived|wrote|drafted|supervised|developed the|contributed the|designed the|performed the)\b"
)
_NAME_BEFORE = re.compile(
    r"\b(?:software|package|programs?(?: tested| used)?|tool|project|called|named?|[Ss]tage|[Gg]rade|Dr\.?|"
    r"authors|reviewers|investigators|entries),? \(?(?:[A-Z]+ and )?$"
)
_LABEL_BEFORE = re.compile(r"\b(?:condition|action|rule|node|point|line|segment|sample|specimen|site|option) $")
_MESSAGE_BEFORE = re.compile(r"\b(?:sen[dt]|receiv|respond|repl[yi])\w* (?:with )?an? (?:[A-Z]+[ /])*$")
_SYLLABLE = re.compile(r"[^AEIOU][AEIOUY][^AEIOU]|[AEIOU]CK")
_ATOMS = re.compile(r"[CHNOS]{2,4}")
_CHEMISTRY_AFTER = re.compile(r" (?:bonds?|moiet|stretch|ligands?|radicals?|(?:functional )?groups)")
_NUMBERED = re.compile(r"[^\S\t\n]?[-‐‑–#:/.]?\d(?!\d*\.\d)|[-‐‑](?:[a-z]|[IVX]+|alpha|beta|gamma|[α-ω])\b| I[IV]I?\b")
_FORMULA_AFTER = re.compile(r"\s?[=<>+*^_\\{}|@#]|\(\S|\.\w|[-‐][A-Z][a-z]|…|\.\.\.|/[a-z]\b")
_FORMULA_BEFORE = re.compile(
    r"(?:[=<>+*^_\\{}|@#]|\w[.(]|[A-Z\d][-‐–:]|\w[A-Z][a-z]+[-‐]|[-‐][A-Z][a-z]+[-‐]|\d[′'’]|\d\s?%\s|(?:±|\+/-) ?)$"
)
_SUPPLIER = re.compile(r"\([^()]*?(?:[A-Z][a-z]+[,;] [^()]*@|@[^()]*[,;] [A-Z][a-z]+)[^()]*\)")
_SYMBOL = r"(?>[^\W_]*[A-Z][\w-]*[A-Z\d][\w-]*)"
_JOIN = r"(?:-?[,;/] ?(?:and |or )?| (?:and|or|[ey]) | )"
_SYMBOLS_BEFORE = re.compile(rf"(?<![\w-])(?:{_SYMBOL}{_JOIN})+$")
_SYMBOLS_AFTER = re.compile(rf"(?:{_JOIN}{_SYMBOL})+")
_CAPITALS_AFTER = re.compile(r"\s+(?!MUST|SHALL|SHOULD)([A-Z]{5,})\b")
_ATTACHED_BEFORE = re.compile(r"(?:\d |\w/|\( ?|\w: |[a-z],? [A-Z][a-z]+, )$")
_ATTACHED_AFTER = re.compile(
    r"/\w|[-‐][A-Z]|-[ ,]| ?\[\d| \((?:https?:|\ufffc|\d\.)| \ufffc| \(?[A-Z][a-z]+,? (?:et al|\d{4})|"
    r"(?:, [A-Z]+)*(?:,| and| y) [A-Z][a-z]+ [A-Z][a-z]"
)


def sign_at(use: Site, is_familiar: Callable[[str], bool], *, genetics: bool) -> Sign:
    """The strongest sign at `use`. A neighbour that `is_familiar` is an acronym, and no sign."""
    before, after = unwrapped(use.before(100)), unwrapped(use.after(100))
    near = before[-40:]
    if _NAME_AFTER.match(after) or _NAME_BEFORE.search(near):
        return Sign.NAME
    if len(use.written) == 2 and _LABEL_BEFORE.search(near):
        return Sign.NAME
    # A protocol names its messages by clipped words, which have no long form to give.
    if _SYLLABLE.match(use.written) and len(use.written.partition("-")[0]) == 3 and _MESSAGE_BEFORE.search(near):
        return Sign.NAME
    if _ATOMS.fullmatch(use.written) and _CHEMISTRY_AFTER.match(after):
        return Sign.CODE
    if genetics and (_GENE_AFTER.match(after) or _GENE_BEFORE.search(near)):
        return Sign.NAME
    if _NUMBERED.match(after) or _FORMULA_AFTER.match(after) or _FORMULA_BEFORE.search(near):
        return Sign.CODE
    if (near[-1:], after[:1]) == ("[", "]") or _SUPPLIER.search(f"{before.replace('@', '')}@{after.replace('@', '')}"):
        return Sign.CODE
    is_followed = (word := _CAPITALS_AFTER.match(after)) and not is_familiar(word[1])
    if is_followed or is_inside_name(use):
        return Sign.CODE
    runs = (_SYMBOLS_BEFORE.search(before[-50:]), _SYMBOLS_AFTER.match(after[:50]))
    strangers = [word for run in runs if run for word in re.findall(_SYMBOL, run[0]) if not is_familiar(word)]
    if len(strangers) > (1 if genetics else 2):
        return Sign.CODE
    if len(strangers) > (0 if genetics else 1) or is_in_name(use):
        return Sign.CROWDED
    return Sign.CROWDED if _ATTACHED_BEFORE.search(near) or _ATTACHED_AFTER.match(after) else Sign.NONE
