"""Turns labelled texts into a network's inputs, and builds the lexicon on the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standsfor.result import Definition, Span
from standsfor.tagging.bio import INSIDE_LONG, INSIDE_SHORT, LABELS, OUTSIDE, labels_from_spans
from standsfor.tagging.compact.evidence import Evidence
from standsfor.tagging.compact.features import WINDOW, Traits, column, describe
from standsfor.tagging.compact.lexicon import PHRASES, Index, Lexicon, input_keys, phrase_keys, summary
from standsfor.tagging.compact.tokens import tokenize
from standsfor.tagging.windows import windows

_FEWEST_SIGHTINGS = 3


class Run(NamedTuple):
    """Up to a window of one text's tokens. Runs of the same text share their `source`."""

    traits: Traits
    labels: NDArray[np.int64]
    source: int


def runs_of(
    text: str, short_forms: Sequence[Span], long_forms: Sequence[Span], candidates: list[Definition], source: int
) -> Iterator[Run]:
    """A labelled text as runs that cut no span."""
    tokens = tokenize(text)
    labels = np.array(labels_from_spans(tokens.tolist(), short_forms, long_forms))
    evidence = Evidence(text, candidates)
    start = 0
    for window in windows(len(tokens), WINDOW, 0):
        stop = max(start, window.stop)
        while stop < len(labels) and labels[stop] in (INSIDE_SHORT, INSIDE_LONG):
            stop += 1
        if start < stop:
            yield Run(describe(text, tokens[start:stop], evidence), labels[start:stop], source)
        start = stop


def eventful(run: Run) -> NDArray[np.bool_]:
    """Which tokens are labelled, or look as if they might be a short form."""
    return np.asarray((run.labels != OUTSIDE) | (column(run.traits, "compound") > 0))


def encode(runs: Sequence[Run], size: int, base: Lexicon | None = None) -> tuple[Lexicon, list[NDArray[np.int32]]]:
    """A lexicon with up to `size` embeddings, and each run's rows in it. It adds to `base`, and keeps all of that.

    A run's phrase counts leave out its own text. The network so learns how far to trust them on text that it has
    not seen, and not that they are always right.
    """
    lengths = [len(run.labels) for run in runs]
    labels = np.concatenate([run.labels for run in runs])
    sources = np.repeat([run.source for run in runs], lengths)
    notable = np.concatenate([eventful(run) for run in runs])
    keys = np.concatenate([phrase_keys(run.traits) for run in runs])

    phrases = np.union1d(keys[notable], base.phrases if base else keys[:0, 0])
    phrases = phrases[phrases > 0]
    # The last count is of the sightings that earn a phrase its place in the lexicon.
    counts = np.zeros((len(phrases), len(LABELS) + 1), np.int32)
    if base:
        counts[phrases.searchsorted(base.phrases)] = np.pad(base.counts, ((0, 0), (0, 1)), constant_values=1)
    sightings = np.column_stack([np.eye(len(LABELS), dtype=bool)[labels], notable])
    summaries = np.zeros(keys.shape, np.uint32)
    index = Index(phrases)
    for kind in range(len(PHRASES)):
        places = index.find(keys[:, kind]) - 1
        known = np.flatnonzero(places >= 0)
        places = places[known]
        counts += _tally(places, sightings[known], len(counts))
        _, groups = np.unique(sources[known] * len(phrases) + places, return_inverse=True)
        others = counts[places] - _tally(groups, sightings[known], len(known))[groups]
        summaries[known, kind] = summary(others[:, :-1] * (others[:, -1:] > 0))

    inputs = input_keys(np.concatenate([run.traits for run in runs]), summaries)
    distinct, seen = np.unique(inputs[inputs > 0], return_counts=True)
    common = distinct[np.argsort(-seen, kind="stable")[: max(1, min(size, int((seen >= _FEWEST_SIGHTINGS).sum())))]]
    lexicon = Lexicon(np.union1d(common, base.inputs if base else common), phrases, _as_bytes(counts[:, :-1]))
    return lexicon, np.split(Index(lexicon.inputs).find(inputs), np.cumsum(lengths)[:-1])


def _tally(groups: NDArray[np.integer], sightings: NDArray[np.bool_], size: int) -> NDArray[np.int32]:
    return np.column_stack([np.bincount(groups[kind], minlength=size) for kind in sightings.T]).astype(np.int32)


def _as_bytes(counts: NDArray[np.int32]) -> NDArray[np.uint8]:
    """Counts that fit a byte, in the same proportions."""
    return np.asarray(np.rint(counts * (255 / np.maximum(counts.max(1, keepdims=True), 255))), np.uint8)
