"""What a compact model remembers of its training text: hashes of traits and phrases, never the text itself."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from standsfor.tagging.compact._lexicon import fill_phrases, fill_places, fill_summaries, mark_columns
from standsfor.tagging.compact.features import TRAITS, Traits

PHRASES = ("word", "pair", "triple", "ahead", "next-anchor", "pair-next-anchor", "last-anchor", "compound")
"""The contexts of a token in which its labels are counted."""

EMBEDDED = tuple(name for name in TRAITS if name not in ("word", "compound", "next-anchor", "last-anchor"))
INPUTS = (*EMBEDDED, *(f"seen-{name}" for name in PHRASES))
"""The columns of the network's input."""

Keys = NDArray[np.uint32]

_EMBEDDED = [TRAITS.index(name) for name in EMBEDDED]
_IN_PHRASES = [TRAITS.index(name) for name in ("word", "lower", "next-anchor", "last-anchor", "compound")]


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
        summaries[seen] = summary(self.counts.take(places[seen] - 1, axis=0))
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
        bits = min(20, len(table).bit_length() + 3)
        sizes = np.bincount(table >> 32 - bits, minlength=1 << bits)
        self._table, self._firsts = table, (sizes.cumsum() - sizes).astype(np.int32)

    def find(self, keys: Keys) -> NDArray[np.int32]:
        """The place of each key, counted from 1, or 0 if it is not there."""
        places = np.empty(keys.shape, np.int32)
        fill_places(self._table, self._firsts, keys.ravel(), places.ravel())
        return places


def phrase_keys(traits: Traits) -> Keys:
    """The key of each token in each of `PHRASES`, or 0."""
    keys = np.empty((len(traits), len(PHRASES)), np.uint32)
    fill_phrases(traits.take(_IN_PHRASES, axis=1), keys)
    mark_columns(keys)
    return keys


def summary(counts: NDArray[np.integer]) -> Keys:
    """Five label counts as one small number: the commonest label, how common, and on how much evidence."""
    codes = np.empty(counts.shape[:-1], np.uint32)
    fill_summaries(counts.astype(np.int32).reshape(-1, counts.shape[-1]), codes.ravel())
    return codes


def input_keys(traits: Traits, summaries: Keys) -> Keys:
    """The key of each token's `INPUTS`, or 0."""
    keys = np.concatenate([traits.take(_EMBEDDED, axis=1), summaries], axis=1)
    mark_columns(keys)
    return keys
