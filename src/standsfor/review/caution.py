"""The places where a finding is in doubt, and where an edit needs a person's look."""

from __future__ import annotations

import re
from functools import cache
from typing import Literal

from standsfor import languages
from standsfor.result import Span, form
from standsfor.review.work import Part, Site
from standsfor.text.sentences import PARAGRAPH_BREAK, starts_sentence
from standsfor.text.short_forms import is_acronym
from standsfor.text.words import LETTERS, function_words, minor_words

Setting = Literal["caption", "quotation", "citation", "table's note", "formula", "line", "label"]

_REACH = 2_000
_NEAR = 60
_LONG_LINE = 200
_LABEL_WORDS = 6
_STOP = re.compile(r"[.!?:;。](?:[\s\"”’')\]]|$)")
_FORMULA = re.compile("[={}←\U0001d400-\U0001d7ff]")
_LAST_WORDS = re.compile(r"(?:[\w'’-]+(?! *\n *\n)[^\S\t]+){1,4}$")
_NAME_FOLLOWS = re.compile(r"\s(?:[A-ZÀ-Þ][a-zß-ÿ]|\d{3})")
_NAME_OR_TITLE_FOLLOWS = re.compile(r",?\s[A-ZÀ-Þ]|\s\d")
_IMPRINT = re.compile(r"[.,;]\s\(?(?:19|20)\d\d\b[\W\dp]*$")
_EXPLAINED = re.compile(r"\s*(?::|[–—-]\s)")
_NUMBERED_TITLE = re.compile(r"\d:\s+[A-ZÀ-Þ]")
_ADDRESS_ENDS = re.compile(r"[,;:](?:\s+[^\W\d]+){0,3}\s+<?(?:\ufffc|https?://\S+|www\.\S+)(?:\.|\W*$)")
_OPEN_QUOTATION = re.compile(r'(?<![^\s(\[])(?:[«“]|[„»"](?=\S))[^“”«»"]*$')
_QUOTED_WORD = re.compile(r"""(?<!\w)['‘`"“„«]+([^\W\d_]+)['’"”“»]""")


def is_running_text(part: Part, span: Span) -> bool:
    """False in a title, a label, a caption, a quotation or a formula, whether or not the format marks it."""
    return part.zones.role(span[0]) == "prose" and unmarked_setting(part, span) is None


def unmarked_setting(part: Part, span: Span) -> Setting | None:
    """What the words around `span` show it to stand in, if that is not running text."""
    text, (start, end) = part.text, span
    *earlier, before = PARAGRAPH_BREAK.split(text[max(0, start - _REACH) : start])
    after = PARAGRAPH_BREAK.split(text[end : end + _REACH], maxsplit=1)[0]
    above = start - len(before) - 3
    if _label().match(before + "X") or (_follows_label(earlier) and part.zones.role(above) != "caption"):
        return "caption"
    if _OPEN_QUOTATION.search(before):  # The rules pass over short quotations only.
        return "quotation"
    first, last = part.sentence_at(span)
    # A cited title follows the number of a standard or a part, or comes before its address.
    is_title = _NUMBERED_TITLE.search(text, first, start + 1) or _ADDRESS_ENDS.search(text, end, last)
    if is_title or _is_reference(before, after):
        return "citation"
    if earlier and earlier[-1].rpartition("\n")[2].count("\t") > 1:
        return "table's note"
    if _FORMULA.search(text, max(0, start - 8), end + 8):
        return "formula"
    if not _STOP.search(after) and len(before) + len(after) < _LONG_LINE:
        return "line"
    if not LETTERS.search(before) and _EXPLAINED.match(after):
        return "label"
    words = f"{text[first:start]} {text[end:last]}".lower().split()
    opens_paragraph = start - first >= len(before.strip()) and len(after.strip()) > last - end
    is_clause = not languages.words("function_words", "clause").isdisjoint(words) or text[first:start].istitle()
    return "label" if opens_paragraph and not is_clause and len(words) < _LABEL_WORDS else None


