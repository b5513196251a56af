"""Pair, span and long-form F1, with bootstrap intervals over samples."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence, Set
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from standsfor.evaluation.samples import Sample

RESAMPLES = 1000
_SEED = 0

Items = Callable[[Sample], Set[Hashable]]


def normalised(form: str) -> str:
    """Lower-cased, with white space collapsed."""
    return " ".join(form.lower().split())


def pairs(sample: Sample) -> set[tuple[str, str]]:
    """What pair F1 compares."""
    return {(normalised(pair.short_form), normalised(pair.long_form)) for pair in sample.pairs or ()}


def long_forms(sample: Sample) -> set[str]:
    """What long-form F1 compares."""
    return set(map(normalised, sample.long_forms()))


@dataclass(frozen=True, eq=False)
class Score:
    """One measure on one data set. Precision and recall are averaged over its classes; F1 is of those averages."""

    counts: NDArray[np.int64] = field(repr=False)
    """For each sample and class: how many are right, predicted and gold."""

    @property
    def precision(self) -> float:
        return float(_measures(self.counts.sum(axis=0))[0])

    @property
    def recall(self) -> float:
        return float(_measures(self.counts.sum(axis=0))[1])

    @property
    def f1(self) -> float:
        return float(_measures(self.counts.sum(axis=0))[2])

    def interval(self) -> tuple[float, float]:
        """The 95% percentile bootstrap interval of F1, from resampling the samples."""
        return _middle(list(self._resampled()))

    def of_class(self, index: int) -> Score:
        """The score of one class alone; in span F1, 0 is short forms and 1 is long forms."""
        return Score(self.counts[:, index : index + 1])

    def difference(self, other: Score) -> tuple[float, tuple[float, float]]:
        """This F1 less `other`'s on the same samples, and the 95% interval of that from a paired bootstrap."""
        if len(self.counts) != len(other.counts):
            raise ValueError("a paired difference needs two scores on the same samples")
        gaps = [ours - theirs for ours, theirs in zip(self._resampled(), other._resampled(), strict=True)]
        return self.f1 - other.f1, _middle(gaps)

    def _resampled(self) -> Iterator[float]:
        size, classes, _ = self.counts.shape
        rows = self.counts.reshape(size, classes * 3)
        random = np.random.default_rng(_SEED)
        for _ in range(RESAMPLES):
            weights = np.bincount(random.integers(max(size, 1), size=size), minlength=size)
            yield float(_measures((weights @ rows).reshape(classes, 3))[2])

    def __str__(self) -> str:
        low, high = self.interval()
        return f"P {self.precision:.3f}  R {self.recall:.3f}  F1 {self.f1:.3f} ({low:.3f} to {high:.3f})"


def pair_score(gold: Sequence[Sample], predicted: Sequence[Sample]) -> Score:
    """Each sample's set of normalised (short form, long form), pooled. Both lists are in the same order."""
    return _score(gold, predicted, pairs)


def long_form_score(gold: Sequence[Sample], predicted: Sequence[Sample]) -> Score:
    """Each sample's set of normalised long forms, pooled."""
    return _score(gold, predicted, long_forms)


def span_score(gold: Sequence[Sample], predicted: Sequence[Sample]) -> Score:
    """Exact spans, averaged over short and long forms, as in the SDU tasks."""
    return _score(gold, predicted, lambda sample: set(sample.short_spans), lambda sample: set(sample.long_spans))


def _score(gold: Sequence[Sample], predicted: Sequence[Sample], *classes: Items) -> Score:
    counts = []
    for truth, guess in zip(gold, predicted, strict=True):
        for items in classes:
            wanted, found = items(truth), items(guess)
            counts.append((len(wanted & found), len(found), len(wanted)))
    return Score(np.array(counts, dtype=np.int64).reshape(len(gold), len(classes), 3))


def _measures(totals: NDArray[np.int64]) -> tuple[float, float, float]:
    right, predicted, gold = totals.T
    precision, recall = (float((right / np.maximum(whole, 1)).mean()) for whole in (predicted, gold))
    return precision, recall, 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def _middle(values: list[float]) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
