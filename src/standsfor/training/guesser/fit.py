"""Fits the network by maximum likelihood, so that its outputs are probabilities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from standsfor.training.guesser.examples import Example


def fit(
    names: list[str], examples: Sequence[Example], *, width: int = 24, steps: int = 250, decay: float = 3e-4
) -> dict[str, Any]:
    """The weights that `guesser.Network` reads."""
    torch.manual_seed(0)
    table = np.concatenate([example.table for example in examples])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
    rows = torch.tensor((table - mean) / spread, dtype=torch.float32)
    sizes = torch.tensor([len(example.table) for example in examples])
    owner = torch.repeat_interleave(sizes)
    answers = torch.tensor([example.answer for example in examples])
    answer_rows = sizes.cumsum(0) - sizes + answers.clamp(min=0)
    weight = torch.tensor([example.weight for example in examples])
    hidden, output = torch.nn.Linear(len(names), width), torch.nn.Linear(width, 1, bias=False)
    direct = torch.nn.Linear(len(names), 1)
    parameters = [*hidden.parameters(), *output.parameters(), *direct.parameters()]
    optimiser = torch.optim.LBFGS(parameters, max_iter=steps, history_size=20, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = (output(hidden(rows).tanh()) + direct(rows)).squeeze(1).clamp(max=50)
        totals = torch.ones(len(examples)).index_add(0, owner, scores.exp())
        surprise = totals.log() - scores[answer_rows] * (answers >= 0)
        size = hidden.weight.square().sum() + output.weight.square().sum() + 0.1 * direct.weight.square().sum()
        value: torch.Tensor = surprise @ weight / weight.sum() + decay * size
        value.backward()
        return value

    optimiser.step(loss)
    first, bias, last, straight, offset = (parameter.detach().double().numpy() for parameter in parameters)
    # Fold the scaling of the clues into the weights.
    first, straight = first / spread, straight[0] / spread
    arrays = {"hidden": first.T, "bias": bias - first @ mean, "output": last[0], "direct": straight}
    rounded = {name: np.round(array, 4).tolist() for name, array in arrays.items()}
    return {"clues": names, **rounded, "offset": round(float(offset[0] - straight @ mean), 4)}
