"""Turns candidates' features into confidences, with the coefficients that ship in the package."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from standsfor.questions.features import Features

RERANKERS = ("full", "paper")


@dataclass(frozen=True)
class Reranker:
    """A linear score, `z`, for each candidate.

    The paper's confidence is the logistic function of `z`. If `shared`, a passage's candidates instead share one
    probability with "it does not say", whose `z` is 0.
    """

    coefficients: Mapping[str, float]
    shared: bool = False

    def confidences(self, candidates: Sequence[Features]) -> list[float]:
        odds = [
            math.exp(min(sum(weight * features[name] for name, weight in self.coefficients.items()), 50))
            for features in candidates
        ]
        total = sum(odds)
        return [own / (1 + (total if self.shared else own)) for own in odds]

    def says(self, confidences: Sequence[float]) -> bool:
        """Whether a passage more likely holds the answer than not."""
        return (sum(confidences) if self.shared else max(confidences, default=0)) >= 0.5


def model_name(reranker: str, with_freq: bool) -> str:
    """A model's key in coefficients.json."""
    return f"{reranker}, {'with' if with_freq else 'without'} freq"


@cache
def shipped(reranker: str, with_freq: bool) -> Reranker:
    """One of `RERANKERS`, for when there are counts or for when there are none."""
    models = json.loads(files(__package__).joinpath("coefficients.json").read_text(encoding="utf-8"))
    return Reranker(models[model_name(reranker, with_freq)], shared=reranker == "full")
