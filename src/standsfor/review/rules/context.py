"""What the rules share about one work."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain

from standsfor.result import Result
from standsfor.review.approved import load_approved
from standsfor.review.settings import Settings
from standsfor.review.work import Site, Term, Work
from standsfor.text.alignment import letters
from standsfor.text.short_forms import spelling_key

_TOKEN = re.compile(r"[^\W_]+(?:[-‐‑–&/.][^\W_]+)*")
_PIECE = re.compile(r"[A-Z]+|[a-z]+|\d+|[^\W_]")
_MAX_PIECES = 8


class Review(Work):
    """A work, and the settings that it is checked under."""

    def __init__(self, results: Iterable[Result], settings: Settings) -> None:
        super().__init__(results, (*settings.scopes, "page") if settings.site else settings.scopes)
        self.settings = settings
        self.approved = load_approved(settings.approved)

    def wants(self, *, passed_over: bool) -> bool:
        """Whether such a finding could be shown, so that its evidence is worth gathering."""
        return self.settings.strict or not passed_over

    def approved_meaning(self, short_form: str) -> str | None:
        return self.approved.meaning(short_form)

    @cached_property
    def written_sites(self) -> list[tuple[Term, Site]]:
        """Every occurrence that the author is free to reword, outside the lists of abbreviations."""
        return [(term, site) for term in self.terms for site in term.sites if site.role != "list" and site.is_authors]

    @cached_property
    def lower_text(self) -> str:
        """The whole work in small letters, with single spaces."""
        return " ".join(word for part in self.parts for word in part.text.lower().split())

    def is_everyday(self, term: Term) -> bool:
        """Whether grammar chooses between its forms, as between "US" and "United States", so that order is free."""
        is_place = len(spelling_key(term.short_form)) == 2 and term.definitions[0].long_form.istitle()
        return is_place and self.settings.is_well_known(term.short_form)

    def use_count(self, term: Term) -> int:
        """How often `term` occurs outside its definitions, inside a longer symbol too, as AAL does in AAL2."""
        uses = sum(site.role != "list" or site.span[0] in site.part.long_forms for site in term.uses)
        uses = max(uses, sum(site.part.key_uses[site.span] for site in term.definitions))
        if uses >= max(self.settings.min_uses, 1):
            return uses
        known = len(term.definitions) + len(term.uses) - uses
        key = letters(spelling_key(term.short_form))
        opening = self._count(key.capitalize()) if key.islower() and len(key) > 3 else 0  # at the start of a sentence
        return max(uses, self._count(key) + opening - known)

    def _count(self, key: str) -> int:
        """How many tokens have `key` for a run of their pieces. Few keys need the many words in small letters."""
        return self._capitalized_pieces[key] + (0 if key[:1].isupper() else self._small_pieces[key])

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(chain.from_iterable(part.text.split() for part in self.parts))

    @cached_property
    def _capitalized_pieces(self) -> Counter[str]:
        return _pieces((word, count) for word, count in self._words.items() if not word.islower())

    @cached_property
    def _small_pieces(self) -> Counter[str]:
        return _pieces((word, count) for word, count in self._words.items() if word.islower())


def _pieces(words: Iterable[tuple[str, int]]) -> Counter[str]:
    pieces: Counter[str] = Counter()
    for word, count in words:
        for run in _runs(word):
            pieces[run] = pieces.get(run, 0) + count
    return pieces


@lru_cache(maxsize=1 << 15)
def _runs(word: str) -> list[str]:
    """The runs of capitals, small letters and digits in each token of `word`, alone and with their neighbours."""
    runs: list[str] = []
    for token in [word] if word.isalnum() else _TOKEN.findall(word):
        parts = [token] if token.isalpha() and token[1:].islower() else _PIECE.findall(token)[: 4 * _MAX_PIECES]
        ends = range(1, len(parts) + 1)
        runs += {"".join(parts[start:end]) for end in ends for start in range(max(0, end - _MAX_PIECES), end)}
    return runs
