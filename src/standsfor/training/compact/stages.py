"""A compact recipe from start to end: read, train each network, calibrate, export."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch import Tensor

from standsfor.core.atomic import replacing
from standsfor.errors import MissingExtraError
from standsfor.tagging.compact.lexicon import Index, Lexicon
from standsfor.tagging.compact.tagger import LEXICON, NETWORK, CompactTagger, Settings, onnx_runtime
from standsfor.tagging.folder import read_as, write_manifest
from standsfor.tagging.settings import build
from standsfor.training.compact.batches import Batch, Hiding, Lesson, batches
from standsfor.training.compact.lessons import make_lessons, sample_runs
from standsfor.training.compact.network import Network, crf_loss, token_losses
from standsfor.training.compact_recipe import CompactRecipe, Training
from standsfor.training.data import Tag, held_out_score
from standsfor.training.job import Job
from standsfor.training.loop import Stage, optimise
from standsfor.training.recipe import Schedule
from standsfor.training.report import Report

_TEMPERATURES = np.geomspace(0.7, 2, 12).round(2).tolist()
_FEWEST_TO_CALIBRATE = 50


class _Start(NamedTuple):
    lexicon: Lexicon
    states: list[dict[str, Tensor]]
    settings: Settings


def fit(job: Job[CompactRecipe], report: Report) -> Tag:
    """Train the job's model and write it to the job's folder."""
    if not find_spec("onnx"):
        raise MissingExtraError.of("train", "training")
    onnx_runtime()
    recipe = job.recipe
    start = _read_start(recipe.model.start) if recipe.model.start else None
    evidence = start.settings.evidence if start else recipe.model.evidence
    base = start.lexicon if start else None
    if base and not recipe.model.keep_counts:
        base = Lexicon(base.inputs, base.phrases[:0], base.counts[:0])
    lexicon, lessons = make_lessons(job, evidence, base, report)
    if start:
        report.note(f"Started from the model {Path(recipe.model.start).name}, whose licence carries over")
    # Another finder or other prose gives another lexicon, which the weights of an earlier attempt would not fit.
    checkpoints = job.checkpoints / f"{crc32(lexicon.inputs.tobytes()):08x}"
    checkpoints.mkdir(parents=True, exist_ok=True)
    count = len(start.states) if start else recipe.model.networks
    networks = []
    for index in range(count):
        torch.manual_seed(recipe.seed + index)
        if start:
            network = Network.of(_grown(start.states[index], start.lexicon, lexicon), recipe.training.dropout)
        else:
            network = Network(len(lexicon.inputs), recipe.model.width, recipe.model.hidden, recipe.training.dropout)
        stage = _stage(f"Network {index + 1}", network, lessons, recipe.training, count)
        report.stages[stage.name] = optimise(network, stage, recipe.seed + index, checkpoints)
        networks.append(network.eval())
    temperature = _temperature(job, networks, lexicon, evidence)
    write_model(job.output, networks, lexicon, Settings(recipe.model.threshold, temperature, evidence))
    tagger = CompactTagger(job.output)
    if any(each.held_out for each in job.train):
        report.note(f"Span F1 on the held-out slices of train, as a mean: {held_out_score(job.train, tagger.tag):.4f}")
    return tagger.tag


def write_model(folder: Path, networks: Sequence[Network], lexicon: Lexicon, settings: Settings) -> None:
    """Write a folder that `--model` takes."""
    from standsfor.training.compact.export import to_onnx

    with replacing(folder / NETWORK) as scratch:
        scratch.write_bytes(to_onnx(networks))
    with replacing(folder / LEXICON) as scratch:
        lexicon.save(scratch)
    write_manifest(folder, "compact", asdict(settings), (NETWORK, LEXICON))


def _read_start(model: str) -> _Start:
    from standsfor.training.compact.export import from_onnx

    folder, manifest = read_as("compact", model, "model.start")
    CompactTagger(folder)  # refuses a damaged one
    states = from_onnx((folder / NETWORK).read_bytes())
    return _Start(Lexicon.load(folder / LEXICON), states, build(Settings, manifest["settings"]))


def _grown(state: dict[str, Tensor], old: Lexicon, new: Lexicon) -> dict[str, Tensor]:
    """The same network for a larger lexicon, whose new embeddings are empty."""
    rows = np.concatenate([[0], Index(old.inputs).find(new.inputs)])
    return state | {"embedding": state["embedding"][torch.from_numpy(rows)]}


def _stage(name: str, network: Network, lessons: list[Lesson], training: Training, count: int) -> Stage[Batch]:
    hiding = Hiding(training.evidence_dropout, training.count_dropout, training.input_dropout)

    def loss(group: list[Batch]) -> Tensor:
        rows, labels = map(torch.from_numpy, group[0])
        return crf_loss(network(rows), labels) / math.sqrt(training.batch_tokens)

    # The loop's items are whole batches, as their size is set in tokens.
    schedule = Schedule(training.epochs, training.minutes / count, 1, training.rate, 0.04, 1.0, training.weight_decay)
    return Stage(
        name,
        schedule,
        draw=lambda rng: batches(lessons, training.batch_tokens, hiding, np.random.default_rng(rng.getrandbits(64))),
        length=lambda batch: 0,
        loss=loss,
    )


@torch.no_grad()
def _temperature(job: Job[CompactRecipe], networks: list[Network], lexicon: Lexicon, evidence: bool) -> float:
    """The divisor of scores under which the held-out labels are likeliest."""
    runs = [run for each in job.train for sample in each.held_out for run in sample_runs(sample, evidence)]
    if len(runs) < _FEWEST_TO_CALIBRATE:
        return 1.0
    divisors = torch.tensor(_TEMPERATURES).view(-1, 1, 1, 1)
    totals = torch.zeros(len(divisors))
    for run in runs:
        rows = torch.from_numpy(lexicon.rows(run.traits))[None]
        scores = torch.stack([network(rows) for network in networks]).mean(0)
        totals += token_losses(scores / divisors, torch.from_numpy(run.labels).expand(len(divisors), -1))[0].sum(1)
    return float(_TEMPERATURES[int(totals.argmin())])
