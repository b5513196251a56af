import pytest

import standsfor

HMM = "We fit a hidden Markov model (HMM) to the calls. The HMM has five states. "


def faults(text, **settings):
    return [(finding.rule, finding.short_form) for finding in standsfor.check(text, **settings)]


@pytest.mark.parametrize(
    ("text", "rule", "short_form", "at"),
    [
        ("We used the QZX at night. The QZX hums, and QZXs are dear.", "undefined", "QZX", "QZX at"),
        ("An HMM is simple. An HMM is old. " + HMM, "used-before-defined", "HMM", "HMM is simple"),
        (HMM + "Each hidden Markov model (HMM) was tested.", "defined-twice", "HMM", "HMM) was"),
        (HMM + "Each heavy metal mixture (HMM) was tested.", "conflicting", "HMM", "HMM) was"),
        (HMM + "Each hidden Markov model (HMMO) was tested. The HMMO won.", "conflicting", "HMMO", "HMMO) was"),
        ("We fit a hidden Markov model (HMM) to the calls.", "unused", "HMM", "HMM)"),
        (HMM + "Two hidden\nMarkov models were tested.", "long-form-reused", "HMM", "hidden\nMarkov models"),
        (HMM + "The HmM is fast, and the HmM is small.", "inconsistent", "HmM", "HmM is fast"),
        (HMM + "The H.M.M. is fast.", "inconsistent", "H.M.M.", "H.M.M."),
        (HMM + "The Hmm is fast.", "inconsistent", "Hmm", "Hmm"),
    ],
)
def test_one_fault_gives_one_finding(text, rule, short_form, at):
    (finding,) = standsfor.check(text)
    assert (finding.rule, finding.short_form) == (rule, short_form)
    assert text[finding.span[0] :].startswith(at)


@pytest.mark.parametrize(
    "text",
    [
        "",
        HMM,
        "We fit a hidden\nMarkov model\n(HMM) to the calls. Both HMMs and the HMM's states are HMM-based.",
        "The PDF on DNA came from the USA.",
        'The paper "A tour of QZX" is short.',
        "Run `QZX --all`, or see https://example.org/QZX for more.",
        "Mutations in the BRCA1 gene and in the KRAS gene change protein expression.",
        "Cells were sorted (Quix Biosciences, Leeds, QZX, USA) and counted with QZR software.",
        "It meets QZX 9001 and control AC-2.",
        "We thank the lab. JRB conceived the study.",
        "The odds were 1.2 (95% CI 1.1 to 1.3).",
        "We fit a hidden Markov model (HMM). The HMM is in the Hidden Markov Model Toolkit.",
        "The assurance level (AL) is set. AL2 is enough.",
        "Mutations in UMOD (uromodulin) were found.",
        "The United States (US) is large. US law holds in the United States.",
    ],
)
def test_no_alarm(text):
    assert faults(text) == []


def test_rewording_is_not_a_conflict():
    text = HMM + "Both Hidden-Markov modelling (HMM) runs ended."
    assert faults(text) == [("defined-twice", "HMM")]


def test_an_earlier_use_and_another_meaning_count_as_uses():
    assert faults("An HMM is simple. We fit a hidden Markov model (HMM).") == [("used-before-defined", "HMM")]
    assert faults(HMM + "A heavy metal mixture (HMM) came next.") == [("conflicting", "HMM")]


def test_an_unused_acronym_is_not_also_a_reused_long_form():
    assert faults("We fit a hidden Markov model (HMM). The hidden Markov model won.") == [("unused", "HMM")]


def test_a_habit_of_spelling_out_is_one_finding():
    (finding,) = standsfor.check(HMM + "The hidden Markov model won. " * 6)
    assert "6 times" in finding.message
    assert len(standsfor.check(HMM + "The hidden Markov model won. " * 2)) == 2


def test_strict_adds_what_was_passed_over(tmp_path):
    page = "# The QZA\n\n| A | B |\n|---|---|\n| QZB | yes |\n\nUse it with QZR software, `QZC`, a PDF and the QZX.\n"
    (tmp_path / "a.md").write_text(page)
    (document,) = standsfor.read(tmp_path / "a.md")
    assert faults(document) == [("undefined", "QZX")]
    sure = {finding.short_form: finding.confidence >= 0.5 for finding in standsfor.check(document, strict=True)}
    assert sure == {"QZA": False, "QZB": False, "QZR": False, "QZX": True}


