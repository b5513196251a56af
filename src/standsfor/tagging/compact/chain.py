"""The conditional random field over BIO labels: from a network's scores to the probability of whole spans."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from standsfor.tagging.bio import BEGIN_LONG, BEGIN_SHORT, INSIDE_LONG, INSIDE_SHORT, LABELS, OUTSIDE
from standsfor.tagging.compact._chain import grow_spans, propagate

ALLOWED = np.ones((len(LABELS), len(LABELS)), bool)
"""Whether a label (the column) may follow another (the row)."""
ALLOWED[:, [INSIDE_SHORT, INSIDE_LONG]] = False
ALLOWED[[BEGIN_SHORT, INSIDE_SHORT], INSIDE_SHORT] = ALLOWED[[BEGIN_LONG, INSIDE_LONG], INSIDE_LONG] = True

_HIGHEST = 80  # so that no weight overflows, or leaves the others at 0


def marginals(scores: NDArray[np.floating]) -> NDArray[np.float64]:
    """The probability of each step from one label to the next, from scores of shape (runs, tokens, 5, 5)."""
    weights = np.exp(scores.clip(-_HIGHEST, _HIGHEST), dtype=np.float64) * ALLOWED
    forward, backward = np.zeros(weights.shape[:3]), np.ones(weights.shape[:3])
    forward[:, 0, OUTSIDE] = 1
    propagate(weights, forward)
    propagate(weights[:, ::-1].swapaxes(2, 3), backward[:, ::-1])
    joint: NDArray[np.float64] = forward[..., None] * weights * backward[:, :, None]
    joint /= joint.sum((2, 3), keepdims=True)
    return joint


def likely_spans(stretches: Iterable[NDArray[np.float64]]) -> Iterator[tuple[int, int, int, float]]:
    """Every span that is not faint, as (first token, stop, B label, probability).

    `stretches` are the `marginals` of consecutive parts of a text. A span that is open at the end of one carries on
    into the next, so an edge neither loses nor doubles it.
    """
    offset = 0
    growing: list[tuple[int, int, float]] = []
    for joint in stretches:
        yield from grow_spans(joint, offset, growing)
        offset += len(joint)
    for first, label, probability in growing:
        yield first, offset, label, probability


def choose(spans: Iterable[tuple[int, int, int, float]], threshold: float) -> list[tuple[int, int, int, float]]:
    """The likeliest of `likely_spans` that reach the threshold and share no token, in the order of the text."""
    taken: set[int] = set()
    chosen = []
    for span in sorted((span for span in spans if span[3] >= threshold), key=lambda span: -span[3]):
        if taken.isdisjoint(tokens := range(span[0], span[1])):
            taken.update(tokens)
            chosen.append(span)
    return sorted(chosen)
