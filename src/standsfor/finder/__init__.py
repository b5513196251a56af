"""Finds definitions: proposes sites and far edges, aligns their letters, and scores them."""

from functools import cache
from itertools import compress
from os import PathLike
from typing import Any

from standsfor.core._task import Task
from standsfor.finder import weights as weights_file
from standsfor.finder._kernel import Kernel, may_hold_markdown
from standsfor.result import Definition
from standsfor.text.alignment import Alignment, align

__all__ = ["Alignment", "Finder", "align", "default_finder", "may_hold_markdown"]

_FAINTEST = 0.01


class Finder:
    """The finder with one set of weights, by default those in the package."""

    def __init__(self, weights: str | PathLike[str] | None = None) -> None:
        self._weights = weights
        self.threshold, *tables = weights_file.load(weights or weights_file.PACKAGED)
        self.kernel = Kernel(*tables)

    def __reduce__(self) -> tuple[Any, ...]:
        return (Finder, (self._weights,)) if self._weights else (default_finder, ())

    def find(self, text: str, min_confidence: float | None = None, split_forms: bool = False) -> list[Definition]:
        """The definitions in `text`, in the order of their short forms. Inline Markdown is seen through."""
        threshold = self.threshold if min_confidence is None else max(min_confidence, _FAINTEST)
        if split_forms or may_hold_markdown(text):
            return self._read(text, threshold, False, split_forms)
        return self.kernel.definitions(text, threshold, False)

    def find_each(
        self,
        texts: list[str],
        min_confidence: float | None = None,
        split_forms: bool = False,
        meanwhile: Task | None = None,
    ) -> list[list[Definition]]:
        """What `find` gives for each text. `meanwhile` is run while the GIL is handed over for them."""
        threshold = self.threshold if min_confidence is None else max(min_confidence, _FAINTEST)
        plain = [not (split_forms or may_hold_markdown(text)) for text in texts]
        found = iter(self.kernel.definitions_of_each(list(compress(texts, plain)), threshold, meanwhile))
        return [
            next(found) if is_plain else self._read(text, threshold, False, split_forms)
            for text, is_plain in zip(texts, plain, strict=True)
        ]

    def candidates(self, text: str) -> list[Definition]:
        """Every reading with a confidence of .01 or more; rival readings of one short form share its probability."""
        return self._read(text, _FAINTEST, True, False)

    def _read(self, text: str, threshold: float, rivals: bool, split_forms: bool) -> list[Definition]:
        plain = None
        if may_hold_markdown(text):
            from standsfor.finder.markdown import Plain

            plain = Plain(text)
        seen = plain.text if plain else text
        found = self.kernel.definitions(seen, threshold, rivals)
        if split_forms and "(" in seen:
            from standsfor.finder.pieces import with_pieces

            found = with_pieces(seen, found, lambda joined: self.kernel.definitions(joined, threshold, False))
        return plain.restored(found, split_forms) if plain and len(seen) < len(text) else found


@cache
def default_finder() -> Finder:
    """The finder with the package's weights."""
    return Finder()
