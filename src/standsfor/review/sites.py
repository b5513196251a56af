"""One document of a work, and one occurrence in it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property, partial

from standsfor.core.spans import Spans
from standsfor.document import Location
from standsfor.formats.managed import managed_of
from standsfor.mentions import Candidate, candidates
from standsfor.result import Definition, Result, Span
from standsfor.review.wording import Wording
from standsfor.review.zones import Role, Zones
from standsfor.text.alignment import align
from standsfor.text.sentences import breaks, sentence_at
from standsfor.text.short_forms import base_form

Scope = tuple[str, int, int]
"""Its kind, the number of its document, and where it starts or which page it is."""

_TOKEN = re.compile(r"[^\W_]+|\n\s*\n|\t|\S")
_NEIGHBOURS = 4
_SURE_PAIR = 0.9


class Part:
    """One document of a work."""

    def __init__(self, result: Result, number: int, start: int) -> None:
        self.result = result
        self.text = result.document.text
        self.number = number
        self.start = start
        self.zones = Zones(result)
        self.managed = managed_of(result.document)
        self.sentence_at = cache(partial(sentence_at, self.text))
        self.body = 0
        """Where the work's main text starts in it, after any front matter."""

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.text)

    @cached_property
    def long_forms(self) -> Spans:
        """The long forms of the definitions."""
        return Spans(pair.long_span for pair in self.result.definitions)

    @cached_property
    def candidates(self) -> dict[int, Candidate]:
        """The classifier's view of each word with capitals, by its start."""
        return {candidate.span[0]: candidate for candidate in candidates(self.text)}

    @cached_property
    def introductions(self) -> Spans:
        """The commands, such as a first \\gls, that print a long form with its short form."""
        return Spans(use.span for use in self.managed.uses if use.introduces)

    @cached_property
    def key_uses(self) -> Counter[Span | None]:
        """How often commands name each declared key, by the span of its short form."""
        uses = Counter(use.key for use in self.managed.uses)
        return Counter({declared.short_span: uses[declared.key] for declared in self.managed.declarations})


@dataclass(frozen=True, eq=False)
class Site:
    """One occurrence of a form. `pair` is set where it is defined, and `guess` where a dictionary explains it."""

    part: Part
    span: Span
    written: str
    role: Role
    scope: Scope
    pair: Definition | None = None
    guess: str | None = None

    @property
    def at(self) -> int:
        """Its offset in the whole work."""
        return self.part.start + self.span[0]

    @property
    def long_form(self) -> str:
        return self.pair.long_form if self.pair else ""

    @property
    def is_declared(self) -> bool:
        return self.pair is not None and self.pair.method == "declaration"

    @property
    def is_key(self) -> bool:
        """Whether a key is declared here, which tells the reader nothing until a command prints it."""
        return self.span in self.part.key_uses

    @property
    def is_authors(self) -> bool:
        """Whether the wording is the author's own: not quoted, cited or code."""
        return self.role != "aside" and not self.is_quoted

    @property
    def is_words(self) -> bool:
        """Whether `strict` looks at it: it is in no list of abbreviations, reference, address or code."""
        zones, at = self.part.zones, self.span[0]
        return self.role != "list" and (self.role != "aside" or not (at in zones.code or at in zones.of("references")))

    @property
    def is_checked(self) -> bool:
        """Whether a finding here can be sure."""
        return self.role in ("prose", "caption") and not self.is_quoted

    @property
    def is_own_prose(self) -> bool:
        """Whether it is in running text, and in the author's own words."""
        return self.role == "prose" and not self.is_quoted

    @property
    def is_in_front(self) -> bool:
        """Whether it lies before the introduction: in a preface, or in an abstract that the format does not mark."""
        return self.span[0] < self.part.body and self.scope[0] != "abstract"

    @property
    def is_quoted(self) -> bool:
        return self.span[0] in self.part.zones.quotations

    @property
    def is_printed(self) -> bool:
        """Whether a command, such as a first \\gls, prints its long form here."""
        return self.span[0] in self.part.introductions

    @property
    def is_in_long_form(self) -> bool:
        """As TLS is in "mutual TLS (mTLS)"."""
        return self.span[0] in self.part.long_forms

    @property
    def candidate(self) -> Candidate | None:
        return self.part.candidates.get(self.span[0])

    @cached_property
    def words_before(self) -> list[str]:
        """The nearest words and marks, nearest first. The end of a paragraph or cell is an empty one."""
        return _padded(_TOKEN.findall(self.before(60))[::-1])

    @cached_property
    def words_after(self) -> list[str]:
        return _padded(_TOKEN.findall(self.after(60)))

    @property
    def is_sure(self) -> bool:
        """Whether the very words of its long form can be relied on."""
        return self.pair is not None and self.pair.confidence >= _SURE_PAIR

    @property
    def fit(self) -> float:
        """From 0 to 1, which means that its letters are the initials of its long form."""
        return align(base_form(self.written), self.long_form).score

    @property
    def location(self) -> Location:
        return self.part.result.document.locate(self.span[0])

    def before(self, length: int) -> str:
        return self.part.text[max(0, self.span[0] - length) : self.span[0]]

    def after(self, length: int) -> str:
        return self.part.text[self.span[1] : self.span[1] + length]

    def beside(self, reach: int) -> str:
        """The words of its own sentence within `reach` characters on either side."""
        start, end = max(0, self.span[0] - reach), self.span[1] + reach
        for gap in breaks(self.part.text, max(0, start - 1), end + 1):
            if gap[1] <= self.span[0]:
                start = gap[1]
            elif gap[0] >= self.span[1]:
                end = min(end, gap[0])
        return f"{self.part.text[start : self.span[0]]} {self.part.text[self.span[1] : end]}"


def _padded(tokens: list[str]) -> list[str]:
    return [token.strip() for token in [*tokens, *[""] * _NEIGHBOURS][:_NEIGHBOURS]]
