"""From a chance to its log-odds and back, for the logistic rules that weigh evidence."""

import math


def log_odds(chance: float, margin: float = 0.01) -> float:
    """`margin` is added to both sides of the odds, so that a certainty is finite."""
    return math.log((chance + margin) / (1 + margin - chance))


def logistic(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2  # unlike exp, tanh cannot overflow
