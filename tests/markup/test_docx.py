import io

import pytest
from docx import Document as WordDocument
from markup.building import docx, pairs, read, texts, where

from standsfor.errors import InputError


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def word(body, **parts):
    return read(docx(body, **parts), "a.docx")


COURIER = '<w:rFonts w:ascii="Courier New"/>'
BOX = f"<w:txbxContent>{paragraph(run('box'))}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (paragraph(run("a "), run("id=", COURIER), run('"X"', COURIER)) + paragraph(run("b", COURIER)), "a ￼\n\nb"),
        (paragraph(run("A"), run("PI "), run("x", "<w:vanish/>"), run("nasa", "<w:caps/>")), "API NASA"),
        (
            paragraph(run("a "), "<w:del><w:r><w:delText>x</w:delText></w:r></w:del>", f"<w:ins>{run('b')}</w:ins>"),
            "a b",
        ),
        (paragraph(f"<w:moveFrom>{run('x')}</w:moveFrom><w:moveTo>{run('a')}</w:moveTo>"), "a"),
        (paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("a ")) + paragraph(run("b")), "a b"),
        (
            paragraph("<w:r><w:instrText>PAGE</w:instrText><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/></w:r>", run("c")),
            "a\tb\nc",
        ),
        (paragraph(run("TNF"), '<w:r><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F061"/></w:r>'), "TNF-α"),
        (paragraph(run("a "), "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", run(" b")), "a ￼ b"),
        (
            paragraph(
                run("a "),
                f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
                "</mc:AlternateContent></w:r>",
                run("b"),
            ),
            "a b\n\nbox",
        ),
    ],
)
def test_text(body, text):
    assert word(body).text == text


def test_a_footnote_follows_its_paragraph():
    document = word(
        paragraph(run("The soil carbon index"), '<w:r><w:footnoteReference w:id="2"/></w:r>', run(" (SCI) rose."))
        + paragraph(run("Next.")),
        footnotes=f'<w:footnote w:id="2">{paragraph(run("By dry weight (DW)."))}</w:footnote>',
    )
    assert pairs(document) == [("SCI", "soil carbon index"), ("DW", "dry weight")]
    assert [where(document, text).paragraph for text in ("DW", "Next")] == [1, 2]


def test_styles_are_known_by_name_and_descent():
    def styled(style, text):
        return paragraph(f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>', run(text))

    document = word(
        styled("V1", "contents") + styled("Own", "Start") + styled("Loop", "text"),
        styles='<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>'
        '<w:style w:styleId="Own"><w:basedOn w:val="berschrift2"/></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
        '<w:style w:styleId="V1"><w:name w:val="toc 1"/></w:style>',
    )
    assert (document.text, texts(document, "heading")) == ("Start\n\ntext", ["Start"])


def test_a_file_from_another_writer():
    written = WordDocument()
    written.add_heading("Report", 0)
    written.add_heading("Abbreviations", 1)
    table = written.add_table(3, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Metals"
    for row, cells in enumerate([("Fe", "iron"), ("Pb", "lead")], 1):
        table.cell(row, 0).text, table.cell(row, 1).text = cells
    written.save(file := io.BytesIO())
    document = read(file.getvalue(), "a.docx")
    assert texts(document, "table") == ["Metals\nFe\tiron\nPb\tlead"]
    assert pairs(document) == [("Fe", "iron"), ("Pb", "lead")]
    assert (texts(document, "title"), where(document, "iron").section) == (["Report"], "Abbreviations")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(paragraph(run("a")))[:-30], "truncated"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "encrypted"),
        (b"plain words", "not a DOCX"),
        (docx("").replace(b"word/document", b"xl/00workbook"), "not a Word document"),
        (docx("<w:p>"), "malformed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause(content, cause):
    with pytest.raises(InputError, match=f"^a.docx.*{cause}"):
        read(content, "a.docx")
