import pytest

import standsfor
from standsfor.review.confidence import weights
from standsfor.review.undefined import WEIGHTS
from standsfor.training.undefined import PRIOR, verdicts


def confidence(text, short_form):
    findings = standsfor.check(text, select=["undefined"], strict=True)
    return next(finding.confidence for finding in findings if finding.short_form == short_form)


def shown(text):
    return [finding.short_form for finding in standsfor.check(text, select=["undefined"])]


def test_a_term_is_shown_after_one_use_and_a_program_never():
    assert shown("We report the NRMSE of each run. The runs used GROMACS, since GROMACS is fast.") == ["NRMSE"]


def test_a_term_that_specialists_leave_undefined_is_not_well_known():
    assert shown("The model reached a higher AUC than before, and is in the PDF.") == ["AUC"]


def test_a_form_counts_for_more_among_the_terms_of_its_field():
    sentence = "We then read the GCS of each one. We also saw the {} and the {} and the {} there."
    own, other = sentence.format("ICU", "COPD", "ARDS"), sentence.format("XRD", "FTIR", "HPLC")
    assert confidence(own, "GCS") > confidence(other, "GCS")


@pytest.mark.parametrize(
    "text",
    [
        "The antennas are often called MIMO for multiple-input, multiple-output.",
        "The fix is to turn off AOT (or ahead-of-time compilation and its cache.",
        "For each ring we have Z⊂QZX(a)=A, as was shown above.",
    ],
)
def test_what_is_explained_in_passing_or_is_a_symbol_is_not_shown(text):
    assert shown(text) == []


def test_labels_that_agree_give_a_stronger_verdict_and_those_that_cancel_give_none():
    labels = [("PID", 1), ("PIDs", 1), ("P.I.D.", 1), ("GNU", 0), ("HR", 1), ("HR", 0), ("CT", 0.5)]
    assert verdicts(labels) == {"PID": 0.75, "GNU": -0.5}


def test_every_sign_has_a_fitted_weight():
    assert weights(WEIGHTS).keys() == PRIOR.keys()
