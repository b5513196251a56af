"""Tunes a finder as a recipe says, and writes its folder."""

import math
import time
from collections.abc import Sequence
from pathlib import Path

from standsfor.core import progress
from standsfor.core.atomic import replacing
from standsfor.errors import InputError
from standsfor.finder import Finder, weights
from standsfor.finder._kernel import Kernel
from standsfor.tagging.bio import Tags
from standsfor.tagging.folder import FINDER_WEIGHTS, read_as, write_manifest
from standsfor.training.data import Tag
from standsfor.training.finder.decisions import Decisions, joined
from standsfor.training.finder.network import Network
from standsfor.training.finder_recipe import FinderRecipe
from standsfor.training.job import Job
from standsfor.training.report import Record, Report
from standsfor.training.tuned_finder import lessons
from standsfor.training.tuned_finder.change import LABELS, errors, tuned

_NAMED = 5


def fit(job: Job[FinderRecipe], report: Report) -> Tag:
    """The folder has whole weights, so it does not depend on those of the installed release."""
    recipe, began = job.recipe, time.monotonic()
    start = weights.load(_start(recipe.model.start))
    kernel, before = Kernel(start.lexicon, start.stops), Network.unpacked(start.network)
    labelled = _labelled(job, kernel, report)
    job.checkpoints.mkdir(parents=True, exist_ok=True)
    progress.report("Making up other text", 0)
    anchors = lessons.made_up(kernel, recipe.training.anchors, recipe.seed)
    after, steps = tuned(before, labelled, anchors, recipe.training, recipe.seed)
    try:
        content = weights.pack(start.threshold, start.lexicon, start.stops, after.packed())
    except OverflowError:
        raise InputError("the weights grew too large; lower training.steps, or raise training.caution") from None
    with replacing(job.output / FINDER_WEIGHTS) as scratch:
        scratch.write_bytes(content)
    write_manifest(job.output, "finder", {}, [FINDER_WEIGHTS])

    wrong, still = (int((errors(network, labelled) > 0.5).sum()) for network in (before, after))
    advice = "; check those labels, or lower training.caution" if still else ""
    report.note(f"Of {len(labelled.sizes):,} labelled places, {wrong:,} were wrong, and now {still:,} are{advice}")
    epochs = steps * LABELS / len(labelled.sizes)
    report.stages["tuning"] = Record(epochs=epochs, steps=steps, seconds=time.monotonic() - began)
    finder = Finder(job.output / FINDER_WEIGHTS)

    def tag(texts: Sequence[str]) -> list[Tags]:
        return [
            Tags(
                [(pair.short_span, pair.confidence) for pair in pairs],
                [(pair.long_span, pair.confidence) for pair in pairs],
            )
            for pairs in map(finder.find, texts)
        ]

    return tag


def _start(model: str) -> Path:
    if not model:
        return weights.PACKAGED
    folder, _ = read_as("finder", model, "model.start")
    return folder / FINDER_WEIGHTS


def _labelled(job: Job[FinderRecipe], kernel: Kernel, report: Report) -> Decisions:
    parts, beyond = [], []
    for each in job.train:
        for sample in each.train:
            decisions, missed = lessons.labelled(kernel, sample)
            parts += [decisions] * math.ceil(each.repeat)
            beyond += missed
    if beyond:
        report.note(
            f"The finder has no pattern that gives {len(beyond):,} of the long forms, such as "
            f"{', '.join(repr(form[:60]) for form in beyond[:_NAMED])}; only a tagger can learn those"
        )
    labelled = joined(parts)
    if not len(labelled.sizes):
        raise InputError(f"{job.train[0].name}: nothing to learn, as the finder can see no definition in these texts")
    return labelled
