"""Everything that a compact model is told about a run of tokens."""

import numpy as np
from numpy.typing import NDArray

from standsfor.tagging.compact.evidence import EVIDENCE, Evidence
from standsfor.tagging.compact.initials import INITIALS, initials
from standsfor.tagging.compact.tokens import SPACE, SPELLING, gap_kind, spelling

TRAITS = (*SPELLING, "gap", *INITIALS, *EVIDENCE)
"""The columns of `describe`. Saved models depend on each one's meaning: add new traits, and change none."""

WINDOW = 256
"""The most tokens that a network reads at once."""

Traits = NDArray[np.uint32]


def describe(text: str, tokens: NDArray[np.int32], evidence: Evidence) -> Traits:
    """A number for each token and each of `TRAITS`, where 0 means that the trait does not apply."""
    starts, ends = tokens.T.tolist()
    words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    gaps = [SPACE, *(gap_kind(text[end:start]) for end, start in zip(ends, starts[1:], strict=False))]
    columns = spelling(words), np.array(gaps, np.uint32)[:, None], initials(words, gaps)
    return np.concatenate([*columns, evidence.over(words, starts, ends)], axis=1)


def column(traits: Traits, name: str) -> NDArray[np.uint32]:
    """One trait of every token."""
    return traits[:, TRAITS.index(name)]
