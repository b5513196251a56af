"""Legends, initials and symbols that look like lists and acronyms, each beside the nearest real fault."""

import pytest

import standsfor

HMM = "We fit a hidden Markov model (HMM) to the calls. The HMM has five states.\n\n"
CODES = "QZ | quiet zone", "LZ | loud zone", "MZ | mixed zone"


@pytest.fixture
def found(tmp_path):
    """The short forms that one rule reports in some pages of HTML."""

    def short_forms(rule, *pages, **settings):
        paths = [tmp_path / f"{number}.html" for number in range(len(pages))]
        for path, page in zip(paths, pages, strict=True):
            path.write_text(f"<html><body>{page}</body></html>", encoding="utf-8")
        documents = [document for path in paths for document in standsfor.read(path)]
        return [finding.short_form for finding in standsfor.check(documents, select=[rule], **settings)]

    return short_forms


def table(*rows, caption=""):
    cells = "".join(f"<tr><td>{row.replace(' | ', '</td><td>')}</td></tr>" for row in rows)
    return f"<table>{caption and f'<caption>{caption}</caption>'}{cells}</table>"


def reported(text, rule):
    return [finding.short_form for finding in standsfor.check(text, select=[rule])]


@pytest.mark.parametrize(
    ("caption", "expected"), [("Annotations of the habitats", []), ("Abbreviations", ["HMM", "QZ", "LZ", "MZ"])]
)
def test_a_table_is_the_list_only_if_its_caption_says_so(found, caption, expected):
    page = f"<p>{HMM}</p>{table('Abbreviation | Meaning', *CODES, caption=caption)}"
    assert found("list-mismatch", page) == expected


@pytest.mark.parametrize(("header", "is_list"), [("QZ | LZ | MZ", False), ("Dawn | Noon | Dusk", True)])
def test_the_key_to_the_table_above_is_not_the_list(found, header, is_list):
    key = "".join(f"<p>{code.replace(' |', ':')}</p>" for code in CODES)
    page = f"<p>{HMM}</p>{table(header, '1 | 2 | 3')}<p>Abbreviations:</p>{key}"
    assert ("HMM" in found("list-mismatch", page)) == is_list


def test_a_sites_glossary_may_explain_a_term_that_is_always_spelled_out(found):
    glossary = f"<h1>Abbreviations</h1>{table(*CODES)}"
    assert found("list-mismatch", "<p>Birds leave the LZ for the quiet zone.</p>", glossary, site=True) == ["MZ"]


@pytest.mark.parametrize(
    ("fine", "faulty"),
    [
        ("Two raters (QZX and KW) heard the calls.", "Two raters heard the QZX and the calls."),
        ("Two raters (KW, QZX) heard it. Then the QZX had a rest.", "Two raters heard it. Then the QZX had a rest."),
        ("The sites differ, with a QZX(df = 2) = 7.1 at night.", "The sites differ, with a QZX of some size."),
        (
            "We ran the Quiet Zone Explorer 2.0 (QZE 2.0) twice. The QZE output was small.",
            "We ran it twice. The QZE output was small.",
        ),
    ],
)
def test_what_needs_no_definition(fine, faulty):
    assert reported(fine, "undefined") == []
    assert len(reported(faulty, "undefined")) == 1


def test_credits_under_a_bold_line_take_one_paragraph(found):
    opening, traps = f"<p>{HMM}</p><p><b>Author contributions</b></p>", "<p>The traps were set by the QZX at night.</p>"
    assert found("undefined", opening + traps) == []
    assert found("undefined", f"{opening}<p>All took part.</p>{traps}") == ["QZX"]


def test_an_unmarked_title_is_no_early_use():
    body = f"The birds sing at dawn. {HMM}"
    assert reported(f"Sorting the calls with an HMM at night\n\n{body}", "used-before-defined") == []
    assert reported(f"We sort the calls with an HMM at night.\n\n{body}", "used-before-defined") == ["HMM"]
