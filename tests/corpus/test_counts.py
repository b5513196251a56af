import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standsfor import Document, mine
from standsfor.corpus import CorpusCounts, counts

TEXTS = [
    "Latent herpes simplex virus (HSV) persists.",
    "Both herpes\nsimplex  virus (HSV-1) and herpes simplex virus (HSV-2) spread.",
    "The herpes simplex virus (HSV) is common.",
    "The herpes simplex virus (HSV) is common.",
    "It ends with herpes simplex",
    "virus (HSV) starts this one.",
]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.mark.parametrize(
    ("long_form", "expected"),
    [("herpes simplex virus", 4), ("Latent herpes simplex virus", 1), ("virus", 5), ("Herpes simplex virus", 0)],
)
def test_the_corpus_and_its_dictionary_give_the_same_count(write, run, tmp_path, long_form, expected):
    path = write("a.jsonl", TEXTS)
    mine(path, tmp_path / "d")
    assert run("count", long_form, "HSV", path).stdout == f"{expected}\n"
    assert run("count", long_form, "HSV", "--dictionary", tmp_path / "d").stdout == f"{expected}\n"


def test_the_index_is_kept_until_the_corpus_changes_or_it_is_damaged(write, monkeypatch):
    built, build = [], CorpusCounts._build
    monkeypatch.setattr(CorpusCounts, "_build", lambda *arguments: built.append(1) or build(*arguments))
    path = write("a.jsonl", TEXTS)
    assert [CorpusCounts([path]).freq("virus", "HSV") for _ in range(2)] == [5, 5]
    assert len(built) == 1
    write("a.jsonl", TEXTS[:1])
    (CorpusCounts([path]).folder / "0").write_bytes(b"cut")
    assert CorpusCounts([path]).freq("virus", "HSV") == 1
    assert len(built) == 3


def test_bad_records_are_reported_every_time(write, run):
    path = write("a.jsonl", TEXTS)
    path.write_text(path.read_text() + "{\n")
    for _ in range(2):
        result = run("count", "virus", "HSV", path)
        assert (result.stdout, result.exit_code) == ("5\n", 2)


def test_standard_input_is_never_mistaken_for_an_earlier_one(run):
    assert [run("count", "virus", "HSV", "-", input=text).stdout for text in TEXTS[:2]] == ["1\n", "2\n"]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(["a", "é", "ba", "(B", "(Bé"])).map(" ".join), unique=True))
def test_shards_add_up_to_a_plain_count(tmp_path_factory, texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "SHARD_BYTES", 20)
        index = CorpusCounts([Document("", text) for text in texts], tmp_path_factory.mktemp("index"))
    for long_form in ("a", "é", "é ba"):
        assert index.freq(long_form, "B") == sum(text.count(f"{long_form} (B") for text in texts)
