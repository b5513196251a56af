"""What a compact model remembers of its training text: hashes of traits and phrases, never the text itself."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from standsfor.tagging.compact.features import TRAITS, Traits, column

PHRASES = ("word", "pair", "triple", "ahead", "next-anchor", "pair-next-anchor", "last-anchor", "compound")
"""The contexts of a token in which its labels are counted."""

EMBEDDED = tuple(name for name in TRAITS if name not in ("word", "compound", "next-anchor", "last-anchor"))
INPUTS = (*EMBEDDED, *(f"seen-{name}" for name in PHRASES))
"""The columns of the network's input."""

Keys = NDArray[np.uint32]

_EMBEDDED = [TRAITS.index(name) for name in EMBEDDED]
_MULTIPLIER = np.uint32(0x9E3779B1)


@dataclass(frozen=True)
class Lexicon:
    """`inputs` has the sorted key of each embedding from row 1 on; `counts`, how each of `phrases` was labelled."""

    inputs: Keys
    phrases: Keys
    counts: NDArray[np.uint8]

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        with np.load(path, allow_pickle=False) as arrays:
            return cls(arrays["inputs"], np.cumsum(arrays["phrases"], dtype=np.uint32), arrays["counts"])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:  # the steps between sorted hashes compress, and the hashes do not
            steps = np.diff(self.phrases, prepend=np.uint32(0))
            np.savez_compressed(file, inputs=self.inputs, phrases=steps, counts=self.counts)

    def rows(self, traits: Traits) -> NDArray[np.int32]:
        """The embedding row for each token and each of `INPUTS`; row 0 is empty."""
        places = self._phrase_index.find(phrase_keys(traits))
        seen = places > 0
        summaries = np.zeros(places.shape, np.uint32)
        summaries[seen] = summary(self.counts[places[seen] - 1])
        return self._input_index.find(input_keys(traits, summaries))

    @cached_property
    def _phrase_index(self) -> "Index":
        return Index(self.phrases)

    @cached_property
    def _input_index(self) -> "Index":
        return Index(self.inputs)


class Index:
    """Finds keys in a sorted table in a step or two; binary search would take a quarter of a tagger's time."""

    def __init__(self, table: Keys) -> None:
        self._table = np.append(table, np.uint32(0xFFFFFFFF))
        self._shift = 32 - min(20, len(table).bit_length() + 3)
        sizes = np.bincount(table >> self._shift, minlength=1 << 32 - self._shift)
        self._firsts = (sizes.cumsum() - sizes).astype(np.int32)

    def find(self, keys: Keys) -> NDArray[np.int32]:
        """The place of each key, counted from 1, or 0 if it is not there."""
        places = self._firsts.take(keys >> self._shift)
        for _ in range(2):
            places += self._table.take(places) < keys
        crowded = self._table.take(places) < keys
        places[crowded] = self._table.searchsorted(keys[crowded])
        return np.where((self._table.take(places) == keys) & (places < len(self._table) - 1), places + 1, 0)


def phrase_keys(traits: Traits) -> Keys:
    """The key of each token in each of `PHRASES`, or 0."""
    word, lower = column(traits, "word"), column(traits, "lower")
    padded = np.concatenate([np.ones(1, np.uint32), word, np.ones(2, np.uint32)])
    pair = _join(padded[:-3], word)
    following, last = column(traits, "next-anchor"), column(traits, "last-anchor")
    keys = (
        word,
        pair,
        _join(pair, padded[2:-1]),
        _join(_join(word, padded[2:-1]), padded[3:]),
        _join(lower, following),
        _join(pair, following),
        _join(pair, last),
        _join(word, column(traits, "compound")),
    )
    return _by_column(np.stack(keys, axis=1))


def summary(counts: NDArray[np.integer]) -> Keys:
    """Five label counts as one small number: the commonest label, how common, and on how much evidence."""
    total, top = counts.sum(-1, dtype=np.int32), counts.max(-1).astype(np.int32)
    amount = np.digitize(total, (2, 3, 6, 20))
    purity = np.digitize(top / np.maximum(total, 1), (0.6, 0.8, 0.95))
    codes = 1 + 20 * counts.argmax(-1) + 4 * amount + purity
    return np.where(total > 0, codes, 0).astype(np.uint32)


def input_keys(traits: Traits, summaries: Keys) -> Keys:
    """The key of each token's `INPUTS`, or 0."""
    return _by_column(np.concatenate([traits[:, _EMBEDDED], summaries], axis=1))


def _join(first: Keys, second: Keys) -> Keys:
    mixed = first * _MULTIPLIER
    return np.where((first > 0) & (second > 0), (mixed ^ mixed >> 15) + second, 0)


def _by_column(values: Keys) -> Keys:
    """Make equal values in different columns differ."""
    return _join(np.arange(1, values.shape[1] + 1, dtype=np.uint32), values)
