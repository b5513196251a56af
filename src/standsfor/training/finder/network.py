"""Fits the finder's scorer: a one-layer network under a softmax over each site's rival readings."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from standsfor.finder._kernel import SHAPE, Kernel
from standsfor.training.finder.examples import Example

_SIDES, _FEATURES, _LEVELS, _HIDDEN = SHAPE
_FORWARD_PATTERNS = range(4, 11)  # BEFORE_BRACKETS to BEFORE_SPACE in features.pxi
_READING = np.dtype(
    [("spans", "i4", 4), ("pattern", "i4"), ("decision", "i4"), ("weight", "f4"), ("features", "u1", _FEATURES)],
    align=True,
)
BLANK_NETWORK = bytes(4 * (_SIDES * _FEATURES * _LEVELS + 1) * _HIDDEN)


class Decisions(NamedTuple):
    """Readings, grouped into the decisions in which they are rivals."""

    features: NDArray[np.uint8]
    right: NDArray[np.bool_]
    sizes: NDArray[np.int64]


def decisions(kernel: Kernel, examples: Iterable[Example], *, labelled_only: bool = False) -> Decisions:
    """The kernel's readings of `examples`. With `labelled_only`, sites where no pair is marked are left out."""
    features, right, sizes = [], [], []
    for example in examples:
        readings = np.frombuffer(kernel.readings(example.text), _READING)
        spans = {(*short, *long) for short, long in example.pairs}
        # A corpus marks a repeated definition only once.
        forms = {_forms(example.text, span) for span in spans}
        rivals: dict[int, list[tuple[int, bool]]] = {}
        for row, (decision, span) in enumerate(zip(readings["decision"].tolist(), readings["spans"].tolist(), strict=True)):
            rivals.setdefault(decision, []).append((row, _forms(example.text, span) in forms))
        for group in rivals.values():
            rows, marks = zip(*group, strict=True)
            if any(marks) or not labelled_only:
                features.append(readings["features"][list(rows)])
                right.extend(marks)
                sizes.append(len(rows))
    return Decisions(np.concatenate(features), np.array(right), np.array(sizes))


def _forms(text: str, span: Sequence[int]) -> tuple[str, str]:
    return text[span[0] : span[1]], text[span[2] : span[3]].lower()


def fit(parts: Sequence[tuple[Decisions, float]], *, steps: int = 1500, seed: int = 0, **o: Any) -> bytes:
    """The packed network. Each part is given with its share of every batch."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    inputs = _FEATURES * _LEVELS
    shared = (torch.randn(inputs, _HIDDEN) * 0.03).requires_grad_()
    forward = torch.zeros(inputs, _HIDDEN, requires_grad=True)  # added where the long form follows its site
    output = (torch.randn(_HIDDEN) * 0.3).requires_grad_()
    optimiser = torch.optim.AdamW([shared, forward, output], o.get("lr", 0.01), weight_decay=o.get("decay", 0.2), fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    batches = _Batches(parts, random, o.get("batch", 256))
    dropout = o.get("dropout", 0.1)
    for _ in range(steps):
        features, right, groups, count = batches.draw()
        columns = features.long() + torch.arange(_FEATURES) * _LEVELS
        kept = (torch.rand(columns.shape) >= dropout) / (1 - dropout)
        one_hot = torch.zeros(len(columns), inputs).scatter_(1, columns, kept)
        follows = ((features[:, 0] >= _FORWARD_PATTERNS.start) & (features[:, 0] < _FORWARD_PATTERNS.stop)).nonzero()[:, 0]
        hidden = (one_hot @ shared).index_add(0, follows, one_hot[follows] @ forward).relu()
        odds = (torch.nn.functional.dropout(hidden, o.get("hidden_dropout", 0.0)) @ output).clamp(-30, 30).exp()
        of_all = torch.ones(count).index_add(0, groups, odds)
        of_right = torch.zeros(count).index_add(0, groups, odds * right)
        loss = (of_all.log() - torch.where(of_right > 0, of_right, 1).log()).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    tensors = (shared, shared + forward, output * o.get("sharpen", 1.0))
    return b"".join(tensor.detach().numpy().astype("<f4").tobytes() for tensor in tensors)


class _Batches:
    """Draws decisions at random from each part, in the parts' shares."""

    def __init__(self, parts: Sequence[tuple[Decisions, float]], random: np.random.Generator, size: int) -> None:
        self._features = np.concatenate([part.features for part, _ in parts])
        self._right = np.concatenate([part.right for part, _ in parts])
        self._sizes = np.concatenate([part.sizes for part, _ in parts])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._bounds = np.cumsum([0, *(len(part.sizes) for part, _ in parts)])
        total = sum(share for _, share in parts)
        self._counts = [round(size * share / total) for _, share in parts]
        self._random = random

    def draw(self) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, int]:
        lows, highs = np.repeat(self._bounds[:-1], self._counts), np.repeat(self._bounds[1:], self._counts)
        chosen = self._random.integers(lows, highs)
        sizes = self._sizes[chosen]
        groups = np.repeat(np.arange(len(chosen)), sizes)
        rows = np.arange(len(groups)) + (self._starts[chosen] - (np.cumsum(sizes) - sizes))[groups]
        return torch.from_numpy(self._features[rows]), torch.from_numpy(self._right[rows]), torch.from_numpy(groups), len(chosen)
