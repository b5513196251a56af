"""As much English grammar as it takes to put a long form where its short form stood.

The inflect package is not used: it takes seconds to import, which every run of `expand` would pay.
"""

import re
import unicodedata
from functools import cache, lru_cache

from standsfor import languages
from standsfor.text._word_weights import WordWeights
from standsfor.text.long_forms import plural as plural_of
from standsfor.text.long_forms import singular
from standsfor.text.words import WORD

_CONSONANT_SOUND = re.compile(r"uni(?![mnd])|unid[ie]r|unimod|unan|u[bkrstv][aeiou]|ugand|ukr|eu|ewe|on(?:e|ce)\b")
_VOWEL_SOUND = re.compile(r"hour|honest|hono|heir|8|1[18](?:\d{3})*(?!\d)|[αεηιωο]|[aeiou]")
_VOWEL_NAMED = "AEFHILMNORSX"
_SAID_AS_WORD = re.compile(r"[FHLMNRS][AEIOU][A-Z]{2,}")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]++$")
_BEYOND_LATIN = re.compile("[^\0-\xbf]")
_IN_COMPOUNDS = ("of", "to")  # as in "point of care test", whose head comes last
_EPONYM = re.compile(r"\w+['’]s?\s|\w{3,}(?:ian|ese)\b")


def is_english(text: str) -> bool:
    """Whether `text` shows no more sign of another language than of English."""
    sample = text[:20_000].lower()
    if not sample.isascii() and 5 * sum(map(str.isalpha, _BEYOND_LATIN.findall(sample, 0, 2000))) > len(sample[:2000]):
        return False
    return _telltales().total(sample) >= 0


@cache
def _telltales() -> WordWeights:
    english = languages.words("words", "telltale", "en")
    return WordWeights({word: 1 if word in english else -1 for word in languages.words("words", "telltale")})


def is_name(phrase: str) -> bool:
    """Whether `phrase` begins with a word that is known to keep its capital."""
    return bool(_EPONYM.match(phrase)) or phrase.startswith(languages.listed("nouns", "proper", "en"))


@lru_cache(maxsize=1 << 12)
def article(phrase: str) -> str:
    """The indefinite article that suits the first sound of `phrase`."""
    first = WORD.search(unicodedata.normalize("NFKD", phrase))
    word = first[0] if first else ""
    by_letter = word.isascii() and word[:1].isalpha() and (len(word) == 1 or word[1].isupper() or word[1].isdigit())
    if by_letter and not _SAID_AS_WORD.match(word):
        return "an" if word[0].upper() in _VOWEL_NAMED else "a"
    word = word.lower()
    return "an" if _VOWEL_SOUND.match(word) and not _CONSONANT_SOUND.match(word) else "a"


@lru_cache(maxsize=1 << 12)
def inflect(phrase: str, *, plural: bool) -> str:
    """`phrase` with its head noun in the plural or the singular: "regions of interest"."""
    tail = _after_head().search(phrase)
    ends = [tail.start()] if tail else []
    if not tail or (tail[0].strip() in _IN_COMPOUNDS and " " in phrase[tail.end() :]):
        ends.append(len(phrase))
    heads = [head for end in ends if (head := _LAST_WORD.search(phrase, 0, end))]
    # "point of care tests" shows which word takes the ending; "signal to noise ratio" is told by its length.
    head = next((head for head in heads if singular(head[0]) != head[0]), None)
    if head is not None:
        return phrase if plural else phrase[: head.start()] + singular(head[0]) + phrase[head.end() :]
    if not plural or not heads:
        return phrase
    head = heads[-1] if tail and tail[0].strip() == "to" else heads[0]
    return phrase[: head.start()] + plural_of(head[0]) + phrase[head.end() :]


@cache
def _after_head() -> re.Pattern[str]:
    return re.compile(rf"\s+(?:{'|'.join(languages.listed('plurals', 'after_head', 'en'))})\s", re.I)
