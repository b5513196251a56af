"""One or more documents read in order, with every occurrence of each short form gathered."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from standsfor import languages
from standsfor.core.spans import Spans
from standsfor.mentions import link
from standsfor.result import Definition, Mention, Result, Span, form
from standsfor.review.meanings import same_meaning
from standsfor.review.sites import Part, Scope, Site
from standsfor.text.short_forms import base_form, has_inner_capital, spelling_key

__all__ = ["Part", "Scope", "Site", "Term", "Work", "look"]

_LOOKALIKES = str.maketrans("АВЕКМНОРСТХΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEKMHOPCTXABEZHIKMNOPTX")
_MAY_BE_ACRONYM = 0.2


@dataclass(slots=True, eq=False)
class Term:
    """One short form in all its spellings. Both lists are in the order of the work."""

    definitions: list[Site] = field(default_factory=list)
    uses: list[Site] = field(default_factory=list)

    @property
    def short_form(self) -> str:
        return base_form((self.definitions or self.uses)[0].written)

    @property
    def sites(self) -> list[Site]:
        return sorted(self.definitions + self.uses, key=lambda site: site.at)

    @property
    def introductions(self) -> list[Site]:
        """Where the reader is told the long form: the definitions, but for a key the commands that print it."""
        key = next((site for site in self.definitions if site.is_key), None)
        if key is None:
            return self.definitions
        printed = [replace(use, pair=key.pair) for use in self.uses if use.is_printed]
        return sorted(printed + [site for site in self.definitions if not site.is_key], key=lambda site: site.at)


class Work:
    """The terms of some results."""

    def __init__(self, results: Iterable[Result], scopes: Collection[str] = ("abstract",)) -> None:
        self._scopes = scopes
        self.parts: list[Part] = []
        start = 0
        for result in results:
            self.parts.append(Part(result, len(self.parts), start))
            start += len(result.document.text) + 1
        for book in ([part] for part in self.parts) if "page" in scopes else [self.parts]:
            _mark_front_matter(book)
        spellings: dict[str, Term] = {}
        defined = {base_form(pair.short_form) for part in self.parts for pair in part.result.definitions}
        for part in self.parts:
            for site in self._sites(part, defined):
                term = spellings.setdefault(spelling_key(site.written), Term())
                (term.definitions if site.pair else term.uses).append(site)
        self.terms = _joined(spellings)

    @cached_property
    def is_genetics(self) -> bool:
        """Whether the work is about genes, whose symbols are names and differ by case from their proteins'."""
        words = " ".join(part.text[:100_000] for part in self.parts[:5]).split()
        return sum(map(languages.words("review", "genetics").__contains__, words)) > max(len(words) / 450, 1)

    def page(self, site: Site) -> tuple[int, int]:
        """Tells the documents of a work apart, and in a site also the pages that one document brings in."""
        return site.part.number, site.part.zones.page(site.span[0]) if "page" in self._scopes else 0

    @cached_property
    def page_count(self) -> int:
        return sum(1 + len(part.zones.pages) for part in self.parts) if "page" in self._scopes else len(self.parts)

    def site(self, part: Part, span: Span, pair: Definition | None = None, guess: str | None = None) -> Site:
        """The occurrence at `span` of `part`."""
        role = part.zones.role(span[0])
        kind, start = part.zones.scope(span[0], self._scopes)
        if kind == "text" and "chapter" in self._scopes and len(self.parts) > 1:
            kind = "chapter"  # Each file of a work is a chapter.
        if kind == "text" and "page" in self._scopes:
            kind, start = "page", part.zones.page(span[0])
        scope = (kind, 0 if kind == "text" else part.number, start)
        if kind == "caption" and role == "caption":
            role = "prose"
        return Site(part, span, form(part.text, span), role, scope, pair, guess)

    def _sites(self, part: Part, defined: set[str]) -> Iterator[Site]:
        result = part.result
        translated = part.zones.of("translation")
        for pair in result.definitions:
            if pair.short_span[0] not in translated:
                yield self.site(part, pair.short_span, pair)
        # A word with a subscript is a symbol.
        defining = Spans([*(pair.short_span for pair in result.definitions), *part.managed.subscripts])
        for mention in self._mentions(part, defined):
            if not defining.overlaps(mention.span) and mention.span[0] not in translated:
                yield self.site(part, mention.span, guess=mention.long_form if mention.source == "dictionary" else None)

    def _mentions(self, part: Part, defined: set[str]) -> list[Mention]:
        """A result's mentions, those that only another part's definition shows, and the doubtful ones."""
        result, mentions = part.result, list(part.result.mentions)
        if len(self.parts) > 1:
            seen = Spans(mention.span for mention in mentions)
            mentions += (
                m for m in link(result.document, result.definitions, known=defined) if not seen.overlaps(m.span)
            )
        seen = Spans([*(mention.span for mention in mentions), *part.zones.of("references")])
        for short_form, span, acronym, name, *_ in part.candidates.values():
            if acronym + name >= _MAY_BE_ACRONYM and not seen.overlaps(span) and base_form(short_form) not in defined:
                mentions.append(Mention(short_form, span, None, None, None, acronym))
        return sorted(mentions, key=lambda mention: mention.span)


def look(short_form: str) -> str:
    """What spellings share that differ in case, or in letters of two alphabets that look the same."""
    return short_form.upper().translate(_LOOKALIKES)


def _mark_front_matter(parts: list[Part]) -> None:
    """Whole files may come before the one with the introduction, if they are a small share of the work."""
    length = sum(len(part.text) for part in parts)
    for number, part in enumerate(parts):
        if number and 4 * part.start > length:
            return
        if (opening := part.zones.opening) is not None:
            part.body = opening
            for earlier in parts[:number]:
                earlier.body = len(earlier.text)
            return


def _joined(spellings: dict[str, Term]) -> list[Term]:
    """Join the spellings that differ in case, unless the text gives them meanings of their own."""
    groups: dict[str, list[Term]] = {}
    for key, term in sorted(spellings.items(), key=lambda item: (not item[1].definitions, -len(item[1].uses))):
        group = groups.setdefault(look(key), [])
        main = next((other for other in group[:4] if _is_variant(key, term, other)), None)
        if main is None:
            group.append(term)
        else:
            main.definitions = sorted(main.definitions + term.definitions, key=lambda site: site.at)
            main.uses = sorted(main.uses + term.uses, key=lambda site: site.at)
    return [term for group in groups.values() for term in group]


def _is_variant(key: str, term: Term, main: Term) -> bool:
    if term.definitions:
        return same_meaning(term.definitions[0].long_form, main.definitions[0].long_form)
    return sum(map(str.isalpha, key)) > 2 and has_inner_capital(key)
