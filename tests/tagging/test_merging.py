import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standsfor.evaluation.samples import Sample
from standsfor.finder import default_finder
from standsfor.result import Definition
from standsfor.tagging.bio import Tags
from standsfor.tagging.familiarity import familiarity
from standsfor.tagging.merging import Rule, merge
from standsfor.training.merging import merge_weights, word_weights


def pair(text, tags, definitions):
    return merge(text, tags, definitions, Rule())


def tagged(marked, confidence=0.95):
    """The text and tags of a string with <short forms> and {long forms}."""
    text, tags = "", Tags([], [])
    for part in re.split(r"(<.*?>|\{.*?\})", marked):
        if part[:1] in ("<", "{"):
            forms = tags.short_forms if part[0] == "<" else tags.long_forms
            part = part[1:-1]
            forms.append(((len(text), len(text) + len(part)), confidence))
        text += part
    return text, tags


def found(text, short_form, long_form, confidence):
    spans = (re.search(re.escape(form), text).span() for form in (short_form, long_form))
    return Definition(short_form, long_form, *spans, confidence, "brackets")


def pairs(result):
    return [(definition.short_form, definition.long_form) for definition in result.definitions]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("the {World Health Organization} (<OMS>)", [("OMS", "World Health Organization")]),
        ("<OMS> ({World Health Organization})", [("OMS", "World Health Organization")]),
        ("<XA> = {first thing}; <XB> = {other thing}", [("XA", "first thing"), ("XB", "other thing")]),
        ("{red cells} and {white cells} (<RC> and <WC>)", [("RC", "red cells"), ("WC", "white cells")]),
        ("the <UN> {Development Fund} (hereafter <FD>)", [("FD", "Development Fund")]),
        ("a {blue whale} swam. The <OMS> met.", []),
    ],
)
def test_forms_are_paired_by_position_and_letters(marked, expected):
    text, tags = tagged(marked)
    result = pair(text, tags, [])
    assert pairs(result) == expected
    assert result.long_forms == [span for span, _ in tags.long_forms]
    assert [span for span, _ in result.short_forms] == [span for span, _ in tags.short_forms]


def test_a_doubtful_pair_is_no_definition_but_its_forms_stay():
    text, tags = tagged("the {World Health Organization} (<OMS>)", 0.45)
    result = pair(text, tags, [])
    assert (result.definitions, len(result.short_forms), len(result.long_forms)) == ([], 1, 1)


@pytest.mark.parametrize(
    ("finder", "model", "long_form"),
    [
        (0.999, 0.95, "radial basis function kernel"),
        (0.98, 0.5, "radial basis function kernel"),
        (0.9, 0.95, "radial basis function"),
        (0.5, 0.7, "radial basis function"),
    ],
)
def test_a_disputed_edge_goes_to_the_surer(finder, model, long_form):
    text, tags = tagged("a {radial basis function} kernel (<RBF>)", model)
    result = pair(text, tags, [found(text, "RBF", "radial basis function kernel", finder)])
    assert pairs(result) == [("RBF", long_form)]
    assert [text[start:end] for start, end in result.long_forms] == [long_form]


@pytest.mark.parametrize(("marked", "confidence", "stays"), [("{a b} (<AB>)", 0.45, True), ("a b (AB)", 0.45, False)])
def test_a_weak_definition_needs_the_model_s_support(marked, confidence, stays):
    text, tags = tagged(marked)
    assert bool(pair(text, tags, [found(text, "AB", "a b", confidence)]).definitions) is stays


@given(st.lists(st.sampled_from(["<AB>", "{a big one}", " (", ") ", " = ", "; ", " and "]), max_size=20))
def test_no_form_is_used_twice(parts):
    text, tags = tagged("".join(parts))
    spans = sorted(span for each in pair(text, tags, []).definitions for span in (each.short_span, each.long_span))
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


@pytest.mark.parametrize("long_form", ["radial basis function", "basis function"])
def test_the_fitted_rule_follows_whichever_side_the_labels_bear_out(long_form):
    text, tags = tagged("We use a radial {basis function} (<RBF>) here.", 0.9)
    sample = Sample("", text, (re.search("RBF", text).span(),), (re.search(long_form, text).span(),))
    rule = Rule(merge_weights([(sample, tags, 1.0)] * 100))
    assert pairs(merge(text, tags, default_finder().find(text), rule)) == [("RBF", long_form)]


def test_the_fitted_rule_calibrates_a_model_that_is_too_sure():
    text, tags = tagged("Ask the <OMS> about it.", 0.99)
    samples = [Sample("", text, ((8, 11),) if number % 10 < 7 else ()) for number in range(500)]
    [(_, confidence)] = merge(
        text, tags, [], Rule(merge_weights((sample, tags, 1.0) for sample in samples))
    ).short_forms
    assert confidence == pytest.approx(0.7, abs=0.02)


def test_the_fitted_rule_trusts_the_model_only_on_text_like_its_own():
    text, tags = tagged("We use a radial {basis function} (<RBF>) here.", 0.9)
    own, other = (
        Sample("", text, (re.search("RBF", text).span(),), (re.search(long_form, text).span(),))
        for long_form in ("basis function", "radial basis function")
    )
    rule, known = Rule(merge_weights([(own, tags, 1.0), (other, tags, 0.0)] * 100)), default_finder().find(text)
    assert pairs(merge(text, tags, known, rule, familiar=0.95)) == [("RBF", "basis function")]
    assert pairs(merge(text, tags, known, rule, familiar=0.05)) == [("RBF", "radial basis function")]


def test_on_other_text_no_labels_make_the_rule_overrule_the_finder():
    text, tags = tagged("We use a radial basis function (RBF) here.")
    rule = Rule(merge_weights([(Sample("", text), tags, 0.0)] * 500))
    known = found(text, "RBF", "radial basis function", 0.6)
    assert merge(text, tags, [known], rule, familiar=0.0).definitions == [known]


@pytest.mark.parametrize(("familiar", "count"), [(1.0, 1), (0.0, 0)])
def test_a_model_adds_pairs_only_on_familiar_text(familiar, count):
    text, tags = "a radial basis function (RBF)", Tags([((25, 28), 0.999)], [((2, 23), 0.999)])
    assert len(merge(text, tags, [], Rule({"elsewhere, model": 0.0}), familiar).definitions) == count


@pytest.mark.parametrize(("familiar", "acronyms"), [(1.0, []), (0.0, ["NASA"])])
def test_an_acronym_that_the_model_missed_stays_on_unfamiliar_text(familiar, acronyms):
    text, tags = tagged("The report went to NASA in May.")
    assert [text[slice(*span)] for span, _ in merge(text, tags, [], Rule(), familiar).short_forms] == acronyms


def test_familiarity_tells_two_kinds_of_text_apart_at_any_length():
    words = word_weights([f"the committee adopted resolution {n}" for n in range(50)], ["the kernel maps a page"] * 200)
    for times in 1, 1000:
        assert familiarity("The Committee adopted it. " * times, words) > 0.7
        assert familiarity("A kernel has a page. " * times, words) < 0.3
    assert 0 < familiarity("", words) < 1
