import json

import pytest

pytest.importorskip("scipy")

from standsfor.finder import Finder  # noqa: E402
from standsfor.training.finder.invention import Inventor  # noqa: E402
from standsfor.training.finder.recipe import CORPORA, Recipe  # noqa: E402

RECORD = """<collection><document><id>1</id><passage><offset>0</offset>
<text>A grain moisture sensor (GMS) failed.</text>
<annotation id="s"><infon key="ABBR">ShortForm</infon><location offset="25" length="3"/><text>GMS</text></annotation>
<annotation id="l"><infon key="ABBR">LongForm</infon><location offset="2" length="21"/>
<text>grain moisture sensor</text></annotation>
<relation id="r"><node refid="l" role="LongForm"/><node refid="s" role="ShortForm"/></relation>
</passage></document></collection>"""


def test_made_up_examples_mark_their_forms():
    examples = list(Inventor(0, [("TFM", "tidal flow meter")]).examples(500))
    forms = {(e.text[a:b], e.text[c:d]) for e in examples for (a, b), (c, d) in e.pairs}
    assert ("TFM", "tidal flow meter") in forms
    assert all(short == short.strip() and long == long.strip() for short, long in forms)


def test_weights_are_repeatable_and_learn(tmp_path):
    for folder in ("definitions", "text"):
        (tmp_path / folder).mkdir()
    for corpus in CORPORA:
        (tmp_path / "definitions" / f"{corpus}.xml").write_text(RECORD)
    records = [{"id": word, "text": f"Use {word} tidal flow meter (TFM) here."} for word in ("one", "any", "each")]
    (tmp_path / "text" / "notes.jsonl").write_text("\n".join(map(json.dumps, records)))

    first, second = (Recipe(tmp_path, invented=600, steps=100).weights(without="ab3p") for _ in range(2))

    assert first == second
    (tmp_path / "weights.bin").write_bytes(first)
    found = Finder(tmp_path / "weights.bin").find("She runs the kiln firing schedule (KFS) with care (see below).")
    assert [(pair.short_form, pair.long_form) for pair in found] == [("KFS", "kiln firing schedule")]
