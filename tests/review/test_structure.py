import pytest

import standsfor

DEFINED = "We fit a hidden Markov model (HMM) to the calls. The HMM has five states."
LIST = "# Abbreviations\n\n| Abbreviation | Meaning |\n|---|---|\n| HMM | hidden Markov model |\n| SVM | {svm} |\n\n"
BOTH = f"# Methods\n\n{DEFINED} A support vector machine (SVM) came next. The SVM lost.\n"


@pytest.fixture
def faults(tmp_path):
    def run(text, name="a.md", **settings):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return [(f.rule, f.short_form) for f in standsfor.check(standsfor.read(tmp_path / name), **settings)]

    return run


def latex(body, preamble=""):
    return f"\\documentclass{{book}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def test_the_abstract_is_a_scope(faults):
    both = f"# Abstract\n\n{DEFINED}\n\n# Methods\n\n{DEFINED}\n"
    assert faults(both) == []
    assert faults(both, scopes=[]) == [("defined-twice", "HMM")]
    assert faults(f"# Abstract\n\n{DEFINED}\n\n# Methods\n\nThe HMM is fast.\n") == [("undefined", "HMM")]
    assert faults(f"# Abstract\n\nThe HMM is fast.\n\n# Methods\n\n{DEFINED}\n") == [("undefined", "HMM")]


def test_chapters_can_be_scopes(faults):
    again = latex(f"\\chapter{{One}}\n{DEFINED}\n\\chapter{{Two}}\n{DEFINED}")
    assert faults(again, "a.tex") == [("defined-twice", "HMM")]
    assert faults(again, "a.tex", scopes=["chapter"]) == []
    once = latex(f"\\chapter{{One}}\n{DEFINED}\n\\chapter{{Two}}\nThe HMM is fast.")
    assert faults(once, "a.tex", scopes=["chapter"]) == [("undefined", "HMM")]


def test_defining_afresh_in_every_chapter_is_one_finding(faults):
    book = latex("".join(f"\\chapter{{Part {number}}}\n{DEFINED}\n" for number in range(8)))
    assert faults(book, "a.tex") == [("defined-twice", "HMM")]


def test_captions_can_be_scopes(faults):
    figure = DEFINED + "\n\\begin{figure}\\caption{%s}\\end{figure}"
    assert faults(latex(figure % "States of the hidden Markov model (HMM)."), "a.tex") == []
    assert faults(latex(figure % "States of the HMM."), "a.tex") == []
    assert faults(latex(figure % "States of the HMM."), "a.tex", scopes=["caption"]) == [("undefined", "HMM")]


def test_titles_headings_references_code_and_links_raise_no_alarm(faults):
    text = (
        f"# An HMM for the QZX\n\n{DEFINED} See [the QZR](a.html) and `QZS`.\n\n```\nthe QZT\n```\n\n"
        "## The hidden Markov model\n\nIt works.\n\n## References\n\n1. Smith J. On the QZV of birds. Nature, 2020.\n"
    )
    assert faults(text) == []


@pytest.mark.parametrize(
    ("preamble", "use"),
    [
        (r"\newacronym{hmm}{HMM}{hidden Markov model}", r"\gls{hmm}"),
        (r"\acrodef{HMM}{hidden Markov model}", r"\ac{HMM}"),
    ],
)
def test_a_managed_acronym_is_defined_at_first_use(faults, preamble, use):
    body = f"\\begin{{abstract}}We fit an {use}.\\end{{abstract}}\nThe {use} is fast, and the {use} is small."
    assert faults(latex(body, preamble), "a.tex") == []
    assert faults(latex(body + " A hidden Markov model won.", preamble), "a.tex") == [("long-form-reused", "HMM")]
    assert faults(latex("Nothing.", preamble), "a.tex") == [("unused", "HMM")]


def test_list_mismatch(faults):
    right = LIST.format(svm="support vector machine")
    assert faults(right + BOTH) == []
    assert faults(LIST.format(svm="space vector modulation") + BOTH) == [("list-mismatch", "SVM")]
    assert faults(right + f"# Methods\n\n{DEFINED}\n") == [("list-mismatch", "SVM")]
    assert faults(right + BOTH + "A random forest (RF) won. The RF is big.\n") == [("list-mismatch", "RF")]


def test_a_listed_acronym_is_defined(faults):
    assert faults(LIST.format(svm="support vector machine") + "# Methods\n\nThe HMM beat the SVM.\n") == []


@pytest.mark.parametrize(
    ("name", "comment"),
    [("a.md", "<!-- standsfor: ignore{} -->"), ("a.tex", "% standsfor: ignore{}"), ("a.txt", "# standsfor: ignore{}")],
)
def test_a_comment_silences_its_line(faults, name, comment):
    text = "We used the QZX at night. {}\nWe used the QZR by day.\n"
    assert faults(text.format(comment.format("")), name) == [("undefined", "QZR")]
    assert faults(text.format(comment.format(" undefined")), name) == [("undefined", "QZR")]
    assert len(faults(text.format(comment.format(" unused")), name)) == 2
    with pytest.raises(standsfor.InputError, match="line 1.*did you mean 'undefined'"):
        faults(text.format(comment.format(" undefind")), name)
