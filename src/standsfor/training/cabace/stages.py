"""CABACE's stages in their order: adversarial examples, language modelling, pseudo-labels, tagging."""

import hashlib
import random
from dataclasses import replace
from pathlib import Path

from standsfor.core import progress
from standsfor.errors import InputError
from standsfor.tagging.cabace.network import Network
from standsfor.tagging.cabace.storage import load_network, save_network
from standsfor.tagging.cabace.tagger import CabaceTagger
from standsfor.tagging.folder import read_as
from standsfor.training.cabace.adversarial import neighbours_of, swapped, word_vectors
from standsfor.training.cabace.language_model import model_language
from standsfor.training.cabace.pseudo_labels import pseudo_labelled
from standsfor.training.cabace.start import new_network, start_characters
from standsfor.training.cabace.supervised import tagging_stage
from standsfor.training.data import Tag, TrainSet
from standsfor.training.job import Job
from standsfor.training.loop import optimise
from standsfor.training.overlap import Reserved
from standsfor.training.recipe import Recipe
from standsfor.training.report import Report
from standsfor.training.sentences import likely_sentences, texts_in


def fit(job: Job[Recipe], report: Report) -> Tag:
    """Train and save the model, and return it as it loads from its folder."""
    recipe = job.recipe
    named = recipe.pseudo_labels.teacher
    teacher = load_network(*read_as("cabace", named, "pseudo_labels.teacher")) if named else None
    unlabelled, domain = _sentences(job)
    network, mask_id = new_network(recipe, (sample.text for each in job.train for sample in each.train))
    if recipe.training.character_vectors:
        count = start_characters(network, job.data / recipe.training.character_vectors)
        report.note(f"{count} character embeddings start from {recipe.training.character_vectors}")
    sets = job.train + _adversarial_sets(job, network, report)
    job.checkpoints.mkdir(parents=True, exist_ok=True)
    if domain:
        report.note(f"Language modelling reads {len(domain):,} sentences")
        settings, folder = _language_modelling(job, domain)
        report.stages["Language modelling"] = model_language(network, domain, settings, mask_id, folder)

    def learn(name: str, examples: list[TrainSet]) -> None:
        stage = tagging_stage(name, network, examples, recipe, mask_id)
        report.stages[name] = optimise(network, stage, recipe.seed, job.checkpoints)

    def add_pseudo_labels(labeller: Network) -> None:
        samples = pseudo_labelled(labeller, unlabelled, recipe.pseudo_labels)
        report.note(f"{len(samples):,} of {len(unlabelled):,} unlabelled sentences got pseudo-labels")
        sets.append(TrainSet("pseudo-labels", samples, []))

    if recipe.pseudo_labels.enabled and unlabelled:
        if teacher is not None:
            add_pseudo_labels(teacher)
        else:
            untaught = {name: each.detach().clone() for name, each in network.named_parameters() if each.requires_grad}
            learn("Teacher", job.train)
            add_pseudo_labels(network)
            network.load_state_dict(untaught, strict=False)
    learn("Tagging", sets)
    save_network(network, job.output)
    return CabaceTagger(job.output).tag


def _language_modelling(job: Job[Recipe], sentences: list[str]) -> tuple[Recipe, Path]:
    """The stage's recipe and checkpoints. Those of a shared stage lie beside the runs, named by all that shapes it."""
    recipe, shape, training = job.recipe, job.recipe.model, job.recipe.training
    if not recipe.language_model.shared:
        return recipe, job.checkpoints
    encoder = shape.encoder, shape.revision, shape.layers, shape.adapter_rank, shape.window
    causes = encoder, training.dropout, training.freeze_embeddings, recipe.language_model, sentences
    folder = job.output.parent / f"language-model-{hashlib.sha256(ascii(causes).encode()).hexdigest()[:12]}"
    folder.mkdir(exist_ok=True)
    return replace(recipe, seed=0), folder


def _sentences(job: Job[Recipe]) -> tuple[list[str], list[str]]:
    """The sentences to pseudo-label, and those to model."""
    recipe = job.recipe
    if not (recipe.language_model.epochs or recipe.pseudo_labels.enabled):
        return [], []
    scored = [*job.dev.values(), *(each.held_out for each in job.train)]
    reserved = Reserved(sample.text for samples in scored for sample in samples)
    unlabelled = likely_sentences(texts_in(job.data / path for path in recipe.data.unlabelled), reserved)
    random.Random(recipe.seed).shuffle(unlabelled)
    if recipe.pseudo_labels.enabled and not unlabelled:
        progress.say(
            "No pseudo-labels, as there is no unlabelled sentence with capitals; --text names a folder of documents"
        )
    if not recipe.language_model.epochs:
        return unlabelled, []
    texts = [sample.text for each in job.train for sample in each.train]
    texts += texts_in(job.data / path for path in recipe.language_model.text)
    if domain := likely_sentences(texts if recipe.language_model.shared else texts + unlabelled, reserved):
        return unlabelled, domain
    raise InputError("language_model: no sentence outside dev has a word of mostly capitals; set its epochs to 0")


def _adversarial_sets(job: Job[Recipe], network: Network, report: Report) -> list[TrainSet]:
    settings = job.recipe.adversarial
    chosen = [each for each in job.train if each.name in settings.train]
    if not chosen:
        return []
    vectors = word_vectors(network, job.data / settings.vectors if settings.vectors else None)
    neighbours = neighbours_of((sample.text for each in chosen for sample in each.train), vectors, settings.cosine)
    rng = random.Random(job.recipe.seed)
    sets = []
    for each in chosen:
        copies = [copy for one in each.train if (copy := swapped(one, neighbours, settings.swap_rate, rng))]
        report.note(f"{len(copies):,} adversarial examples come from {each.name}")
        sets.append(replace(each, train=copies, held_out=[]))
    return sets
