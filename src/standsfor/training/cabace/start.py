"""A network before any training."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch import nn
from transformers import AutoModel

from standsfor.errors import InputError
from standsfor.tagging.cabace.hardware import best_device, place
from standsfor.tagging.cabace.hub import pretrained, pretrained_config, pretrained_tokenizer
from standsfor.tagging.cabace.inputs import FIRST_CHARACTER, Vocabulary, alphabet_of
from standsfor.tagging.cabace.network import Network
from standsfor.training.recipe import Recipe
from standsfor.training.vectors import read_vectors


def new_network(recipe: Recipe, texts: Iterable[str]) -> tuple[Network, int]:
    """The recipe's network, with an alphabet from `texts`, and the id of its encoder's mask token."""
    shape, device = recipe.model, best_device()
    torch.manual_seed(recipe.seed)
    config = pretrained_config(shape.encoder, shape.revision)
    tokenizer = pretrained_tokenizer(shape.encoder, shape.revision)
    if config.is_encoder_decoder or tokenizer.mask_token_id is None or not tokenizer.is_fast:
        raise InputError(f"model.encoder: {shape.encoder} is not an encoder with a mask token and a fast tokenizer")
    if shape.layers > config.num_hidden_layers:
        raise InputError(f"model.layers must be at most {config.num_hidden_layers} for {shape.encoder}")
    positions = min(getattr(config, "max_position_embeddings", tokenizer.model_max_length), tokenizer.model_max_length)
    if shape.window > (room := positions - tokenizer.num_special_tokens_to_add()):
        raise InputError(f"model.window must be at most {room} for {shape.encoder}")
    config.num_hidden_layers = shape.layers or config.num_hidden_layers
    attention = "eager" if device.type == "cpu" else None  # on a CPU the fused kernel's backward pass is the slower
    encoder = pretrained(AutoModel, shape.encoder, shape.revision, config=config, attn_implementation=attention)
    if recipe.training.freeze_embeddings:
        encoder.get_input_embeddings().requires_grad_(False)
    alphabet = alphabet_of(texts)
    vocabulary = Vocabulary(tokenizer.backend_tokenizer, alphabet, shape.character_length, config.pad_token_id or 0)
    network = Network(encoder, vocabulary, shape)
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = recipe.training.dropout
    place(network, device)
    return network, tokenizer.mask_token_id


@torch.no_grad()
def start_characters(network: Network, path: Path) -> int:
    """Give each character of the alphabet the vector that a fastText file has for it; return how many it had."""
    if network.characters is None:
        return 0
    alphabet, weights = network.vocabulary.alphabet, network.characters.embedding.weight
    vectors = read_vectors(path, set(alphabet).__contains__)
    known = torch.from_numpy(np.stack(list(vectors.values())))
    if known.shape[1] != weights.shape[1]:
        raise InputError(f"{path}: its vectors have {known.shape[1]} numbers; set model.character_size to that")
    weights *= known.square().mean().sqrt().item()  # so that the other characters start at the same scale
    weights[[FIRST_CHARACTER + alphabet.index(character) for character in vectors]] = known.to(weights.device)
    return len(vectors)
