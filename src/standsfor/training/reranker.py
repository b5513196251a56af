"""Fits the logistic regressions that rerank a reader's answers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from standsfor.questions.features import Features
from standsfor.questions.reranking import Reranker

_MAX_STEPS = 100
_MAX_STEP = 2.0


class Choice(NamedTuple):
    """One passage's candidates, and which of them are right."""

    candidates: Sequence[Features]
    right: Sequence[bool]
    weight: float = 1.0


class Fit(NamedTuple):
    reranker: Reranker
    standard_errors: dict[str, float]


def fit(choices: Sequence[Choice], names: Sequence[str], *, shared: bool = False, ridge: float = 1e-6) -> Fit:
    """The coefficients of the features `names` by maximum likelihood, with Newton's method.

    Plain logistic regression is the shared model with every candidate in a passage of its own.
    """
    choices = [choice for choice in choices if choice.candidates]
    sizes = [len(choice.candidates) for choice in choices]
    rows = np.array([[row[name] for name in names] for choice in choices for row in choice.candidates], dtype=float)
    right = np.array([right for choice in choices for right in choice.right], dtype=float)
    weights = np.repeat([choice.weight for choice in choices], sizes)
    group = np.repeat(np.arange(len(choices)), sizes) if shared else np.arange(len(rows))
    firsts = np.flatnonzero(np.diff(group, prepend=-1))
    wanted = right / np.maximum(np.add.reduceat(right, firsts), 1)[group]
    coefficients = np.zeros(len(names))
    for _ in range(_MAX_STEPS):
        odds = np.exp(np.minimum(rows @ coefficients, 50))
        chances = odds / (1 + np.add.reduceat(odds, firsts))[group]
        means = np.add.reduceat(rows * chances[:, None], firsts)
        information = (rows.T * chances * weights) @ rows - (means.T * weights[firsts]) @ means
        information += ridge * np.eye(len(names))
        step = np.linalg.solve(information, rows.T @ ((wanted - chances) * weights) - ridge * coefficients)
        longest = np.abs(step).max()
        coefficients += step / max(1.0, longest / _MAX_STEP)
        if longest < 1e-7:
            break
    errors = np.sqrt(np.diag(np.linalg.inv(information)))
    return Fit(
        Reranker(dict(zip(names, coefficients.tolist(), strict=True)), shared),
        dict(zip(names, errors.tolist(), strict=True)),
    )
