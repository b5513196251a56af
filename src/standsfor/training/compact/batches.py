"""One epoch's batches: sampled, cropped, grouped by length, and with some inputs hidden."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standsfor.tagging.compact.evidence import EVIDENCE
from standsfor.tagging.compact.lexicon import INPUTS

FINDER_COLUMNS = np.isin(INPUTS, EVIDENCE)
SEEN_COLUMNS = np.char.startswith(INPUTS, "seen-")
_WORD_COLUMNS = np.isin(INPUTS, ("lower", "prefix4", "suffix3", "prefix2", "suffix2"))

_MARGIN = 7
_UNCROPPED = 0.1


Batch = tuple[NDArray[np.int32], NDArray[np.int64]]
"""Embedding rows (runs, tokens, inputs) and labels (runs, tokens)."""


class Lesson(NamedTuple):
    """An encoded run, which of its tokens matter most, and how often an epoch shows it."""

    rows: NDArray[np.int32]
    labels: NDArray[np.int64]
    eventful: NDArray[np.bool_]
    weight: float


class Hiding(NamedTuple):
    """How often a run goes without the finder's evidence or the phrase counts, and a token without one input."""

    evidence: float
    counts: float
    single: float


def batches(lessons: Sequence[Lesson], tokens: int, hiding: Hiding, random: np.random.Generator) -> list[Batch]:
    """Rows and labels in batches of about `tokens`."""
    drawn = [
        _cropped(lesson, random)
        for lesson in lessons
        for _ in range(int(lesson.weight + random.random()))  # on average, `weight` times
    ] or [_cropped(lessons[0], random)]
    by_length: defaultdict[int, list[int]] = defaultdict(list)
    for index in random.permutation(len(drawn)).tolist():
        by_length[_padded(len(drawn[index][1]))].append(index)
    made = []
    for length, indexes in by_length.items():
        size = max(1, tokens // length)
        for first in range(0, len(indexes), size):
            group = [drawn[index] for index in indexes[first : first + size]]
            rows = np.zeros((len(group), length, len(INPUTS)), np.int32)
            labels = np.zeros((len(group), length), np.int64)
            for at, (own_rows, own_labels) in enumerate(group):
                rows[at, : len(own_labels)], labels[at, : len(own_labels)] = own_rows, own_labels
            made.append((_hidden(rows, hiding, random), labels))
    return made


def _padded(length: int) -> int:
    """Few lengths, because PyTorch compiles the LSTM anew for each shape of batch."""
    step = 1 << max(1, length.bit_length() - 3)
    return -(-length // step) * step


def _cropped(lesson: Lesson, random: np.random.Generator) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Usually without the long stretches in which nothing happens, which halves an epoch."""
    if random.random() < _UNCROPPED or not lesson.eventful.any():
        return lesson.rows, lesson.labels
    margin = random.integers(_MARGIN // 2, _MARGIN * 3 // 2 + 1)
    near = np.convolve(lesson.eventful, np.ones(2 * margin + 1))[margin:-margin] > 0
    return lesson.rows[near], lesson.labels[near]


def _hidden(rows: NDArray[np.int32], hiding: Hiding, random: np.random.Generator) -> NDArray[np.int32]:
    runs, length, _ = rows.shape
    hidden = random.random(rows.shape, np.float32) < hiding.single
    hidden |= (random.random((runs, length, 1)) < hiding.single) & _WORD_COLUMNS
    hidden |= (random.random((runs, 1, 1)) < hiding.evidence) & FINDER_COLUMNS
    hidden |= (random.random((runs, 1, 1)) < hiding.counts) & SEEN_COLUMNS
    return np.where(hidden, 0, rows)
