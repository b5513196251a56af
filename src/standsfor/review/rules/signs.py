"""Evidence that several rules share: how an occurrence is set in its text, and what sort of pair a definition is."""

from __future__ import annotations

import math
import re
from difflib import SequenceMatcher

from standsfor import languages
from standsfor.formats.sourcemap import SourceMap
from standsfor.mentions import is_ordinary_word
from standsfor.review import caution, evidence
from standsfor.review.confidence import Evidence
from standsfor.review.familiar import is_known_name, is_known_term, is_shop_talk
from standsfor.review.work import Site
from standsfor.text.sentences import PARAGRAPH_BREAK
from standsfor.text.short_forms import base_form, spelling_key
from standsfor.text.words import LETTERS, minor_words

_KEY = re.compile(r"[A-Z][\w-]{1,9}(?::| =) [^\W\d]")
_NOTE = re.compile(r"\n\n(?:\d{1,3}|[*†‡]) [^\n]*$")
_REACH = 200
_LONGEST_NOTE = 600
_FEW = 6


def of_setting(site: Site) -> Evidence:
    """What the format does not mark: a caption, a title, a note, a name, or talk about the words themselves."""
    part, span = site.part, site.span
    if not site.is_checked:
        return {}
    if site.pair and not site.is_printed and abs(site.pair.long_span[0] - span[0]) < _REACH:
        start, end = min(span[0], site.pair.long_span[0]), max(span[1], site.pair.long_span[1])
        span = start, end + part.text.startswith(")", end)
    setting = caution.unmarked_setting(part, span)
    return {
        f"set in a {setting}" if setting else "set apart": setting is not None or site.role != "prose",
        "set in a name": caution.is_in_name(part, span),
        "set in a key": _is_in_key(site),
        "set in a note": bool(_NOTE.search(site.before(_LONGEST_NOTE))),
        "set in a glossary": span[0] in part.zones.glossaries,
        "set in the front matter": site.is_in_front,
        "set after the references": max((end for _, end in part.zones.of("references")), default=span[0]) < span[0],
        "set in brackets": caution.is_in_brackets(part, span[0]),
        "talked about": caution.is_talked_about(part, span),
        "described": caution.is_described(part, span),
    }


def _is_in_key(site: Site) -> bool:
    """Whether entries such as "SD: standard deviation" stand around it, and one in its own paragraph."""
    before, after = site.before(_REACH), site.written + site.after(_REACH)
    own = PARAGRAPH_BREAK.split(before)[-1] + PARAGRAPH_BREAK.split(after)[0]
    return bool(_KEY.search(own)) and len(_KEY.findall(before + after)) > 1


def of_shape(definition: Site) -> Evidence:
    """A plain initialism is the author's own shorthand. Any other short form may be a name, a label or a gloss."""
    form = base_form(definition.written)
    words = LETTERS.findall(definition.long_form)
    initials = iter(word[0].upper() for word in words)
    majors = sum(word.lower() not in minor_words() for word in words)
    return {
        "no initialism": not all(letter in initials for letter in form.upper() if letter.isalpha()),
        "words left over": majors > sum(map(str.isalpha, form)),
        "not just capitals": not (form.isupper() and form.replace("-", "").isalnum()),
        "with a space or dot": " " in form or "." in form,
        "of two letters": len(form) <= 2,
        "of many letters": len(form) >= 5,
        "reads as a word": len(form) > 3 and is_ordinary_word(form),
        "goes by its letters": is_known_name(form) or is_shop_talk(form),
        "better known by its letters": is_known_by_letters(form),
        "a specialist's term": is_known_term(form),
        "of one letter": len(form) == 1,
        "for one word": len(words) == 1,
        "outside English": not definition.part.wording.english,
    }


def is_known_by_letters(short_form: str) -> bool:
    return spelling_key(short_form) in languages.words("review", "by_letters")


def is_entry(definition: Site) -> bool:
    """As in a glossary: "API (application programming interface): ...", or "API - application ..."."""
    opens_paragraph = not definition.words_before[0]
    if definition.after(2).startswith((":", "):")) or (opens_paragraph and definition.words_after[0] in ("-", "–")):
        return True
    return definition.pair is not None and definition.part.text.startswith("):", definition.pair.long_span[1])


def is_plain(definition: Site) -> bool:
    """Whether one of its forms stands in brackets after the other."""
    return definition.is_printed or evidence.is_bracketed(definition) or definition.words_after[0] == "("


def is_used_unseen(site: Site) -> bool:
    """Formulas, pictures and code are not read, and may use the short form."""
    origin = site.part.result.document.origin
    form = re.escape(base_form(site.written))
    word = re.compile(rf"{form}(?<![^\W_]{form})s?(?![^\W_])")
    sources = origin.texts if isinstance(origin, SourceMap) else ()
    return sum(len(word.findall(text)) for text in sources) > len(word.findall(site.part.text))


def is_reworded(one: str, other: str) -> bool:
    """Whether two long forms share most of their letters in order, as two spellings of one do."""
    return SequenceMatcher(None, one.lower(), other.lower()).ratio() > 0.85


def likeness(one: Site, other: Site) -> float:
    """From 0 to 1, as the words around two sites come to be the same, as in a template or a copied passage."""
    first, second = (set((site.before(_REACH) + site.after(_REACH)).lower().split()) for site in (one, other))
    is_near = abs(one.at - other.at) < 2 * _REACH
    return 0.0 if is_near else max(0.0, 3 * len(first & second) / max(len(first | second), 1) - 1) / 2


def prefixed(prefix: str, evidence: Evidence) -> Evidence:
    """The same features, for weights of their own."""
    return {f"{prefix} {name}": value for name, value in evidence.items()}


def excess(count: int, total: int) -> float:
    """From 0 to 1, as `count` grows from half of `total` to all. A rule that fires on most has misread the work."""
    return max(0.0, 2 * count / total - 1) if total >= _FEW else 0.0


def distance(one: Site, other: Site) -> float:
    """From 0, for sites within a few pages, to about 3 for the ends of a book."""
    return math.log(max(abs(one.at - other.at) / 20_000, 1))
