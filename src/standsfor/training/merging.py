"""Fits the rule that merges a model with the finder, on text that neither learned from.

After the finder has changed: python -m standsfor.training.merging RECIPE FOLDER DATA
"""

import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from standsfor.core.atomic import replacing
from standsfor.evaluation.samples import Sample
from standsfor.finder import default_finder
from standsfor.tagging import familiarity, load_tagger
from standsfor.tagging.bio import Tags
from standsfor.tagging.claims import Features, claims
from standsfor.tagging.folder import write_manifest
from standsfor.tagging.merging import DEFAULT_STAGES, PRIOR, shared
from standsfor.tagging.settings import build
from standsfor.text.sentences import sentences
from standsfor.training.data import TrainSet, read_data
from standsfor.training.logistic import Choice, regress
from standsfor.training.recipe import Data
from standsfor.training.recipe_file import read_runs
from standsfor.training.sentences import has_capitalised_word, texts_in

_PULL = 4.0
"""Keeps the weights near the prior where a small slice says little."""

_FROM_A_SET, _FROM_A_FILE, _FROM_A_DOCUMENT = 4000, 1000, 30
_STEPS, _WORD_PULL = 60, 0.5
_STEEPNESS, _DOUBT = 3, 2
"""Familiarity is made steeper and warier than the regression's chance, as most of what users bring is other text."""


def fit_merge(folder: Path, train: Sequence[TrainSet], unseen: Sequence[Sample], other_text: Sequence[Path]) -> None:
    """Give the model in `folder` the weights that suit `unseen`, and the means to tell `train` from `other_text`."""
    tagger = load_tagger(folder)
    manifest, texts = tagger.manifest, list(dict.fromkeys(sample.text for sample in unseen))
    tags = dict(zip(texts, tagger.tag(texts), strict=True))
    files = set(manifest["files"]) - {familiarity.FILE}
    familiar = [1.0] * len(unseen)
    if other := [sentence for path in other_text for sentence in islice(_sentences(path), _FROM_A_FILE)]:
        words = word_weights([sample.text for each in train for sample in each.train[:_FROM_A_SET]], other)
        with replacing(folder / familiarity.FILE) as scratch, scratch.open("wb") as file:
            np.save(file, words)
        files.add(familiarity.FILE)
        familiar = [familiarity.familiarity(sample.text, words) for sample in unseen]
    weights = merge_weights(zip(unseen, (tags[sample.text] for sample in unseen), familiar, strict=True))
    write_manifest(folder, manifest["architecture"], manifest["settings"], files, weights)


def merge_weights(examples: Iterable[tuple[Sample, Tags, float]]) -> Features:
    """The rule's weights, from labelled samples, what a model tagged in each, and how familiar each is to it."""
    choices = [
        Choice([shared(features, familiar)], [right])
        for sample, tags, familiar in examples
        for features, right in _judged(sample, tags)
    ]
    weights = regress(choices, PRIOR, ridge=_PULL, fixed=DEFAULT_STAGES)[0] if choices else {}
    return {name: round(weight, 3) + 0.0 for name, weight in weights.items()}  # never -0.0


def _judged(sample: Sample, tags: Tags) -> Iterator[tuple[Features, bool]]:
    pairs, shorts, longs = claims(sample.text, tags, default_finder().find(sample.text))
    for pair, features in pairs:
        yield features, pair.short_span in sample.short_spans and pair.long_span in sample.long_spans
    yield from ((features, span in sample.short_spans) for span, features in shorts)
    yield from ((features, span in sample.long_spans) for span, features in longs)


def word_weights(own: Sequence[str], other: Sequence[str]) -> NDArray[np.float16]:
    """A logistic regression over words, by AdaGrad, in which the two kinds of text count equally."""
    found, divisors = zip(*map(familiarity.slots, [*own, *other]), strict=True)
    rows = np.repeat(np.arange(len(found)), [len(each) + 1 for each in found])
    columns = np.concatenate([[*each, familiarity.SLOTS] for each in found])
    values = np.where(columns == familiarity.SLOTS, 1, 1 / np.array(divisors)[rows])
    is_own = np.arange(len(found)) < len(own)
    shares = len(found) / 2 / np.where(is_own, len(own), len(other))
    weights, squares = np.zeros((2, familiarity.SLOTS + 1))
    for _ in range(_STEPS):
        chances = (1 + np.tanh(np.bincount(rows, weights[columns] * values) / 2)) / 2
        gradient = np.bincount(columns, ((chances - is_own) * shares)[rows] * values) + _WORD_PULL * weights
        squares += gradient**2
        weights -= gradient / np.sqrt(squares + 1)
    weights *= _STEEPNESS
    weights[-1] -= _DOUBT
    return weights.astype(np.float16)


def _sentences(path: Path) -> Iterator[str]:
    """Some from each document that may hold an acronym, as nearly every labelled sample does."""
    rng = random.Random(0)
    for text in texts_in([path]):
        likely = list(filter(has_capitalised_word, sentences(text[:50_000])))
        yield from rng.sample(likely, min(len(likely), _FROM_A_DOCUMENT))


if __name__ == "__main__":
    recipe, model, root = map(Path, sys.argv[1:])
    data = build(Data, read_runs(recipe)[""]["data"])
    labelled = read_data(data, root)
    fit_merge(model, labelled.train, labelled.unseen, [root / path for path in data.other_text])
