import itertools
from collections import Counter

import numpy as np
import pytest

from standsfor.tagging.bio import BEGIN_LONG, BEGIN_SHORT, spans_from_labels
from standsfor.tagging.compact.chain import ALLOWED, choose, likely_spans, marginals

LENGTH = 5
SCORES = np.random.default_rng(0).normal(0, 2, (3, LENGTH, 5, 5))


def paths(scores):
    """Every legal labelling with its probability."""
    weights = {}
    for labels in itertools.product(range(5), repeat=LENGTH):
        steps = list(itertools.pairwise((0, *labels)))
        if all(ALLOWED[step] for step in steps):
            weights[labels] = np.exp(sum(scores[token][step] for token, step in enumerate(steps)))
    total = sum(weights.values())
    return {labels: weight / total for labels, weight in weights.items()}


@pytest.mark.parametrize("run", range(3))
def test_span_probabilities_equal_a_sum_over_every_labelling(run):
    expected = Counter()
    for labels, probability in paths(SCORES[run]).items():
        tags = spans_from_labels([(token, token + 1) for token in range(LENGTH)], labels)
        for label, forms in (BEGIN_SHORT, tags.short_forms), (BEGIN_LONG, tags.long_forms):
            expected.update({(*span, label): probability for span, _ in forms})
    found = {span[:3]: span[3] for span in likely_spans([marginals(SCORES)[run]])}
    assert found
    assert found == pytest.approx({span: value for span, value in expected.items() if value > 0.1})


@pytest.mark.parametrize("cut", range(1, LENGTH))
def test_a_cut_changes_no_span(cut):
    for joint in marginals(SCORES):
        assert list(likely_spans([joint[:cut], joint[cut:]])) == list(likely_spans([joint]))


def test_a_long_run_of_extreme_scores_stays_finite():
    joint = marginals(np.random.default_rng(1).normal(0, 80, (1, 2000, 5, 5)))
    assert joint.sum((2, 3)) == pytest.approx(1)


def test_of_overlapping_spans_the_likelier_is_chosen():
    spans = [(0, 3, BEGIN_LONG, 0.45), (1, 3, BEGIN_LONG, 0.5), (4, 5, BEGIN_SHORT, 0.9), (6, 7, BEGIN_SHORT, 0.2)]
    assert choose(spans, 0.4) == spans[1:3]


def test_the_loss_and_its_gradient_match_a_sum_over_every_labelling():
    torch = pytest.importorskip("torch")
    from standsfor.training.compact.network import crf_loss

    gold = (0, 3, 4, 1, 0)
    scores = torch.tensor(SCORES[:1], requires_grad=True)
    loss = crf_loss(scores, torch.tensor([gold]))
    loss.backward()
    assert loss.item() == pytest.approx(-np.log(paths(SCORES[0])[gold]), rel=1e-5)
    nudge = np.random.default_rng(2).normal(0, 1e-6, SCORES[0].shape)
    change = np.log(paths(SCORES[0])[gold] / paths(SCORES[0] + nudge)[gold])
    assert (scores.grad[0].numpy() * nudge).sum() == pytest.approx(change, rel=1e-3)
