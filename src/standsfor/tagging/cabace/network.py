"""The network: an encoder's states and a character CNN's, joined before a linear layer."""

from typing import Any

import torch
from torch import Tensor, nn

from standsfor.tagging.bio import LABELS
from standsfor.tagging.cabace.adapter import add_adapters
from standsfor.tagging.cabace.inputs import FIRST_CHARACTER, PADDING, Batch, Vocabulary
from standsfor.tagging.cabace.shape import Shape


class CharacterCnn(nn.Module):
    """One vector a subword: the strongest response of each filter along its characters."""

    def __init__(self, alphabet: str, shape: Shape) -> None:
        super().__init__()
        self.embedding = nn.Embedding(FIRST_CHARACTER + len(alphabet), shape.character_size, padding_idx=PADDING)
        self.convolution = nn.Conv1d(shape.character_size, shape.filters, shape.filter_size)

    def forward(self, characters: Tensor) -> Tensor:
        embedded = self.embedding(characters.flatten(0, 1)).transpose(1, 2)
        pooled: Tensor = self.convolution(embedded).max(dim=2).values
        return pooled.view(*characters.shape[:2], -1)


class TwoWayLstm(nn.Module):
    """A bidirectional LSTM that never reads padding first. Packed sequences do the same, but slowly on a CPU."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, size, batch_first=True)
        self.leftward = nn.LSTM(inputs, size, batch_first=True)

    def forward(self, states: Tensor, attended: Tensor) -> Tensor:
        rows = torch.arange(states.shape[0], device=states.device)[:, None]
        columns = torch.arange(states.shape[1], device=states.device)
        mirrored = (attended.sum(1, keepdim=True) - 1 - columns) % states.shape[1]
        leftward = self.leftward(states[rows, mirrored])[0][rows, mirrored]
        return torch.cat([self.rightward(states)[0], leftward], dim=-1)


class Network(nn.Module):
    """Scores the five labels for each subword. With `shape.characters` off, it is the plain encoder."""

    def __init__(self, encoder: Any, vocabulary: Vocabulary, shape: Shape) -> None:
        super().__init__()
        if getattr(encoder, "pooler", None) is not None:
            encoder.pooler = None
        if shape.adapter_rank:
            add_adapters(encoder, shape.adapter_rank)
        self.encoder, self.vocabulary, self.shape = encoder, vocabulary, shape
        self.characters = CharacterCnn(vocabulary.alphabet, shape) if shape.characters else None
        width = encoder.config.hidden_size + (shape.filters if shape.characters else 0)
        self.recurrent = TwoWayLstm(width, shape.recurrent_size) if shape.recurrent_size else None
        self.dropout = nn.Dropout(0.1)
        self.output = nn.Linear(width + 2 * shape.recurrent_size, len(LABELS))

    @property
    def device(self) -> torch.device:
        """Where the weights are."""
        return self.output.weight.device

    def forward(self, batch: Batch) -> Tensor:
        states = self.encoder(input_ids=batch.ids, attention_mask=batch.attended).last_hidden_state
        if self.characters is not None:
            states = torch.cat([states, self.characters(batch.characters)], dim=-1)
        states = self.dropout(states)
        if self.recurrent is not None:
            states = torch.cat([states, self.recurrent(states, batch.attended)], dim=-1)
        scores: Tensor = self.output(states)
        return scores.float()
