"""The network: embeddings of each token's traits, two bidirectional LSTM layers, and a CRF."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from standsfor.tagging.bio import LABELS, OUTSIDE
from standsfor.tagging.compact.chain import marginals

STEPS = len(LABELS) ** 2


class Network(nn.Module):
    """Scores each step from one label to the next. `export.py` writes the same sums as an ONNX graph."""

    def __init__(self, inputs: int, width: int, hidden: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.dropout = dropout
        self.embedding = nn.Parameter(torch.randn(inputs + 1, width) * 0.02)
        self.embedding.data[0] = 0
        self.norm = nn.LayerNorm(width)
        self.topic = nn.Linear(width, width, bias=False)
        self.lower = nn.LSTM(width, hidden, batch_first=True, bidirectional=True)
        self.upper = nn.LSTM(2 * hidden, hidden, batch_first=True, bidirectional=True)
        self.label = nn.Linear(2 * hidden, len(LABELS))
        self.step = nn.Linear(2 * hidden, STEPS)

    @classmethod
    def of(cls, state: dict[str, Tensor], dropout: float = 0.0) -> "Network":
        """The network with this `state_dict`."""
        rows, width = state["embedding"].shape
        network = cls(rows - 1, width, state["lower.weight_hh_l0"].shape[1], dropout)
        network.load_state_dict(state)
        return network

    def forward(self, rows: Tensor) -> Tensor:
        """Scores of shape (runs, tokens, 5, 5) for embedding rows of shape (runs, tokens, inputs)."""
        runs, length, _ = rows.shape
        summed = _SumOfRows.apply(rows.flatten(0, 1), self.embedding)  # type: ignore[no-untyped-call]
        tokens = self.norm(summed).view(runs, length, -1)
        # The mean token tells language and genre apart, and with them the labelling habits of each data set.
        tokens = tokens + self.topic(tokens.mean(1, keepdim=True))
        lower = self.lower(self._drop(tokens))[0]
        states = self._drop(lower + self.upper(self._drop(lower))[0])
        # A step is also scored from the token that it leaves, which knows best whether a span ends there.
        leaving = functional.pad(self.step(states).float(), (0, 0, 1, -1))
        scores: Tensor = leaving.view(runs, length, len(LABELS), len(LABELS)) + self.label(states).float()[:, :, None]
        return scores

    def _drop(self, states: Tensor) -> Tensor:
        """One mask for a whole run, as drawing one for each token costs a tenth of the training time."""
        return states * functional.dropout(torch.ones_like(states[:, :1]), self.dropout) if self.training else states


class _SumOfRows(torch.autograd.Function):
    """`embedding_bag`, whose own backward pass would take a quarter of the training time. Row 0 stays as it is."""

    @staticmethod
    def forward(context: Any, rows: Tensor, table: Tensor) -> Tensor:
        context.rows, context.size = rows.numpy(), len(table)
        return functional.embedding_bag(rows, table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        # The gradient of a row is again a bag: of the tokens that use it.
        places = np.flatnonzero(context.rows)
        rows = context.rows.ravel()[places].astype(np.min_scalar_type(context.size))
        tokens = places[rows.argsort(kind="stable")] // context.rows.shape[1]
        uses = np.bincount(rows, minlength=context.size)
        offsets = torch.from_numpy(uses.cumsum() - uses)
        return None, functional.embedding_bag(torch.from_numpy(tokens), gradient.contiguous(), offsets, mode="sum")


def crf_loss(scores: Tensor, labels: Tensor) -> Tensor:
    """The CRF's negative log-likelihood of `labels`, summed over runs."""
    losses, gradient = token_losses(scores, labels)
    # The gradient is known in closed form, which spares autograd a pass through every step of the chain.
    return losses.sum() + ((scores - scores.detach()) * gradient).sum()


def token_losses(scores: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Each label's negative log-probability given the one before, and the gradient of their sum."""
    joint = torch.from_numpy(marginals(scores.detach().numpy()))
    previous = functional.pad(labels, (1, -1), value=OUTSIDE)
    gold = previous * len(LABELS) + labels
    leaving = joint.sum(3).gather(2, previous[..., None])
    losses = (leaving + 1e-300).log() - (joint.flatten(2).gather(2, gold[..., None]) + 1e-300).log()
    return losses[..., 0].float(), joint.float() - functional.one_hot(gold, STEPS).view_as(joint)
