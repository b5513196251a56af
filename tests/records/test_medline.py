"""The reader skips what it does not read, which must change no text and hide no lost citation."""

import io

import pytest

from standsfor import InputError, read

AUTHORS = '<AuthorList CompleteYN="Y">\n<Author><LastName>Ito</LastName></Author>\n</AuthorList>'


def citation(number, authors=AUTHORS, abstract="Text."):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{number}</PMID><Article>{authors}<ArticleTitle>Title</ArticleTitle>"
        f"<Abstract><AbstractText>{abstract}</AbstractText></Abstract></Article><KeywordList/></MedlineCitation>"
        "<PubmedData><ReferenceList/></PubmedData></PubmedArticle>\n"
    )


def texts(*citations):
    file = io.BytesIO(f"<PubmedArticleSet>{''.join(citations)}</PubmedArticleSet>".encode())
    return [(document.id, document.text) for document in read(file, input_format="medline")]


def test_lists_that_cross_blocks_are_read_past():
    many = AUTHORS.replace("Ito", "Ito" * 5000)
    assert texts(*(citation(number, many) for number in range(50))) == [(str(n), "Title\n\nText.") for n in range(50)]


@pytest.mark.parametrize("first", [0, 30])
def test_text_beyond_ascii_is_read_whichever_block_first_has_it(first):
    many = AUTHORS.replace("Ito", "Ito" * 5000)
    abstracts = ["a" if number < first else "αβ" * 999 for number in range(60)]
    found = texts(*(citation(1, many, abstract) for abstract in abstracts))
    assert found == [("1", f"Title\n\n{abstract}") for abstract in abstracts]


def test_a_tag_in_literal_text_stays():
    literal = "<GrantList>kept</GrantList>"
    assert texts(citation(1, abstract=f"<![CDATA[{literal}]]>")) == [("1", f"Title\n\n{literal}")]
    assert texts(citation(1, "", "<!-- <GrantList> -->kept<!-- </GrantList> -->")) == [("1", "Title\n\nkept")]


def test_a_list_without_its_end_is_refused_at_its_line():
    with pytest.raises(InputError, match="line 6: malformed"):
        texts(citation(1), citation(2, AUTHORS.removesuffix("</AuthorList>")), citation(3))


@pytest.mark.parametrize(
    "unread",
    [
        "<Journal><JournalIssue>1</JournalIssue></Journal>",
        '<AuthorList Note="a>b"><Author/></AuthorList>',
        '<AuthorList Note="a>b"/>',
        "<AuthorList />",
        "<AuthorList></AuthorList >",
        "<AuthorList><AuthorList/></AuthorList>",
        "<AuthorList><AuthorList></AuthorList></AuthorList>",
    ],
)
def test_only_the_unread_element_is_skipped(unread):
    assert texts(citation(1, unread), citation(2)) == [("1", "Title\n\nText."), ("2", "Title\n\nText.")]
