from zlib import crc32

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from standsfor.finder import default_finder
from standsfor.result import Definition
from standsfor.tagging.compact.evidence import Evidence
from standsfor.tagging.compact.features import TRAITS, column, describe
from standsfor.tagging.compact.lexicon import INPUTS, Lexicon, input_keys, phrase_keys, summary
from standsfor.tagging.compact.tokens import tokenize
from standsfor.training.compact.encoding import encode, runs_of

TEXT = "the World Health Organization (WHO) and WHO"
WHO = Definition("WHO", "World Health Organization", (31, 34), (4, 29), 0.95, "brackets")


def traits(text, candidates=()):
    return describe(text, tokenize(text), Evidence(text, candidates))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("l'IL-2 (CO2)", ["l", "'", "IL", "-", "2", "(", "CO2", ")"]),
        ("中国GDP增长", ["中", "国", "GDP", "增", "长"]),
        ("\u202aSVC\u202cها", ["SVC", "ها"]),
        ("Vie\u0323\u0302t Nam", ["Vie\u0323\u0302t", "Nam"]),
    ],
)
def test_tokens(text, words):
    assert [text[start:end] for start, end in tokenize(text)] == words


def test_wrapping_a_text_changes_no_trait():
    assert np.array_equal(traits(TEXT), traits(TEXT.replace("Health ", "Health\r\n    ")))


def test_the_finder_s_evidence_lies_on_its_tokens():
    described = traits(TEXT, [WHO])
    assert np.flatnonzero(column(described, "long")).tolist() == [1, 2, 3]
    assert np.flatnonzero(column(described, "letters") & 2).tolist() == [1, 2, 3]
    assert np.flatnonzero(column(described, "short")).tolist() == [5]
    assert np.flatnonzero(column(described, "defined")).tolist() == [5, 8]


@given(st.text(st.one_of(st.sampled_from('AB ab()-.=/"\n'), st.characters()), max_size=60))
def test_any_text_can_be_described(text):
    if len(tokenize(text)):
        assert traits(text, default_finder().candidates(text)).shape == (len(tokenize(text)), len(TRAITS))


def test_inputs_mean_what_they_meant_to_saved_models():
    """If this fails, every saved compact model would be fed other inputs than it was trained on."""
    described = traits(TEXT + " = Organisation mondiale; R-CNN  (see 3)\n\nسازمان", [WHO])
    counts = np.arange(len(described) * 40).reshape(-1, 8, 5) ** 2 % 23
    keys = np.concatenate([input_keys(described, summary(counts)), phrase_keys(described)], axis=1)
    assert crc32(keys.astype("<u4").tobytes()) == 855981127


def labelled(source):
    return runs_of(TEXT, [WHO.short_span], [WHO.long_span], [], source)


def test_a_text_s_own_labels_are_hidden_from_it():
    seen = INPUTS.index("seen-word")
    lexicon, rows = encode([run for _ in range(4) for run in labelled(0)], 1000)
    assert not rows[0][:, seen].any()
    lexicon, rows = encode([run for source in range(4) for run in labelled(source)], 1000)
    assert rows[0][1:4, seen].all()
    assert np.array_equal(lexicon.rows(traits(TEXT))[1:4], rows[0][1:4])


def test_a_lexicon_survives_its_file(tmp_path):
    lexicon, _ = encode([run for source in range(4) for run in labelled(source)], 1000)
    lexicon.save(tmp_path / "lexicon.npz")
    loaded = Lexicon.load(tmp_path / "lexicon.npz")
    assert all(np.array_equal(getattr(loaded, name), value) for name, value in vars(lexicon).items())


def test_a_long_text_is_cut_between_spans():
    text = "a " * 140 + "long " * 20 + "a " * 140
    runs = list(runs_of(text, [], [(280, 379)], [], 0))
    assert [np.count_nonzero(run.labels) for run in runs] == [20, 0]
    assert sum(len(run.labels) for run in runs) == 300
