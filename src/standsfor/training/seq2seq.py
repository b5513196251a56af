"""The sequence-to-sequence baseline: a T5 writes out the forms, which are then looked up in the text."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM

from standsfor.errors import InputError
from standsfor.evaluation.samples import Sample
from standsfor.result import Span
from standsfor.tagging.bio import Tags
from standsfor.tagging.cabace.hardware import best_device, mixed_precision, place
from standsfor.tagging.cabace.hub import pretrained, pretrained_config, pretrained_tokenizer, quietly
from standsfor.tagging.folder import write_manifest
from standsfor.tagging.windows import windows
from standsfor.training.data import Tag, draw, held_out_score
from standsfor.training.job import Job
from standsfor.training.loop import Stage, optimise
from standsfor.training.recipe import Recipe
from standsfor.training.report import Report
from standsfor.training.template import found, written

_GENERATION_BATCH = 32


class Writer:
    """A T5 and its tokenizer. A text longer than the window is read in overlapping parts."""

    def __init__(self, job: Job[Recipe]) -> None:
        self._shape = shape = job.recipe.model
        config = pretrained_config(shape.encoder, shape.revision)
        if not config.is_encoder_decoder:
            raise InputError(f"model.encoder: seq2seq needs a T5, such as google-t5/t5-small, not {shape.encoder}")
        config.dropout_rate = job.recipe.training.dropout
        self.tokenizer = pretrained_tokenizer(shape.encoder, shape.revision)
        # mT5 is published in torch's own format alone, which transformers reads with `weights_only`.
        self.model = pretrained(
            AutoModelForSeq2SeqLM, shape.encoder, shape.revision, only_safetensors=False, config=config
        )
        self.model.get_input_embeddings().requires_grad_(not job.recipe.training.freeze_embeddings)
        place(self.model, best_device())

    def parts(self, sample: Sample) -> Iterator[tuple[int, Sample]]:
        """Each window of `sample`, with its offset and the spans that lie within it."""
        encoding = self.tokenizer(sample.text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        offsets = encoding["offset_mapping"]
        for window in windows(len(offsets), self._shape.window, self._shape.overlap):
            start, end = offsets[window.start][0], offsets[window.stop - 1][1]
            short, long = (
                tuple((a - start, b - start) for a, b in spans if start <= a and b <= end)
                for spans in (sample.short_spans, sample.long_spans)
            )
            yield start, Sample(sample.id, sample.text[start:end], short, long)

    def loss(self, samples: list[Sample]) -> Tensor:
        """Cross-entropy of writing the template."""
        targets = self._encode([written(sample) for sample in samples])
        labels = targets["input_ids"].masked_fill(targets["attention_mask"] == 0, -100)
        loss: Tensor = self.model(**self._encode([sample.text for sample in samples]), labels=labels).loss
        return loss

    @torch.no_grad()
    def tag(self, texts: Sequence[str]) -> list[Tags]:
        """The spans of the forms that the model writes for each text."""
        jobs = [(at, start, part.text) for at, text in enumerate(texts) for start, part in self.parts(Sample("", text))]
        jobs.sort(key=lambda job: len(job[2]))
        spans: list[tuple[set[Span], set[Span]]] = [(set(), set()) for _ in texts]
        for first in range(0, len(jobs), _GENERATION_BATCH):
            group = jobs[first : first + _GENERATION_BATCH]
            inputs = self._encode([text for _, _, text in group])
            # The forms are all in the input, so a longer output is a model that has begun to repeat itself.
            longest = inputs["input_ids"].shape[1] + len(self.tokenizer(written(Sample("", "")))["input_ids"])
            with mixed_precision(self.model.device):
                outputs = self.model.generate(**inputs, max_new_tokens=longest, do_sample=False, num_beams=1)
            decoded = self.tokenizer.batch_decode(outputs, skip_special_tokens=True, clean_up_tokenization_spaces=False)
            for (at, start, text), output in zip(group, decoded, strict=True):
                for kept, forms in zip(spans[at], found(text, output), strict=True):
                    kept.update((start + a, start + b) for (a, b), _ in forms)
        return [Tags(*([(span, 1.0) for span in sorted(kind)] for kind in kinds)) for kinds in spans]

    def _encode(self, texts: list[str]) -> Any:
        encoded = self.tokenizer(texts, padding=True, return_token_type_ids=False, return_tensors="pt", verbose=False)
        return encoded.to(self.model.device)


def fit(job: Job[Recipe], report: Report) -> Tag:
    """Train the baseline, and save it as a folder that transformers loads."""
    torch.manual_seed(job.recipe.seed)
    writer, training = Writer(job), job.recipe.training
    pools = [([part for sample in each.train for _, part in writer.parts(sample)], each.repeat) for each in job.train]

    def epoch(rng: random.Random) -> list[Sample]:
        return [sample for pool, repeat in pools for sample in draw(pool, repeat, rng)]

    stage = Stage("Writing", training, epoch, lambda sample: len(sample.text), writer.loss, checks=training.checks)
    if any(each.held_out for each in job.train):
        stage.check = lambda: held_out_score(job.train, writer.tag)
    job.checkpoints.mkdir(parents=True, exist_ok=True)
    report.stages[stage.name] = optimise(writer.model, stage, job.recipe.seed, job.checkpoints)
    with quietly():
        writer.model.save_pretrained(job.output)
    writer.tokenizer.save_pretrained(job.output)
    write_manifest(job.output, "seq2seq", {}, [])
    return writer.tag
