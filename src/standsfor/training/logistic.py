"""Logistic regression, plain or over rivals that share one probability."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np

_MAX_STEPS = 100
_MAX_STEP = 2.0
_RIGID = 1e12


class Choice(NamedTuple):
    """Some candidates' features, and which of them are right. A feature that is left out is 0."""

    candidates: Sequence[Mapping[str, float]]
    right: Sequence[bool]
    weight: float = 1.0


def regress(
    choices: Sequence[Choice],
    prior: Mapping[str, float],
    *,
    shared: bool = False,
    ridge: float = 1e-6,
    fixed: Container[str] = (),
) -> tuple[dict[str, float], dict[str, float]]:
    """The coefficients of the features that `prior` names, and their standard errors, by Newton's method.

    `ridge` draws them toward `prior`, where the `fixed` ones stay. Plain regression is the shared model with every
    candidate on its own.
    """
    choices = [choice for choice in choices if choice.candidates]
    sizes = [len(choice.candidates) for choice in choices]
    rows = np.array([[row.get(name, 0) for name in prior] for each in choices for row in each.candidates], dtype=float)
    right = np.array([right for choice in choices for right in choice.right], dtype=float)
    weights = np.repeat([choice.weight for choice in choices], sizes)
    group = np.repeat(np.arange(len(choices)), sizes) if shared else np.arange(len(rows))
    firsts = np.flatnonzero(np.diff(group, prepend=-1))
    wanted = right / np.maximum(np.add.reduceat(right, firsts), 1)[group]
    start = np.array(list(prior.values()), dtype=float)
    held = np.array([name in fixed for name in prior])
    coefficients, pull = np.where(held, start, 0.0), np.where(held, _RIGID, ridge)
    for _ in range(_MAX_STEPS):
        odds = np.exp(np.minimum(rows @ coefficients, 50))
        chances = odds / (1 + np.add.reduceat(odds, firsts))[group]
        means = np.add.reduceat(rows * chances[:, None], firsts)
        information = (rows.T * chances * weights) @ rows - (means.T * weights[firsts]) @ means
        information += np.diag(pull)
        step = np.linalg.solve(information, rows.T @ ((wanted - chances) * weights) - pull * (coefficients - start))
        longest = np.abs(step).max()
        coefficients += step / max(1.0, longest / _MAX_STEP)
        if longest < 1e-7:
            break
    errors = np.sqrt(np.diag(np.linalg.inv(information)))
    return dict(zip(prior, coefficients.tolist(), strict=True)), dict(zip(prior, errors.tolist(), strict=True))
