"""The paper's augmented loss, and the masking that it rests on."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from standsfor.tagging.bio import OUTSIDE
from standsfor.tagging.cabace.inputs import PADDING, Batch
from standsfor.training.recipe import Loss

IGNORED = -100


def mask_positives(batch: Batch, labels: Tensor, rate: float, mask_id: int) -> tuple[Batch, Tensor]:
    """Hide `rate` of the subwords inside spans, characters too, so that only their context can label them."""
    masked = (labels > OUTSIDE) & (torch.rand(labels.shape, device=labels.device) < rate)
    characters = batch.characters.masked_fill(masked[..., None], PADDING)
    return Batch(batch.ids.masked_fill(masked, mask_id), batch.attended, characters), masked


def augmented_loss(scores: Tensor, labels: Tensor, masked: Tensor, weights: Loss) -> Tensor:
    """For each example its mean token loss, its largest and the sum over its masked tokens; averaged over the batch."""
    losses = cross_entropy(scores.transpose(1, 2), labels, ignore_index=IGNORED, reduction="none")
    mean = losses.sum(1) / (labels != IGNORED).sum(1)
    return (mean + weights.max_weight * losses.amax(1) + weights.mask_weight * (losses * masked).sum(1)).mean()
