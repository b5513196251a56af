import zlib

import pytest
from records.helpers import pairs, read, regions
from records.pdfs import SCANNED_PAGE, column, pdf

import standsfor
from standsfor import InputError, InputWarning


def document_of(*pages):
    return read(pdf(*pages), "paper.pdf")[0]


def framed(number, lines):
    return [(72, 760, 10, f"Journal of Soils {number}"), *lines, (300, 40, 10, str(number))]


def test_a_definition_crosses_a_page_break_and_its_furniture():
    document = document_of(
        framed(1, column(["The first page is about the soil organic"], top=130)),
        framed(2, column(["matter (SOM) of two fields."])),
    )
    assert document.text == "The first page is about the soil organic\nmatter (SOM) of two fields."
    [pair] = standsfor.definitions(document)
    assert (document.locate(pair.long_span[0]).page, document.locate(pair.short_span[0]).page) == (1, 2)


def test_a_running_head_may_change_with_the_section():
    heads = [[(72, 740, 10, title), (500, 740, 10, str(page))] for page, title in enumerate(["SOILS", "TREES"], 7)]
    document = document_of(heads[0] + column(["The soil organic"]), heads[1] + column(["matter (SOM) fell."]))
    assert document.text == "The soil organic\nmatter (SOM) fell."


def test_a_wide_space_in_justified_text_is_no_column_gap():
    assert document_of([(72, 700, 10, "leaf area"), (125, 700, 10, "index (LAI)")]).text == "leaf area index (LAI)"


def test_a_footnote_waits_until_the_sentence_ends():
    body = column(["Both of the fields were sampled in spring and again in", "autumn, for their soil organic"], top=190)
    document = document_of([*body, *column(["1 Funded by nobody."], top=130, size=7)], column(["matter (SOM) too."]))
    assert pairs(document) == [("SOM", "soil organic matter")]
    assert document.text.endswith("too.\n\n1 Funded by nobody.")


@pytest.mark.parametrize("straight_across", [False, True])
def test_two_columns_are_read_in_turn(straight_across):
    left = column(["We took one measure of the leaf", "area index (LAI) in each plot", "and then of the soil organic"])
    right = column(["matter (SOM) below the same plot", "in both of the two years", "that the work went on."], x=320)
    lines = sorted(left + right, key=lambda line: -line[1]) if straight_across else left + right
    assert pairs(document_of(lines)) == [("LAI", "leaf area index"), ("SOM", "soil organic matter")]


def test_line_end_hyphens_and_ligatures():
    lines = ["We used arti-", "ficial intelligence (AI), a ﬁnite state machine (FSM) and a peer-", "led group."]
    document = document_of(column([*lines, "The peer-led group met."]))
    assert pairs(document) == [("AI", "artificial intelligence"), ("FSM", "finite state machine")]
    assert document.text.count("peer-led") == 2


def test_pages_with_the_same_body_keep_it():
    page = column([f"Line {letter} has the leaf area index (LAI)." for letter in "abcdefghijkl"], top=750)
    assert len(pairs(document_of(page, page, page))) == 36


def test_headings_abstract_list_and_references():
    document = document_of(
        [
            *column(["Abstract"], size=14),
            *column(["We measured trees in a wood, twice.", "", "Keywords: trees"], top=680),
            *column(["Abbreviations"], top=620, size=14),
            *column(["DBH", "K"], top=600),
            *column(["diameter at breast height", "potassium"], x=150, top=600),
            *column(["References"], top=550, size=14),
            *column(["1. Moss A. The leaf area index (LAI). Forests. 2004."], top=530),
        ]
    )
    assert regions(document, "heading") == ["Abstract", "Abbreviations", "References"]
    assert regions(document, "abstract") == ["We measured trees in a wood, twice."]
    assert pairs(document) == [("DBH", "diameter at breast height"), ("K", "potassium")]


def test_references_without_a_heading():
    body = column(["The soil organic matter (SOM) was measured in each of the plots."] * 6)
    cited = column([f"[{n}] A. Moss, The leaf area index (LAI), Forests 200{n}." for n in (1, 2, 3)], top=500)
    assert set(pairs(document_of(body + cited))) == {("SOM", "soil organic matter")}


def test_a_scanned_page_among_others_is_a_warning():
    with pytest.warns(InputWarning, match="no text layer on 1 of 2 pages, first on page 2"):
        assert document_of(column(["Some text."]), SCANNED_PAGE).text == "Some text."


def test_a_stream_that_unpacks_past_the_limit_is_refused():
    packed = zlib.compress(b" " * 201_000_000, 1)
    content = pdf("x" * len(packed)).replace(b"x" * len(packed), packed)
    with pytest.raises(InputError, match="past the limit"):
        read(content.replace(b"<< /Length", b"<< /Filter /FlateDecode /Length"), "bomb.pdf")


ENCRYPTION = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<00> <00>]"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(SCANNED_PAGE), "scan"),
        (pdf([]), "no text"),
        (pdf(column(["Text"]))[:200], "damaged or truncated"),
        (pdf(column(["Text"]), trailer=ENCRYPTION), "encrypted"),
        (b"<html>Please log in</html>", "not a PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause(content, cause):
    with pytest.raises(InputError, match=f"paper.pdf: .*{cause}"):
        read(content, "paper.pdf")
