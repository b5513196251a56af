"""Picks the device, and bfloat16 only where the hardware has it: emulated, it is slower than float32."""

from functools import cache

import torch
from torch import nn


@cache
def best_device() -> torch.device:
    """CUDA or MPS where present, or else the CPU."""
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


@cache
def has_bfloat16(device: torch.device) -> bool:
    """Whether `device` multiplies bfloat16 natively."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # torch's oneDNN check also says yes to plain AVX-512, which only emulates.
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def mixed_precision(device: torch.device) -> torch.autocast:
    """A block in which matrix products are bfloat16, if `device` has it."""
    return torch.autocast("cuda" if device.type == "cuda" else "cpu", torch.bfloat16, enabled=has_bfloat16(device))


def place(model: nn.Module, device: torch.device) -> None:
    """Move `model` to `device`, and cast its frozen matrices once, which autocast would do at every step."""
    model.to(device)
    if has_bfloat16(device):
        for module in model.modules():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.weight = nn.Parameter(module.weight.to(torch.bfloat16), requires_grad=False)