def is_in_name(part: Part, span: Span) -> bool:
    """As in "Microsoft SQL Server", or "Trends and Determinants in Cardiovascular Disease"."""
    text, (start, end) = part.text, span
    is_titled = text[start:end].partition(" (")[0].rpartition(" ")[2].istitle()
    if (_NAME_OR_TITLE_FOLLOWS if is_titled else _NAME_FOLLOWS).match(text, end):
        return True
    lead = _LAST_WORDS.search(text, max(0, start - _NEAR), start)
    words = lead[0].split() if lead else []
    if lead and words and starts_sentence(text, lead.start()):
        words[0] = words[0].lower()
    if words and words[-1][:2].istitle() and not words[-1].endswith(("'s", "’s")):
        return True
    if words and is_titled and is_acronym(words[-1]):
        return True
    named = [word[:2].istitle() for word in words if word not in minor_words()]
    # A preposition joins two capitalized parts into one name or label, as in "Files on Shared Drives".
    if is_titled and named and named[-1] and words[-1] in function_words("link", "preposition"):
        return True
    return len(named) > 1 and all(named[-2:])


def is_talked_about(part: Part, span: Span) -> bool:
    """Whether the words are given as words, as after "known as", or are being explained."""
    if _explains(part.text[span[1] : span[1] + _NEAR]):
        return True
    quoted = _QUOTED_WORD.findall(form(part.text, part.sentence_at(span)).lower())
    if not set(quoted).isdisjoint(LETTERS.findall(form(part.text, span).lower())):
        return True
    lead = _LAST_WORDS.search(part.text, max(0, span[0] - _NEAR), span[0])
    words = [word for word in (lead[0].lower().split() if lead else ()) if word not in minor_words()]
    cues = (languages.words("cues", "names_short"), languages.words("review", "before_word"))
    return any(word in each for word in words[-1:] for each in cues)


def is_described(part: Part, span: Span) -> bool:
    """Whether the sentence goes on to say what the term is, as in "Heat pumps are a kind of boiler"."""
    verb, article, *_ = *part.text[span[1] : span[1] + _NEAR].split(), "", ""
    opening = part.text[part.sentence_at(span)[0] : span[0]].lower().split()
    articles = languages.words("function_words", "article")
    is_copula = verb in languages.words("cues", "filler") and verb in function_words("clause")
    return is_copula and article in articles and articles.issuperset(opening)


def explains(site: Site, short_form: str) -> bool:
    """Whether the long form at `site` tells what its short form is, as in "where FWHM is the full width"."""
    start = site.part.sentence_at(site.span)[0]
    before = site.part.text[max(start, site.span[0] - 2 * _NEAR) : site.span[0]]
    _, named, between = before.rpartition(short_form)
    if named and (_explains(between) or not languages.words("cues", "filler").isdisjoint(between.split()[:1])):
        return True
    return site.after(1) == ")" and is_in_brackets(site.part, site.span[0])


def is_in_brackets(part: Part, offset: int) -> bool:
    start = part.sentence_at((offset, offset))[0]
    return part.text.count("(", start, offset) > part.text.count(")", start, offset)


def _explains(following: str) -> bool:
    """Whether it goes on as "stands for" or "refers to" does."""
    return not languages.words("cues", "names_long").isdisjoint(following.split()[:1])


def _is_reference(before: str, after: str) -> bool:
    """A short paragraph with a year near its end, after a volume or a publisher; or a numbered note that cites."""
    if len(before) + len(after) > 2 * _LONG_LINE:
        return False
    return before.strip().isdigit() or bool(_IMPRINT.search(after))


def _follows_label(earlier: list[str]) -> bool:
    """A label such as "Fig 2" may stand above its caption, and perhaps above a title too."""
    above = earlier[-2:] if earlier and len(earlier[-1]) < 2 * _LONG_LINE else earlier[-1:]
    return any(_label().fullmatch(paragraph.strip()) for paragraph in above)


@cache
def _label() -> re.Pattern[str]:
    names = "|".join(re.escape(name.rstrip(".")) for name in languages.listed("headings", "caption"))
    return re.compile(rf"\s*(?:S\d+ (?:{names})|(?:{names})\.? ?[A-Z]?\d[\d.]*+)(?!\s*[a-z,])[.:]?")
