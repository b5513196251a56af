"""The stage that teaches a network to tag."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from standsfor.evaluation.samples import Sample
from standsfor.tagging.bio import labels_from_spans, labels_from_strings
from standsfor.tagging.cabace.inputs import Piece
from standsfor.tagging.cabace.network import Network
from standsfor.tagging.cabace.predict import predict
from standsfor.tagging.windows import windows
from standsfor.training.cabace.loss import IGNORED, augmented_loss, mask_positives
from standsfor.training.data import TrainSet, draw, held_out_score
from standsfor.training.loop import Stage
from standsfor.training.recipe import Recipe

_FOCUS_MARGIN = 8


class Labelled(NamedTuple):
    """A window of an example. Subwords that a neighbouring window answers for are `IGNORED`."""

    piece: Piece
    labels: list[int]


def labelled_windows(network: Network, example: Sample, tags: str) -> list[Labelled]:
    """`example` as the network reads it, labelled by "offsets" or by "strings"."""
    split, text = network.vocabulary.split, example.text
    whole = split(text)
    if tags == "offsets":
        labels = labels_from_spans(whole.spans, example.short_spans, example.long_spans)
    else:
        kinds = example.short_spans, example.long_spans
        labels = labels_from_strings(whole.ids, *([split(text[a:b]).ids for a, b in spans] for spans in kinds))
    found = []
    for window in windows(len(labels), network.shape.window, network.shape.overlap):
        kept = [IGNORED] * (window.stop - window.start)
        kept[window.kept] = labels[window.keep_start : window.keep_stop]
        found.append(Labelled(whole.cut(window.start, window.stop), kept))
    return found


def focused(item: Labelled) -> Labelled:
    """`item` without the subwords that are far from every span, bracket and run of capitals."""
    text, ids, spans = item.piece
    near: set[int] = set()
    for at, (start, end) in enumerate(spans):
        if item.labels[at] > 0 or text[start] == "(" or (text[start : end + 1].isupper() and end - start > 1):
            near.update(range(max(0, at - _FOCUS_MARGIN), min(len(ids), at + _FOCUS_MARGIN + 1)))
    kept = sorted(near)
    labels = [item.labels[at] for at in kept]
    if all(label == IGNORED for label in labels):
        return item
    return Labelled(Piece(text, [ids[at] for at in kept], [spans[at] for at in kept]), labels)


def tagging_stage(
    name: str, network: Network, sets: Sequence[TrainSet], recipe: Recipe, mask_id: int
) -> Stage[Labelled]:
    """Learn from the `train` part of `sets`, and be judged on their `held_out` part."""
    training, vocabulary = recipe.training, network.vocabulary
    pools = [
        ([item for example in each.train for item in labelled_windows(network, example, recipe.data.tags)], each.repeat)
        for each in sets
    ]

    def epoch(rng: random.Random) -> list[Labelled]:
        items = [item for pool, repeat in pools for item in draw(pool, repeat, rng)]
        return [focused(item) if rng.random() < recipe.data.focus else item for item in items]

    def loss(items: list[Labelled]) -> Tensor:
        batch = vocabulary.batch([item.piece for item in items], network.device)
        rows = [[IGNORED] * len(vocabulary.opening) + item.labels for item in items]
        labels = torch.tensor(
            [row + [IGNORED] * (batch.ids.shape[1] - len(row)) for row in rows], device=network.device
        )
        batch, masked = mask_positives(batch, labels, recipe.loss.mask_rate, mask_id)
        return augmented_loss(network(batch), labels, masked, recipe.loss)

    def check() -> float:
        return held_out_score(sets, lambda texts: predict(network, texts))

    return Stage(
        name,
        training,
        epoch,
        length=lambda item: len(item.labels),
        loss=loss,
        check=check if any(each.held_out for each in sets) else None,
        checks=training.checks,
        rate_of=lambda name: training.rate if name.startswith("encoder.") else training.head_rate or training.rate,
    )
