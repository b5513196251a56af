import shutil

import pytest

from standsfor import Dictionary, Document, Extractor, mine
from standsfor.corpus._senses import reliability
from standsfor.corpus.mining import Settings, merge
from standsfor.corpus.records import Use
from standsfor.dictionary.sense import Correction


@pytest.fixture
def corrected(mined, tmp_path):
    def corrected(*corrections):
        path = tmp_path / "corrected"
        merge([path if path.exists() else mined], path, Settings(), corrections=[Correction(*c) for c in corrections])
        return path

    return corrected


def senses(path, short_form):
    return [(sense.long_form, sense.documents) for sense in Dictionary(path).lookup(short_form)]


def test_corrections_survive_mining_and_merging(corrected, mined, tmp_path):
    path = corrected(("MS", "Multiple Sclerosis", "drop"), ("MS", "mass spectrometry", "reword", "mass spec"))
    mine(Document("new", "She has multiple sclerosis (MS). We used mass spectrometry (MS)."), path)
    merge([mined, path], tmp_path / "merged", Settings())
    assert senses(path, "MS") == senses(tmp_path / "merged", "MS") == [("mass spec", 4)]


def test_rewording_joins_and_keep_undoes(corrected):
    assert senses(corrected(("MS", "mass spectrometry", "reword", "multiple sclerosis")), "MS") == [
        ("multiple sclerosis", 7)
    ]
    assert len(senses(corrected(("MS", "mass spectrometry", "keep")), "MS")) == 2


def test_a_pinned_sense_is_always_the_guess(corrected):
    extractor = Extractor(dictionary=corrected(("MS", "mass spectrometry", "pin"), ("ZT", "zero trust", "pin")))
    result = extractor("The MS patients had brain lesions and relapses. ZT is new.")
    assert [mention.long_form for mention in result.mentions] == ["mass spectrometry", "zero trust"]


def test_a_sense_has_an_example_and_counts_undefined_uses(mined, tmp_path):
    grown = mine(Document("new", "The HSV test was negative."), shutil.copy(mined, tmp_path / "grown"))
    (sense,) = grown.lookup("HSV")
    assert sense.undefined == 1
    assert sense.example.startswith("Infection with herpes simplex virus (HSV) was seen in ward")


def test_a_doubtful_definition_is_outweighed_by_undefined_uses():
    def chance(undefined, *confidences):
        return reliability([Use("AB", "", "a b", n, each) for n, each in enumerate(confidences)], undefined)

    assert chance(200, 0.8) < 0.5 < chance(0, 0.8) == 0.8 < chance(200, 0.8, 0.8, 0.8)
    assert chance(200, 0.995) > 0.95


def test_a_line_of_a_roster_is_not_guessed_elsewhere(tmp_path):
    team = "answers each customer ticket, and escalates an outage to support"
    texts = [f"Chris Evans (CE) {team}.", f"The Account Manager (AM) {team}."]
    texts += [f"In week {number}, the CE or the AM {team}." for number in range(5)]
    extractor = Extractor(dictionary=mine([Document(text, text) for text in texts], tmp_path / "d.sqlite"))
    assert [mention.long_form for mention in extractor(texts[-1]).mentions] == [None, "Account Manager"]
