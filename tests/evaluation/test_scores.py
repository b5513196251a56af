import pytest

from standsfor.evaluation.samples import Pair, Sample
from standsfor.evaluation.scores import long_form_score, pair_score, span_score


def paired(*pairs):
    return Sample("", "", pairs=tuple(Pair(*pair) for pair in pairs))


def test_pairs_are_normalised_sets_for_each_document_and_pooled():
    gold = [paired(("IP", "iron pump"), ("ip", "Iron Pump")), paired(("ZP", "zinc pump"), ("TP", "tin pump"))]
    predicted = [paired(("IP", "Iron\n pump"), ("ZP", "zinc pump")), paired()]
    score = pair_score(gold, predicted)
    assert (score.precision, score.recall, score.f1) == pytest.approx((1 / 2, 1 / 3, 0.4))


def test_span_f1_is_taken_of_the_averaged_precision_and_recall():
    gold = [Sample("", "x" * 9, ((0, 1), (2, 3)), ((4, 6),))]
    predicted = [Sample("", "x" * 9, ((0, 1),), ((4, 6), (6, 9)))]
    score = span_score(gold, predicted)
    assert score.f1 == pytest.approx(0.75)
    assert [score.of_class(index).f1 for index in (0, 1)] == pytest.approx([2 / 3, 2 / 3])


def test_long_forms_match_by_text_not_place():
    text = "Iron pump, iron pump"
    assert long_form_score([Sample("", text, (), ((0, 9),))], [Sample("", text, (), ((11, 20),))]).f1 == 1


def test_nothing_predicted_and_no_samples_score_zero():
    assert pair_score([paired(("A", "a"))], [paired()]).f1 == 0
    assert pair_score([], []).interval() == (0, 0)


def test_intervals_repeat_narrow_with_more_samples_and_pair_up():
    right, wrong = paired(("A", "a")), paired(("A", "b"))
    small, large = (pair_score([right] * 2 * n, [right, wrong] * n) for n in (10, 500))
    assert small.interval() == small.interval()
    assert small.interval()[0] < large.interval()[0] < 0.5 < large.interval()[1] < small.interval()[1]
    assert large.interval() == pytest.approx((0.469, 0.531), abs=0.005)  # the binomial's
    better = pair_score([right] * 1000, [right] * 20 + [right, wrong] * 490)
    gap, (low, high) = better.difference(large)
    assert 0 < low < gap == pytest.approx(0.01)
    assert gap < high < 0.02
