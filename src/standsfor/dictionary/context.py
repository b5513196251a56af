"""A text's keywords, and a sense's profile: bags of 16-bit word hashes, from which no sentence can be read back.

Dictionary files hold these hashes, so a change to how words become terms needs a new format version.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from standsfor.dictionary._bags import TERM_COUNT, UNITS_A_NAT, Words
from standsfor.text.words import stop_words

if TYPE_CHECKING:  # Mining needs no NumPy, which is slow to load and starts threads.
    import numpy as np
    from numpy.typing import NDArray

TERMS, RARITY_UNIT = TERM_COUNT, UNITS_A_NAT
BAG = [("term", "<u2"), ("weight", "u1")]
"""A bag's NumPy type."""

_KEYWORDS = 128
_WIDE_PUNCTUATION = re.compile(r"[^\x00-\x7f](?<!\w)")


@cache
def _words() -> Words:
    return Words([word.encode() for word in stop_words()])


def _bag(text: str, limit: int | None) -> bytes:
    if not text.isascii():
        text = _WIDE_PUNCTUATION.sub(" ", text).lower()
    return _words().bag(text.encode(), limit)


def bag_of(text: str) -> NDArray[np.void]:
    """The terms of `text` with their counts. A term stands for a word's first six letters, and stop words have none."""
    import numpy as np

    return np.frombuffer(_bag(text, None), BAG)


def keywords(text: str) -> bytes:
    """What a dictionary keeps of a document's words: the commonest terms."""
    return _bag(text, _KEYWORDS)


def rarity(frequencies: Iterable[int], documents: int) -> bytes:
    """Each term's inverse document frequency, in `RARITY_UNIT`s."""

    @cache
    def units(frequency: int) -> int:
        return min(max(round(math.log((documents + 1) / (frequency + 0.5)) * RARITY_UNIT), 1), 255)

    return bytes(map(units, frequencies))


def weights(bag: NDArray[np.void], rarities: bytes) -> NDArray[np.float64]:
    """The TF-IDF weight of each term of a bag of counts, scaled to unit length."""
    import numpy as np

    weight = (1 + np.log(bag["weight"], dtype=float)) * np.frombuffer(rarities, np.uint8)[bag["term"]]
    return weight / (np.sqrt(weight @ weight) or 1.0)  # type: ignore[no-any-return]
