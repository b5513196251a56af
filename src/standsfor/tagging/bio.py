"""Character spans to the five BIO labels, and back."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from standsfor.result import Span

LABELS = ("O", "B-short", "I-short", "B-long", "I-long")
OUTSIDE, BEGIN_SHORT, INSIDE_SHORT, BEGIN_LONG, INSIDE_LONG = range(len(LABELS))


class Tags(NamedTuple):
    """A model's own output for one text: spans in the order of the text, each with its confidence."""

    short_forms: list[tuple[Span, float]]
    long_forms: list[tuple[Span, float]]


def labels_from_spans(tokens: Sequence[Span], short_forms: Iterable[Span], long_forms: Iterable[Span]) -> list[int]:
    """Label every token that a span touches. Of spans that share a token, the longest is kept."""
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    labels = [OUTSIDE] * len(tokens)
    spans = [(span, BEGIN_SHORT) for span in short_forms] + [(span, BEGIN_LONG) for span in long_forms]
    for (start, end), begin in sorted(spans, key=lambda item: item[0][0] - item[0][1]):
        _fill(labels, bisect_right(ends, start), bisect_left(starts, end), begin)
    return labels


def labels_from_strings(
    tokens: Sequence[Hashable], short_forms: Iterable[Sequence[Hashable]], long_forms: Iterable[Sequence[Hashable]]
) -> list[int]:
    """The CABACE paper's Algorithm 1: label every run of tokens equal to a form's tokens, so look-alikes too."""
    labels = [OUTSIDE] * len(tokens)
    forms = [(list(form), BEGIN_SHORT) for form in short_forms] + [(list(form), BEGIN_LONG) for form in long_forms]
    for form, begin in sorted(forms, key=lambda item: -len(item[0])):
        for first in range(len(tokens)):
            if list(tokens[first : first + len(form)]) == form:
                _fill(labels, first, first + len(form), begin)
    return labels


def _fill(labels: list[int], first: int, stop: int, begin: int) -> None:
    if first < stop and not any(labels[first:stop]):
        labels[first:stop] = [begin] + [begin + 1] * (stop - first - 1)


def spans_from_labels(
    tokens: Sequence[Span], labels: Sequence[int], confidences: Sequence[float] | None = None
) -> Tags:
    """The labelled spans, each as sure as its least sure token. An I that continues nothing begins a span."""
    tags = Tags([], [])
    previous = OUTSIDE
    for index, label in enumerate(labels):
        if label != OUTSIDE:
            spans = tags.short_forms if label <= INSIDE_SHORT else tags.long_forms
            start, end = tokens[index]
            confidence = 1.0 if confidences is None else float(confidences[index])
            if label in (INSIDE_SHORT, INSIDE_LONG) and previous in (label, label - 1):
                (start, _), so_far = spans.pop()
                confidence = min(confidence, so_far)
            spans.append(((start, end), confidence))
        previous = label
    return tags


def best_labels(scores: NDArray[np.floating]) -> list[int]:
    """The labels with the highest sum of `scores` (tokens by five) among those where each I follows its B or I."""
    totals = [0.0] + [-np.inf] * 4
    steps = []
    for outside, begin_short, inside_short, begin_long, inside_long in scores.tolist():
        top = max(totals)
        best = totals.index(top)
        short = BEGIN_SHORT if totals[BEGIN_SHORT] >= totals[INSIDE_SHORT] else INSIDE_SHORT
        long = BEGIN_LONG if totals[BEGIN_LONG] >= totals[INSIDE_LONG] else INSIDE_LONG
        steps.append((best, best, short, best, long))
        totals = [
            top + outside,
            top + begin_short,
            totals[short] + inside_short,
            top + begin_long,
            totals[long] + inside_long,
        ]
    label = totals.index(max(totals))
    labels = []
    for came_from in reversed(steps):
        labels.append(label)
        label = came_from[label]
    return labels[::-1]
