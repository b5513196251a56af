import itertools
import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from standsfor.tagging.bio import LABELS, best_labels, labels_from_spans, labels_from_strings, spans_from_labels
from standsfor.tagging.windows import windows


def tokens_of(text):
    return [match.span() for match in re.finditer(r"\w+|\S", text)]


def names(labels):
    return " ".join(LABELS[label] for label in labels)


def well_formed(labels):
    return all(now not in (2, 4) or before in (now, now - 1) for before, now in itertools.pairwise([0, *labels]))


def test_offsets_label_only_the_given_place_and_strings_label_look_alikes_too():
    text = "hot dog (HD) HD"
    assert names(labels_from_spans(tokens_of(text), [(9, 11)], [(0, 7)])) == "B-long I-long O B-short O O"
    words = [text[start:end] for start, end in tokens_of(text)]
    assert names(labels_from_strings(words, [["HD"]], [["hot", "dog"]])) == "B-long I-long O B-short O B-short"


def test_the_longer_of_nested_spans_wins_and_a_cut_word_is_labelled_whole():
    assert names(labels_from_spans(tokens_of("UN fund CNNs"), [(0, 2), (8, 11)], [(0, 7)])) == "B-long I-long B-short"


@given(st.lists(st.integers(0, 4), max_size=12).filter(well_formed))
def test_labels_survive_the_trip_through_spans(labels):
    tokens = [(3 * at, 3 * at + 2) for at in range(len(labels))]
    short, long = ([span for span, _ in kind] for kind in spans_from_labels(tokens, labels))
    assert labels_from_spans(tokens, short, long) == labels


def test_a_span_is_as_sure_as_its_weakest_token_and_a_stray_inside_begins_one():
    tags = spans_from_labels(tokens_of("a b c"), [3, 4, 2], [0.9, 0.6, 0.8])
    assert tags == ([((4, 5), 0.8)], [((0, 3), 0.6)])


@given(st.integers(0, 1000), st.integers(0, 4))
def test_decoding_finds_the_best_well_formed_labels(seed, length):
    scores = np.random.default_rng(seed).normal(size=(length, 5))
    allowed = filter(well_formed, itertools.product(range(5), repeat=length))
    assert tuple(best_labels(scores)) == max(allowed, key=lambda labels: sum(map(lambda r, x: r[x], scores, labels)))


@given(st.integers(0, 400), st.integers(2, 60), st.data())
def test_windows_keep_each_token_once_with_context_on_both_sides(length, size, data):
    overlap = data.draw(st.integers(0, size // 2))
    found = windows(length, size, overlap)
    assert [at for window in found for at in range(window.start, window.stop)[window.kept]] == list(range(length))
    for window in found:
        assert window.stop - window.start <= size and window.keep_start < window.keep_stop
        assert window.start == 0 or window.keep_start - window.start >= overlap // 2
        assert window.stop == length or window.stop - window.keep_stop >= overlap // 2
