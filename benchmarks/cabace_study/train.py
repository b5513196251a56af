"""`standsfor train`, with the same arguments, in 8-bit integers on one core with AVX2.

It needs gcc, and is for the full fine-tuning of BERT-base alone. Dev sets are scored by the product's own code.
"""

import sys
from contextlib import nullcontext
from functools import partial

import torch
from encoder import AdamW, Frozen, Layers, clip_gradients
from torch.nn.functional import embedding_bag, linear
from transformers.modeling_outputs import BaseModelOutputWithPoolingAndCrossAttentions as Output

from standsfor.__main__ import main
from standsfor.tagging.cabace.network import CharacterCnn
from standsfor.tagging.cabace.storage import load_network
from standsfor.training import loop
from standsfor.training.cabace import stages
from standsfor.training.cabace.start import new_network


def encoded(bert, input_ids, attention_mask, **_):
    states, real = bert.embeddings(input_ids=input_ids), attention_mask.bool()
    rows = Layers.apply(states[real], real.sum(1), bert.encoder.layer)
    return Output(last_hidden_state=torch.zeros_like(states).index_put((real,), rows))


def hastened(network):
    network.encoder.forward = partial(encoded, network.encoder)
    return network


def fast_network(recipe, texts):
    network, mask_id = new_network(recipe, texts)
    return hastened(network), mask_id


def convolved(cnn, characters):
    """The same sums as the convolution's, with each letter of the alphabet multiplied only once."""
    letters, filters = cnn.embedding(torch.arange(cnn.embedding.num_embeddings)), cnn.convolution.weight.unbind(2)
    windows = characters.unfold(2, len(filters), 1) + len(letters) * torch.arange(len(filters))
    table = torch.cat([linear(letters, each) for each in filters])
    responses = embedding_bag(windows.flatten(0, 2), table, mode="sum").unflatten(0, windows.shape[:3])
    return responses.max(2).values + cnn.convolution.bias


def in_training(kind, faster):
    usual = kind.forward
    kind.forward = lambda module, *given, **named: (faster if module.training else usual)(module, *given, **named)


def projected(layer, inputs):
    """The language model's output layer, which is frozen, is as large as the encoder."""
    if layer.weight.requires_grad:
        return linear(inputs, layer.weight, layer.bias)
    return Frozen.apply(inputs.flatten(0, -2), layer.weight).unflatten(0, inputs.shape[:-1]) + layer.bias


def install():
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    stages.new_network, stages.load_network = fast_network, lambda *given: hastened(load_network(*given))
    in_training(CharacterCnn, convolved)
    in_training(torch.nn.Linear, projected)
    torch.optim.AdamW, torch.nn.utils.clip_grad_norm_ = AdamW, clip_gradients
    loop.mixed_precision = lambda _device: nullcontext()


if __name__ == "__main__":
    install()
    sys.argv.insert(1, "train")
    main()
