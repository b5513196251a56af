"""The one loop that edits a work until nothing is left to change."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

from standsfor.extractor import Extractor
from standsfor.formats.editing import Draft
from standsfor.formats.edits import Edit
from standsfor.result import Result
from standsfor.review.results import Extract
from standsfor.structure import with_sections

ROUNDS = 4
"""New words can bring a definition to light, and so call for more edits. This many rounds are made at most."""


class Piece(NamedTuple):
    """One document of a work. Without a draft it is only read."""

    draft: Draft | None
    result: Result


def rewrite(
    work: Sequence[Piece],
    propose: Callable[[Sequence[Piece]], Sequence[list[Edit]]],
    extractor: Extract | None,
    rounds: int = ROUNDS,
) -> None:
    """Make the edits that `propose` gives for each piece, in order and all taken; then read the drafts and ask again.

    It stops when no edit is made, or when there is no `extractor` or no way to read a draft back.
    """
    for rounds_left in reversed(range(rounds)):
        changed = [
            bool(edits and draft and draft.apply(edits)) for (draft, _), edits in zip(work, propose(work), strict=False)
        ]
        if not (any(changed) and rounds_left and extractor):
            return
        documents = []
        for draft, _ in compress(work, changed):
            if not draft or (document := draft.reread()) is None:
                return
            documents.append(with_sections(document))
        results = extractor.pipe(documents) if isinstance(extractor, Extractor) else map(extractor, documents)
        work = [
            Piece(each.draft, next(results)) if is_new else each for each, is_new in zip(work, changed, strict=True)
        ]
