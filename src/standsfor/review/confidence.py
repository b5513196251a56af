"""Turns evidence into a cautious chance that an editor accepts a finding. `training/findings.py` fits the weights."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

Evidence = Mapping[str, float]
"""Named features. One that is left out is 0."""

WEIGHTS = Path(__file__).with_name("confidence.json")
_PASSED_OVER = 0.4


def chance(evidence: Evidence, *, passed_over: bool = False, file: Path = WEIGHTS) -> float:
    """A finding that is `passed_over`, as one in a table is, keeps its rank but is never sure."""
    known = weights(file)
    score = sum(known[name] * value for name, value in evidence.items() if value)
    return round((_PASSED_OVER if passed_over else 1) / (1 + math.exp(-max(score, -30))), 3)


@cache
def weights(file: Path = WEIGHTS) -> dict[str, float]:
    return dict(json.loads(file.read_text(encoding="utf-8")))
