"""One epoch's batches: sampled, cropped, sorted by length, and with some inputs hidden."""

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
    groups: list[list[int]] = [[]]
    for index in np.argsort([len(labels) + random.random() for _, labels in drawn]):
        if groups[-1] and (len(groups[-1]) + 1) * len(drawn[index][1]) > tokens:
            groups.append([])
        groups[-1].append(index)
    made = []
    for indexes in groups:
        group = [drawn[index] for index in indexes]
        rows = np.zeros((len(group), *group[-1][0].shape), np.int32)
        labels = np.zeros(rows.shape[:2], np.int64)
        for at, (own_rows, own_labels) in enumerate(group):
            rows[at, : len(own_labels)], labels[at, : len(own_labels)] = own_rows, own_labels
        made.append((_hidden(rows, hiding, random), labels))
    return made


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
