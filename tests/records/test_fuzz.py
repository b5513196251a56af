"""Any bytes give documents whose spans slice, or one-line errors."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from records.helpers import read
from records.pdfs import column, pdf
from records.test_records import BIOC, BIOC_XML, MEDLINE, TABLES
from records.test_text import RFC

from standsfor import Document
from standsfor.result import form
from standsfor.structure import with_sections

pytestmark = pytest.mark.filterwarnings("ignore::standsfor.InputWarning")

SEEDS = {
    "rfc.txt": RFC,
    "list.txt": "Abstract\n\nA\n\nAcronyms\nAB   a b\n  c\nCD: c d; E, f\n\nReferences\n[1] A 2004.\n",
    "a.jsonl": '{"id": 1, "title": "é", "text": ["a"]}\n{"text": null}\n',
    "sdu.json": '[{"ID": "1", "text": "a"}, {"tokens": ["a"]}]',
    "bioc.json": json.dumps(BIOC),
    "bioc.xml": BIOC_XML,
    "medline.xml": MEDLINE,
    "a.csv": TABLES["title and empty rows"],
    "a.tsv": 'id\ttext\n1\t"a" b\n2\t"c\nd"\n',
    "a.pubtator": "1|t|a\n1|a|b\n1\t0\t1\ta\n",
    "a.pdf": pdf(column(["Acronyms", "AB   a b-", "c (D)"]), column(["1"], top=30)),
}
INSERTS = [
    *(bytes([byte]) for byte in b'\0\t\n\f\r "&,-:;<>[]{|}\x81\xe9'),
    b"null",
    b"-1",
    b"\xef\xbb\xbf",
    b"e\xcc\x81",
]


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        start, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        insert = chance.choice([b"", chance.choice(INSERTS), data[other : other + chance.randrange(40)]])
        data = data[:start] + insert + data[start + chance.choice([0, 0, 1, 3, 20]) :]
    return data


def check(document):
    for region in document.regions:
        assert 0 <= region.span[0] <= region.span[1] <= len(document.text)
        document.locate(region.span[0])
    for pair in document.declarations:
        assert pair.short_form == form(document.text, pair.short_span) != ""
        assert pair.long_form == form(document.text, pair.long_span) != ""


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files(name, rounds=300):
    chance, seed = random.Random(name), SEEDS[name]
    for _ in range(rounds):
        errors = []
        data = mutated(seed if isinstance(seed, bytes) else seed.encode(), chance)
        for document in read(data, name, on_error=errors.append):
            check(document)
        assert all(str(error).startswith(name) and "\n" not in str(error) for error in errors)


WORDS = [
    "Abbreviations",
    "Glossary",
    "References",
    "Abstract",
    "AB",
    "a b",
    "K",
    "2004",
    "İ",
    "\ud800",
    "1.",
    "[Page 1]",
]
MARKS = ["\n", "\n\n", "\r", "\f", "\t", " ", "    ", ": ", ", ", "; ", " - ", "-", ".", "(", ")", "|", "=", "\0"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS + MARKS), max_size=40).map("".join))
def test_any_layout(text):
    check(with_sections(Document("", f"Acronyms\n{text}")))
    for document in read(text.encode(errors="replace"), encoding="utf-8"):
        check(document)
