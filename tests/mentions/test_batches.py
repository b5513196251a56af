"""The quick paths give what the plain ones give."""

import io
import json

import pytest

import standsfor
from standsfor.extractor import without_undefined
from standsfor.finder import default_finder
from standsfor.text.escaping import json_line
from standsfor.writers import jsonl

TEXTS = [
    "The hydrologic response unit (HRU) is small. Most of the HRUs drain to a NASA site",
    "",
    'The **tumour necrosis factor α** (TNF-α) rose; "TNF-α" fell.',
    "we saw that messenger RNA (mRNA) and more mRNA was there ",
    "Abbreviations: LAI, leaf area index; WUE, water use efficiency.\n\nThe LAI grew.",
    "Both protein kinase A and C (PKA and PKC) act.",
]


@pytest.mark.parametrize("options", [{}, {"split_forms": True}, {"dictionary": {"NASA": "a space agency"}}])
def test_a_list_gives_the_results_of_single_calls(options):
    extractor = standsfor.Extractor(**options)
    assert list(extractor.pipe(TEXTS * 60)) == [extractor(text) for text in TEXTS] * 60


@pytest.mark.parametrize("rows", [1, 1500])
def test_results_before_a_bad_row_are_not_lost(rows):
    results = standsfor.Extractor().pipe([TEXTS[0]] * rows + [None])
    assert all(next(results).definitions for _ in range(rows))
    with pytest.raises(TypeError, match=f"row {rows}"):
        next(results)


def test_the_shortcut_gives_what_the_stages_give():
    by_stages = standsfor.Extractor(min_confidence=default_finder().threshold)
    expected = [by_stages(text) for text in TEXTS]
    assert list(map(standsfor.extract, TEXTS)) == expected
    assert list(map(standsfor.definitions, TEXTS)) == [result.definitions for result in expected]
    assert list(standsfor.Extractor().pipe(TEXTS * 300)) == expected * 300


def test_leaving_out_the_undefined_changes_no_other_mention():
    extractor = standsfor.Extractor()
    defined = [[use for use in extractor(text).mentions if use.definition is not None] for text in TEXTS]
    assert [result.mentions for result in without_undefined(extractor).pipe(TEXTS)] == defined


def test_no_offset_or_width_changes_what_is_found():
    """The kernels read blocks of characters, and keep those of a long text elsewhere."""
    text = "An electrocardiographically-gated scan (EGS) costs $5 at NASA; bp, base pair; an EGS of 12 bp."

    def found(spaces, end):
        result = standsfor.extract(" " * 200 + " " * spaces + text + end)
        return [(use.short_form, use.long_form, use.span[0] - spaces) for use in result.mentions]

    expected = found(0, "")
    assert {"EGS", "NASA"} <= {short_form for short_form, _, _ in expected}
    for spaces in (*range(33), *range(3790, 3810)):
        assert all(found(spaces, end) == expected for end in ("", " §", " €", " 🚀"))


def test_a_stream_is_not_read_ahead():
    stream = iter(TEXTS)
    next(standsfor.Extractor().pipe(stream))
    assert list(stream) == TEXTS[1:]


def test_the_written_line_is_the_record():
    rows = "\n".join(json.dumps({"id": 'a"\\\x7f\u2028\ud800', "text": text}) for text in TEXTS)
    documents = [*TEXTS, *standsfor.read(io.BytesIO(rows.encode()), input_format="jsonl")]
    for result in standsfor.Extractor(dictionary={"NASA": 'the "agency"'}, split_forms=True).pipe(documents):
        assert jsonl.render(result) == json_line(jsonl.record(result)) + "\n"
