"""The options of `expand`, and how new words are fitted into a sentence."""

from __future__ import annotations

import re
from dataclasses import dataclass

from standsfor.core.choices import choice
from standsfor.formats.edits import Edit
from standsfor.result import Style, Uses
from standsfor.text.english import article
from standsfor.text.sentences import starts_sentence
from standsfor.text.short_forms import has_inner_capital

_ARTICLE = re.compile(r"(?<![\w'’/.-])(an?|An?)\s+[\"“‘(\[*_]{0,3}$")

Replacement = Edit
"""The name that pickled expansions use."""


@dataclass(frozen=True, slots=True)
class Options:
    """The options of `expand`."""

    style: Style = "replace"
    uses: Uses = "every"
    guesses: bool = False

    def __post_init__(self) -> None:
        choice(self.style, ("replace", "both"), "style")
        choice(self.uses, ("every", "first", "once"), "value of uses")


def _takes_capital(words: str) -> bool:
    """Not if they start with a short form, a single letter, or a script in which case makes another symbol."""
    return not (has_inner_capital(words.partition(" ")[0]) or re.match(r"\w\b|[^\x00-\u024f\u0400-\u052f]", words))


def capitalized(words: str, text: str, start: int) -> str:
    """`words` as they would be written at `start` of `text`."""
    first = words[0].upper()
    if first == words[0] or text[start - 2 : start].rstrip(" ").isalpha():
        return words
    return first + words[1:] if starts_sentence(text, start) and _takes_capital(words) else words


def with_right_article(text: str, start: int, words: str) -> Edit | None:
    """The edit that suits an English "a" or "an" before `start` to the `words` that will stand there."""
    earliest = max(0, start - 80)
    end = earliest + len(text[earliest:start].rstrip('"“‘([*_').rstrip())
    found = _ARTICLE.search(text, max(0, end - 2), start) if text[end - 1 : end] in "aAn" else None
    if found is None or (found[1] == "A" and not starts_sentence(text, found.start(1))):  # a label, as in "group A"
        return None
    right = article(words).capitalize() if found[1][0] == "A" else article(words)
    return None if right == found[1] else Edit(found.span(1), right)
