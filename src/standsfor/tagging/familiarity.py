"""How much a text's words are like those that a model learned from, which says how far the model can be trusted."""

from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from standsfor.core.odds import logistic
from standsfor.text.words import WORD

FILE = "familiarity.npy"
SLOTS = 1 << 17
"""Each word is hashed to one of so many weights. One more, the last, is the intercept."""


def slots(text: str) -> tuple[list[int], float]:
    """The slot of each word, and the divisor of their weights: nearly a mean, so that length does not matter."""
    found = [crc32(word.encode()) % SLOTS for word in WORD.findall(text.lower())]
    return found, (len(found) + 2) / 10


def familiarity(text: str, weights: NDArray[np.floating]) -> float:
    """From 0, for prose of another kind, to 1, for text of the model's own kinds."""
    found, divisor = slots(text)
    return logistic(float(weights[found].sum(dtype=float)) / divisor + float(weights[-1]))


def load_weights(folder: Path) -> NDArray[np.floating]:
    weights: NDArray[np.floating] = np.load(folder / FILE, allow_pickle=False)
    if weights.shape != (SLOTS + 1,) or weights.dtype != np.float16:
        raise ValueError(f"{FILE} does not hold {SLOTS + 1} weights")
    return weights
