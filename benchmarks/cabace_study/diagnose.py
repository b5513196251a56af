"""What each part of a trained CABACE run does, on the held-out slice of its train set.

python benchmarks/cabace_study/diagnose.py runs/en-sci/cabace-1 DATA
"""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path

import torch

from standsfor.tagging.cabace.predict import predict
from standsfor.tagging.cabace.storage import load_network
from standsfor.tagging.folder import read_manifest
from standsfor.tagging.settings import build
from standsfor.training.cabace.supervised import tagging_stage
from standsfor.training.data import held_out_score, read_data
from standsfor.training.recipe import Recipe

BATCHES = 4


def terms(network, sets, recipe):
    """Each term's mean size, and the mean length of its gradient."""
    mask_id = network.vocabulary.tokenizer.token_to_id("[MASK]")
    held_out = [replace(each, train=each.held_out) for each in sets]
    losses = replace(recipe.loss, max_weight=0, mask_weight=0), replace(recipe.loss, mask_weight=0), recipe.loss
    stages = [tagging_stage("", network, held_out, replace(recipe, loss=loss), mask_id) for loss in losses]
    items, size = stages[0].draw(random.Random(0)), recipe.training.batch_size
    weights, rows = list(network.encoder.encoder.requires_grad_().parameters()), []
    for number in range(BATCHES):
        before = 0, 0
        for stage in stages:  # each adds one term to the last
            torch.manual_seed(number)
            loss = stage.loss(items[number * size :][:size])
            gradient = torch.cat([each.flatten() for each in torch.autograd.grad(loss, weights)])
            rows.append((loss.item() - before[0], (gradient - before[1]).norm()))
            before = loss.item(), gradient
    return zip(("mean", "max", "mask"), torch.tensor(rows).view(BATCHES, 3, 2).mean(0).tolist(), strict=True)


def main():
    run, data = map(Path, sys.argv[1:])
    recipe = build(Recipe, json.loads((run / "report.json").read_bytes())["recipe"])
    network, sets = load_network(run, read_manifest(run)), read_data(recipe.data, data).train
    for name, (size, length) in terms(network, sets, recipe):
        print(f"{name} term: {size:.2f}, with a gradient of length {length:.1f}")
    print(f"held-out F1 {held_out_score(sets, lambda texts: predict(network, texts)):.4f}")
    network.characters.register_forward_hook(lambda _cnn, _inputs, out: out.mean((0, 1)).expand_as(out))
    print(f"with every subword's characters alike {held_out_score(sets, lambda texts: predict(network, texts)):.4f}")


if __name__ == "__main__":
    main()