def test_every_feature_has_a_fitted_weight():
    from standsfor.review.confidence import weights
    from standsfor.training.findings import PRIOR

    assert weights().keys() == PRIOR.keys()


def test_minimum_uses():
    assert faults(HMM, min_uses=2) == [("unused", "HMM")]
    assert faults("We fit a hidden Markov model (HMM).", min_uses=0) == []


def test_suggestion_from_the_text():
    (finding,) = standsfor.check("We trained a support vector machine on the calls. The SVM was fast.")
    assert finding.suggestion == "support vector machine"


def test_suggestion_from_a_dictionary(tmp_path):
    (tmp_path / "own.csv").write_text("acronym,meaning\nQZX,quiet zone exchanger\n")
    (finding,) = standsfor.check(standsfor.Extractor(dictionary=tmp_path / "own.csv")("We used the QZX at night."))
    assert (finding.rule, finding.suggestion) == ("undefined", "quiet zone exchanger")


def test_well_known_list_can_be_extended_or_replaced():
    text = "The QZX sent a PDF to us."
    assert faults(text, extend_well_known=["QZX"]) == []
    assert faults(text, well_known=["QZX"]) == [("undefined", "PDF")]


def test_several_texts_are_one_work_in_order():
    use = "The HMM is fast."
    assert faults([HMM, use]) == []
    assert faults([use, HMM]) == [("used-before-defined", "HMM")]
    assert faults([HMM, use], one_work=False) == [("undefined", "HMM")]


def test_a_lower_case_form_is_followed_into_the_next_text():
    assert faults(["We used wild type (wt) flies.", "The wt flies lived."]) == []


@pytest.mark.parametrize(
    ("settings", "nearest"),
    [
        ({"select": ["undefind"]}, "'undefined'"),
        ({"min_use": 2}, "'min_uses'"),
        ({"scopes": ["chapters"]}, "'chapter'"),
    ],
)
def test_a_misspelt_name_gets_the_nearest(settings, nearest):
    with pytest.raises(standsfor.InputError, match=f"did you mean {nearest}"):
        standsfor.check(HMM, **settings)


def test_a_table_of_settings_can_be_passed_as_a_file_spells_it():
    table = {"extend-well-known": ["QZX"], "min-uses": 1, "ignore": "unused"}
    text = "We used the QZX."
    assert (len(standsfor.check(text)), len(standsfor.glossary(text))) == (1, 1)
    assert (len(standsfor.check(text, **table)), len(standsfor.glossary(text, **table))) == (0, 0)


def page_faults(tmp_path, source, **settings):
    (tmp_path / "a.md").write_text(source)
    return faults(standsfor.read(tmp_path / "a.md"), **settings)


def test_strict_checks_a_links_words_but_not_its_address(tmp_path):
    source = "We used the [QZX](https://example.org/KWV) at night, and it hums."
    assert page_faults(tmp_path, source) == []
    assert page_faults(tmp_path, source, strict=True) == [("undefined", "QZX")]


def test_strict_adds_the_other_faults_of_links(tmp_path):
    source = "We fit a [hidden Markov model (HMM)](https://example.org) to the calls."
    assert page_faults(tmp_path, source) == []
    assert page_faults(tmp_path, source, strict=True) == [("unused", "HMM")]


def test_strict_adds_what_public_counts_barely_excuse():
    text = "We asked for the VMS at night, and put it in a PDF."
    assert faults(text) == faults(text, strict=True, extend_well_known=["VMS"]) == []
    assert faults(text, strict=True) == [("undefined", "VMS")]


def test_a_definition_in_a_later_table_comes_too_late(tmp_path):
    source = "The HMM has five states, and the HMM is fast.\n\n" + "It ran for days. " * 20
    source += "\n\n| Model | Score |\n|---|---|\n| hidden Markov model (HMM) | 5 |\n"
    assert page_faults(tmp_path, source) == [("used-before-defined", "HMM")]
