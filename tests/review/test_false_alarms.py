"""Text that looks like a fault and is none, each beside the nearest text that is one."""

import pytest

import standsfor

HMM = "We fit a hidden Markov model (HMM) to the calls. The HMM has five states. "
RIB = "It keeps a Routing Information Base (RIB) at hand. The RIB is small. "
WRAP = "\n" + " " * 40


def rules(text):
    return [finding.rule for finding in standsfor.check(text)]


@pytest.mark.parametrize(
    ("fine", "faulty"),
    [
        ("We sorted it with QZX software.", "We ran the QZX approach at night."),
        ("It was shown before (QZX, 2016).", "It was shown before by the QZX."),
        ("We fitted the curve in MATLAB and SPSS.", "We fitted the curve by OLS and hand."),
        ("They carry the BRCA2 allele, and log in by SSH.", "They carry the card, and log in by SSO."),
        (
            "We acknowledge that a grant and a fellowship supported QZX in this.",
            "We know that a rope held the QZX in this.",
        ),
        ("It meets QZX 9001 now.", "It meets the QZX now."),
        ("They had QZX (quinine, zinc, xenon) twice.", "They had QZX twice."),
        ("We use mutual QZX (mQZX) here. The mQZX is safe.", "We use mutual QZX here."),
    ],
)
def test_labels_formulas_and_names_are_not_undefined(fine, faulty):
    assert rules(fine) == []
    assert rules(faulty) == ["undefined"]


@pytest.mark.parametrize(
    ("fine", "faulty"),
    [
        ("We searched the Quiet Zone Register (QZR) too.", "We searched the quiet zone register (QZR) too."),
        ("We ran Quiet Zone Analysis (QZA, version 2) on it.", "We ran Quiet Zone Analysis (QZA) on it."),
        ("It uses a Quiet Zone Cipher (QZC) [9] now.", "It uses a Quiet Zone Cipher (QZC) now."),
        ("We asked the Quiet Zone Policy (QZP) Centre.", "We asked about the Quiet Zone Policy (QZP) twice."),
        ("It binds quiet zone protein-2 (QZP-2) and QZP-9.", "It binds quiet zone protein-2 (QZP-2) and salt."),
        (f"It is known as{WRAP}a quiet zone agent (QZA).", f"It is run by{WRAP}a quiet zone agent (QZA)."),
    ],
)
def test_a_name_given_once_is_not_unused(fine, faulty):
    assert rules(fine) == []
    assert rules(faulty) == ["unused"]


@pytest.mark.parametrize(
    "text",
    [
        HMM + "We introduce the concept of a hidden Markov model here.",
        HMM + "This work was supported by the hidden Markov model fund.",
        HMM + "Abe, K., Roy, T., Lund, S., Ito, Y. Uses of a hidden Markov model in song.",
        HMM
        + f"It says 'one{WRAP}means a{WRAP}hidden Markov model and{WRAP}two{WRAP}means{WRAP}none{WRAP}at all' there.",
        RIB + f"It sends the code of a Routing Information Base{WRAP}Error to us.",
        RIB + "See Routing Information Base (RIB).",
    ],
)
def test_a_long_form_that_must_stay(text):
    assert rules(text) == []


def test_symbols_in_a_list_are_not_stale():
    entries = (
        "Abbreviations\n\nHMM = hidden Markov model\nEPt = electricity produced in total\nQZX = quiet zone exchanger\n"
    )
    (finding,) = standsfor.check(f"{HMM}\n\n{entries}")
    assert (finding.rule, finding.short_form) == ("list-mismatch", "QZX")


def test_a_repeat_counts_however_its_letters_fit():
    once = "We saw the Threonine to Alanine (T94A) change. The T94A form is rare. "
    assert rules(once) == []
    assert rules(once + "In flies the Threonine to Alanine (T94A) change is common.") == ["defined-twice"]


def test_a_second_short_form_counts_however_its_letters_fit():
    (finding,) = standsfor.check(HMM + "Each hidden Markov model (HMMQZ) was tested.", select=["conflicting"])
    assert (finding.short_form, finding.suggestion) == ("HMMQZ", "HMM")


@pytest.mark.parametrize("opening", ["Introduction", "1 Einleitung", "Introducción"])
def test_an_early_use_is_looked_for_in_the_main_text(opening):
    preface = "# Preface\n\nOur paper on the HMM came out in May.\n\n"
    text = f"{preface}# {opening}\n\nAn HMM was tried first, and it failed on the data that we had. {HMM}"
    document = standsfor.parse(text, "markdown")
    (finding,) = standsfor.check(document)
    assert (finding.rule, document.text[finding.span[1] :][:10]) == ("used-before-defined", " was tried")


def test_a_caption_that_the_format_does_not_mark_may_define_again():
    again = "The hidden Markov model (HMM) is drawn with its states."
    assert rules(f"{HMM}\n\nFigure 2. {again}") == []
    assert rules(f"{HMM}\n\n{again}") == ["defined-twice"]


def test_unused_letters_that_are_better_known_than_their_words_are_less_sure():
    (known,) = standsfor.check("It stops cross-site request forgery (CSRF) at the door.", strict=True)
    (own,) = standsfor.check("It stops cross-site response waiting (CSRW) at the door.", strict=True)
    assert known.confidence < own.confidence - 0.3


def test_the_end_of_a_longer_term_is_not_shortened():
    text = "We measured the signal-to-noise ratio (SNR) first. The SNR was low, and so we ran it all again. "
    assert rules(f"{text}It has a peak signal-to-noise ratio of five.") == []
    assert rules(f"{text}It has a bad signal-to-noise ratio of five.") == ["long-form-reused"]


def test_a_brand_keeps_its_inner_capital_although_it_is_the_rarer_spelling():
    text = "We keep it on Github for now. The code on Github is open. Ask on GitHub for help."
    assert {finding.suggestion for finding in standsfor.check(text, strict=True, select=["inconsistent"])} == {"GitHub"}
