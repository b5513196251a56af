"""A text with its acronyms spelled out, and the way back to the original."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from standsfor.extractor import Extractor
from standsfor.formats.editing import Draft, FileDraft, TextDraft
from standsfor.formats.edits import Edit, in_order
from standsfor.result import Result, Span, Style, Uses
from standsfor.review._speller import Speller
from standsfor.review.replacements import Options
from standsfor.review.results import Extract, Text, result_of
from standsfor.review.rewriting import Piece, rewrite


class _Round:
    """One set of changes, and where each lies in the text that it gives."""

    def __init__(self, changes: list[Edit]) -> None:
        self._changes = changes
        self._starts: list[int] = []
        self._ends: list[int] = []
        shift = 0
        for (start, end), words, *_ in changes:
            self._starts.append(start + shift)
            shift += len(words) - (end - start)
            self._ends.append(end + shift)

    def back(self, span: Span) -> Span:
        start, end = span
        left = self._back(start, bisect_right(self._starts, start) - 1, 0)
        return left, left if start == end else self._back(end, bisect_left(self._starts, end) - 1, 1)

    def _back(self, offset: int, change: int, side: int) -> int:
        if change < 0:
            return offset
        original = self._changes[change].span
        return original[side] if offset < self._ends[change] else original[1] + offset - self._ends[change]


class Expansion:
    """`text` is the document's text, spelled out."""

    def __init__(self, result: Result, options: Options, extractor: Extract | None = None) -> None:
        self._result = result
        self._options = options
        self._extractor = extractor
        draft = TextDraft(result.document)
        spell_out(draft, result, options, extractor)
        self._rounds = [_Round(edits) for edits in draft.rounds]
        self.text = draft.text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Expansion of {len(self.text):,} characters>"

    def original_offset(self, offset: int) -> int:
        """The original's offset for one in `text`. Any place in new words gives the start of what they replaced."""
        return self.original_span((offset, offset))[0]

    def original_span(self, span: Span) -> Span:
        """The span of the original that a span of `text` came from. Part of a long form gives its whole short form."""
        if not 0 <= span[0] <= span[1] <= len(self.text):
            raise IndexError(f"{span} lies outside a text of {len(self.text)} characters")
        for changes in reversed(self._rounds):
            span = changes.back(span)
        return span

    def files(self) -> dict[str, bytes]:
        """The new contents of each editable file behind the document, by name. Nothing is written."""
        draft = FileDraft(self._result.document)
        spell_out(draft, self._result, self._options, self._extractor)
        return draft.files()


def spell_out(draft: Draft, result: Result, options: Options, extractor: Extract | None) -> int:
    """Spell out the acronyms in the draft of a result's document. Give the number of uses that had to be left alone."""
    return spell_out_each([(draft, result)], options, extractor)[0]


def spell_out_each(texts: Sequence[tuple[Draft, Result]], options: Options, extractor: Extract | None) -> list[int]:
    """As `spell_out`. Each step takes all the texts, which keeps it in the processor's cache if they are short."""
    spellers = [Speller(result, options, draft.takes) for draft, result in texts]
    seen: list[Result | None] = [None] * len(texts)

    def propose(work: Sequence[Piece]) -> list[list[Edit]]:
        edits: list[list[Edit]] = [[] for _ in work]
        for number, (_, result) in enumerate(work):
            if result is not seen[number]:
                if seen[number]:
                    spellers[number] = Speller(result, options, texts[number][0].takes)
                seen[number] = result
                if spellers[number].has_work:
                    edits[number] = in_order(spellers[number].changes())
        return edits

    rewrite([Piece(*text) for text in texts], propose, extractor)
    return [
        speller.left_alone + (sum(edit in draft.left_out for edit in speller.spelled) if draft.left_out else 0)
        for speller, (draft, _) in zip(spellers, texts, strict=True)
    ]


def expansion_of(result: Result, style: Style, uses: Uses, guesses: bool) -> Expansion:
    """The expansion of `result`, with the options of `expand`."""
    # Further rounds must not bring back definitions that the caller's extractor left out.
    usual = (Extractor(split_forms=split_forms) for split_forms in (False, True))
    same = next((each for each in usual if each(result.document).definitions == result.definitions), None)
    return Expansion(result, Options(style, uses, guesses), same)


def expand(text: Text, *, style: Style = "replace", uses: Uses = "every", guesses: bool = False) -> str:
    """The text with its acronyms spelled out. Definitions, code, links and maths stay as they are.

    `style` "both" writes "long form (SF)". `uses` "first" spells out only the first use in each paragraph, and "once"
    the first in the text. `guesses` adds a dictionary's: a `Result`'s own, or the starter dictionary's for a bare text.
    """
    if isinstance(text, Result):
        return expansion_of(text, style, uses, guesses).text
    options = Options(style, uses, guesses)
    extractor: Extract = Extractor(dictionary="starter" if guesses else None, split_forms=True)
    return Expansion(result_of(text, extractor), options, extractor).text
