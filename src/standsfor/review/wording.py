"""A long form as it would be written in the middle of a sentence."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import pairwise, repeat

from standsfor import languages
from standsfor.result import Definition
from standsfor.review._words import has_inner_word, inner_words, pair_count
from standsfor.review.phrases import WORD
from standsfor.text.english import inflect, is_english, is_name
from standsfor.text.sentences import starts_sentence
from standsfor.text.short_forms import is_plural

SHORT_TEXT = 20_000
"""Up to this length, it is quicker to search a text for each question than to index it."""
_is_plural = lru_cache(1 << 12)(is_plural)
_BRACKETED = re.compile(r"\(([^()]+)\)")


def is_proper_name(long_form: str) -> bool:
    """Whether it has the capitals and the head noun of a body, a law or a place."""
    heads = languages.words("review", "name_heads")
    return any(word.istitle() and word.lower() in heads for word in WORD.findall(long_form))


class Wording:
    """Takes from long forms the capital and the plural that they owe to the place of their definition."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def english(self) -> bool:
        return is_english(self._text)

    def plain(self, pair: Definition) -> str:
        """The long form of `pair` for its short form in the singular."""
        bracketed = pair.long_form.endswith(")") and _BRACKETED.fullmatch(pair.long_form)
        long_form = bracketed[1] if bracketed else pair.long_form
        if self._is_capitalized_for_show(pair):
            long_form = long_form.lower()
        elif self._owes_capital_to_place(pair):
            long_form = long_form[0].lower() + long_form[1:]
        return inflect(long_form, plural=False) if _is_plural(pair.short_form) and self.english else long_form

    def _is_capitalized_for_show(self, pair: Definition) -> bool:
        """As "Artificial Neural Network (ANN)" is, in a text that has those words as often in small letters."""
        if not pair.long_form.istitle() or " " not in pair.long_form:
            return False
        pairs = pairwise(pair.long_form.split())
        return all(0 < self._count(a.lower(), b.lower()) >= self._count(a, b) for a, b in pairs)

    def _count(self, first: str, second: str) -> int:
        is_short = len(self._text) < SHORT_TEXT
        return pair_count(self._text, first, second) if is_short else self._word_pairs[first, second]

    @cached_property
    def _word_pairs(self) -> Counter[tuple[str, str]]:
        return Counter(pairwise(map(str.rstrip, self._text.split(), repeat(".,;:"))))

    def _owes_capital_to_place(self, pair: Definition) -> bool:
        words = WORD.findall(pair.long_form) if pair.long_form[:1].isupper() else ()
        if not words or not words[0][1:].islower():
            return False
        start = pair.long_span[0]
        # A declared row is as its author wants it printed, unlike a footnote.
        is_row = pair.method == "declaration" and self._text.endswith("\t", 0, start)
        if is_row or any(word.istitle() and len(word) > 1 for word in words[1:][-1:]):
            return False
        is_first = starts_sentence(self._text, start) or self._text.endswith((": ", "• ", "- "), 0, start)
        if pair.method != "abbreviation-list" and not is_first:
            return False
        if is_name(pair.long_form):
            return False
        return not self._is_inner(words[0]) or self._is_inner(words[0].lower())

    def _is_inner(self, word: str) -> bool:
        """Whether it occurs after another word, where a capital means a name."""
        return has_inner_word(self._text, word) if len(self._text) < SHORT_TEXT else word in self._inner_words

    @cached_property
    def _inner_words(self) -> set[str]:
        return inner_words(self._text)
