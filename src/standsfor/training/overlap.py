"""Tells whether a sentence comes from text that is kept for scoring, however it was cut or tokenised."""

import re
import unicodedata
from collections.abc import Iterable

_RUN = 8
_SHORT = range(4, _RUN)  # fewer words than that turn up anywhere by chance


def words_of(text: str) -> str:
    """`text` without its case, punctuation or spacing."""
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))


class Reserved:
    """A sentence is `in` it if it shares eight words in a row with one of `texts`, or all the words of either."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs: set[int] = set()
        self._short_texts: set[int] = set()
        for text in texts:
            words = words_of(text).split()
            if len(words) in _SHORT:
                self._short_texts.add(hash(tuple(words)))
            for size in range(1, _RUN + 1):
                self._runs.update(_runs(words, size))

    def __contains__(self, sentence: str) -> bool:
        words = words_of(sentence).split()
        if any(not self._short_texts.isdisjoint(_runs(words, size)) for size in _SHORT):
            return True
        return not self._runs.isdisjoint(_runs(words, min(len(words), _RUN)))


def _runs(words: list[str], size: int) -> Iterable[int]:
    return (hash(tuple(words[first : first + size])) for first in range(len(words) - size + 1))
