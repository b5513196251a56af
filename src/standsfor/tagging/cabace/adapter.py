"""Low-rank adapters (Hu et al., 2021): a frozen linear layer plus the product of two thin matrices."""

import torch
from torch import Tensor, nn


class Adapted(nn.Module):
    """Starts out equal to `base`."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        bound = base.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, base.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1]).to(self.base.weight.dtype)
        return torch.addmm(self.base(rows), rows @ self.down.T, self.up.T).view(*inputs.shape[:-1], -1)


def add_adapters(encoder: nn.Module, rank: int) -> None:
    """Freeze `encoder` and put an adapter on each of its linear layers."""
    encoder.requires_grad_(False)
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Linear):
            encoder.set_submodule(name, Adapted(module, rank))


@torch.no_grad()
def merge_adapters(encoder: nn.Module) -> None:
    """Fold each adapter into its layer, after which it costs nothing."""
    for name, module in list(encoder.named_modules()):
        if isinstance(module, Adapted):
            module.base.weight = nn.Parameter(module.base.weight + module.up @ module.down, requires_grad=False)
            encoder.set_submodule(name, module.base)
