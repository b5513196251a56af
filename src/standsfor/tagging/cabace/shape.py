"""The settings that fix a network's shape: a recipe's [model] table, kept in the model's manifest."""

from dataclasses import dataclass

from standsfor.errors import InputError
from standsfor.tagging.settings import within


@dataclass(frozen=True)
class Shape:
    """The defaults are the paper's, where it gives one. They are part of the folder format and never change."""

    encoder: str = "google-bert/bert-base-multilingual-cased"
    revision: str = "main"
    layers: int = within(0, 0)
    """Keep this many of the encoder's first layers; 0 keeps all."""
    adapter_rank: int = within(0, 0)
    """Train a low-rank adapter and leave the encoder as it is; 0 trains the encoder itself."""
    characters: bool = True
    character_length: int = within(16, 2)
    character_size: int = within(300, 1)
    filter_size: int = within(4, 1)
    filters: int = within(128, 1)
    recurrent_size: int = within(0, 0)
    """Units each way of an LSTM before the linear layer; the paper has none."""
    window: int = within(510, 8)
    overlap: int = within(64, 0)

    def __post_init__(self) -> None:
        if 2 * self.overlap > self.window:
            raise InputError(f"model.overlap ({self.overlap}) must be at most half of model.window ({self.window})")
        if self.filter_size > self.character_length:
            raise InputError(f"model.filter_size must be at most model.character_length ({self.character_length})")
