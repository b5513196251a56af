import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from standsfor import Dictionary, Document, InputError, mine
from standsfor.corpus import addition, building, draft, evidence
from standsfor.corpus.mining import Settings, run_mining
from standsfor.corpus.records import Use
from standsfor.corpus.senses import Filters, uses_by_sense
from standsfor.corpus.workspace import workspace_for


def senses(dictionary, short_form):
    return [(sense.long_form, sense.documents) for sense in dictionary.lookup(short_form)]


def test_variants_merge_and_senses_stay_apart(write, tmp_path):
    texts = [
        "A support vector machine (SVM) learns. Again, the support vector machine (SVM).",
        "One support vector machine (SVM) fails.",
        "Support-Vector Machines (SVMs) are old.",
        "A state variable model (SVM) is not.",
    ]
    dictionary = mine(write("a.jsonl", texts), tmp_path / "d.sqlite")
    assert senses(dictionary, "SVM") == [("support vector machine", 3), ("state variable model", 1)]
    first = dictionary.lookup("svm")[0]
    assert first.variants == (("SVM", "support vector machine", 2), ("SVMs", "Support-Vector Machines", 1))
    assert sorted(first.examples) == ["d0", "d1", "d2"]


def test_a_repeated_document_counts_once(write, tmp_path):
    path = write("a.jsonl", ["The heart rate (HR) rose.", "The  heart\nrate (HR) rose. ", "A heart rate (HR) fell."])
    for _ in range(2):
        dictionary = mine([path, path], tmp_path / "d.sqlite")
        assert senses(dictionary, "HR") == [("heart rate", 2)]
        assert dictionary.freq("heart rate", "HR") == 2


def test_counts_correct_the_left_edge_while_mining():
    rows = [("HSV", "of ", "herpes simplex virus", digest) for digest in range(4)]
    rows += [("HSV", "", "Human herpes simplex virus", 4), ("HSV", "a herpes ", "simplex virus", 5)]
    (uses,) = uses_by_sense([Use(*row) for row in rows], Filters())
    assert [use.long_form for use in uses] == ["herpes simplex virus"] * 6


def test_filters_hide_senses_and_last_until_changed(write, tmp_path):
    path, output = (
        write("a.jsonl", ["The heart rate (HR) and hemoglobin (Hb).", "Its hemoglobin (Hb)."]),
        tmp_path / "d",
    )
    assert [sense.short_form for sense in mine(path, output, two_capitals=True)] == ["HR"]
    assert [sense.short_form for sense in mine(path, output, two_capitals=False, min_count=2)] == ["Hb"]
    more = [Document("x", "A heart rate (HR) and a blood pressure (BP).")]
    assert [sense.short_form for sense in mine(more, output)] == ["Hb", "HR"]


def test_adding_and_merging_equal_mining_at_once(write, texts, content, run, tmp_path):
    one, other = write("a.jsonl", texts[:120]), write("b.jsonl", texts[80:], 80)
    mine([one, other], tmp_path / "both")
    mine(one, tmp_path / "a")
    mine(other, tmp_path / "b")
    assert run("dictionary", "merge", tmp_path / "b", tmp_path / "a", "--output", tmp_path / "merged").exit_code == 0
    mine(other, tmp_path / "a")
    assert content(tmp_path / "merged") == content(tmp_path / "a") == content(tmp_path / "both")
    assert senses(Dictionary(tmp_path / "a"), "HR") == [("hazard ratio", 40), ("heart rate", 40)]


@pytest.fixture
def large(monkeypatch):
    """Any dictionary counts as large, and any addition as small."""
    monkeypatch.setattr(draft, "_LARGE", 1)
    monkeypatch.setattr(draft, "_GROWTH", 100)
    monkeypatch.setattr(draft, "_TASK_BYTES", 3000)
    monkeypatch.setattr(addition, "_QUICKLY_COPIED", 0)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("settings", [{}, {"min_count": 2, "min_confidence": 0.9}])
def test_growing_a_large_dictionary_equals_mining_at_once(large, run, tmp_path, seed, settings):
    dice = random.Random(seed)
    pieces = [
        "the heart rate (HR)", "hazard ratios (HRs)", "a heart rate (HRV too)", "heat recovery units (HRUs)", "the HR",
        "herpes simplex virus (HSV)", "human herpes simplex virus (HSV)", "herpes simplex virus (HSV-1)", "some HSV",
        "the United States (U.S.)", "the United States (U.S. only)", "potassium (K)", "potassium (KCl)", "an HRU",
    ]  # fmt: skip
    texts = [Document(f"d{n}", f"In {n} we saw {' and '.join(dice.sample(pieces, 2))}.") for n in range(45)]
    whole = mine(texts, tmp_path / "whole", **settings)
    mine(texts[:35], tmp_path / "grown", **settings)
    for start in range(35, 45):
        grown = mine(texts[start - 1 : start + 1], tmp_path / "grown")
    for name in ("jsonl", "rows"):
        exports = [run("dictionary", "export", tmp_path / each, "--format", name).stdout for each in ("whole", "grown")]
        assert exports[0] == exports[1] != ""
    assert [sense.undefined for sense in grown] == [sense.undefined for sense in whole]
    assert grown._entries.about["senses"] == len(list(whole))


def test_an_addition_rebuilds_only_its_short_forms_unless_a_filter_changes(large, corpus, tmp_path, monkeypatch):
    mine(corpus, tmp_path / "d")
    built, original = set(), building.uses_by_sense
    monkeypatch.setattr(building, "uses_by_sense", lambda *all: built.add(all[0][0].short_form) or original(*all))
    assert senses(mine(texts="A low blood pressure (BP).", output=tmp_path / "d"), "BP") == [("blood pressure", 41)]
    assert built == {"BP"}
    strict = mine(texts="No acronym.", output=tmp_path / "d", min_count=41)
    assert [sense.short_form for sense in strict] == ["BP"]


@pytest.mark.parametrize("value", ["x'0102'", "substr(records, 1, 40)", "'text'"])
@pytest.mark.parametrize("is_large", [False, True])
def test_damaged_evidence_is_one_line_and_changes_nothing(corpus, run, write, tmp_path, request, value, is_large):
    if is_large:
        request.getfixturevalue("large")
    mine(corpus, output := tmp_path / "d")
    with closing(sqlite3.connect(output)) as database, database:
        database.execute(f"UPDATE evidence SET records = {value}")
    before = output.read_bytes()
    for call in (
        ["mine", write("more.jsonl", ["A heart rate (HR)."]), "--output", output, "--workers", 2],
        ["dictionary", "merge", output, "--output", output],
        ["dictionary", "export", output, "--format", "rows"],
    ):
        result = run(*call)
        assert (result.exit_code, len(result.stderr.splitlines()), "damaged" in result.stderr) == (2, 1, True), call
    assert output.read_bytes() == before


def test_a_slim_dictionary_has_the_senses_and_cannot_grow(corpus, tmp_path):
    assert senses(mine(corpus, tmp_path / "d", slim=True), "BP") == [("blood pressure", 40)]
    assert b"reports" not in (tmp_path / "d").read_bytes()
    with pytest.raises(InputError, match="slim"):
        mine(corpus, tmp_path / "d")


def test_bad_inputs_are_counted_and_the_rest_is_mined(write, run, tmp_path):
    path = write("a.jsonl", ["The heart rate (HR) rose.", "A lone \ud800 in blood pressure (BP)."])
    path.write_text(path.read_text() + "{broken\n")
    result = run("mine", path, tmp_path / "missing.txt", "--output", tmp_path / "d")
    assert result.exit_code == 2
    assert all(part in result.stderr for part in ("a.jsonl, line 3", "missing.txt", "2 bad inputs", "2 senses"))
    with pytest.raises(InputError, match="line 3"):
        mine(path, tmp_path / "other")


def test_a_number_too_large_to_store_is_refused(corpus, tmp_path):
    with pytest.raises(InputError, match="min_count is too large"):
        mine(corpus, tmp_path / "d", min_count=10**30)


def test_no_text_writes_no_dictionary(run, tmp_path):
    assert run("mine", tmp_path, "--output", tmp_path / "d").exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_standard_input_and_folders(run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.md").write_text("The *heart rate* (HR) rose.")
    (tmp_path / "in" / "b.tex").write_text(r"\newacronym{bp}{BP}{blood pressure} The \gls{bp} fell.")
    result = run("mine", tmp_path / "in", "-", "--output", tmp_path / "d", input="A body mass index (BMI).")
    assert result.exit_code == 0
    assert [sense.short_form for sense in Dictionary(tmp_path / "d")] == ["BMI", "BP", "HR"]


@pytest.fixture
def interrupted(corpus, tmp_path, monkeypatch):
    """The output of a run that was stopped after five shards."""
    original, calls = evidence.ShardMiner.__call__, []

    def stop_at_the_sixth(miner, shard):
        calls.append(shard)
        if len(calls) == 6:
            raise KeyboardInterrupt
        return original(miner, shard)

    monkeypatch.setattr(evidence.ShardMiner, "__call__", stop_at_the_sixth)
    with pytest.raises(KeyboardInterrupt):
        mine(corpus, tmp_path / "d")
    assert not (tmp_path / "d").exists()
    return tmp_path / "d"


def test_an_interrupted_run_resumes(interrupted, corpus, content, tmp_path):
    assert run_mining([corpus], interrupted, Settings()) == (200, 200, 5)
    mine(corpus, tmp_path / "fresh")
    assert content(interrupted) == content(tmp_path / "fresh")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus.jsonl", "d", "fresh"]


def test_a_shard_that_was_saved_in_part_is_mined_again(interrupted, corpus, tmp_path):
    saved = next(tmp_path.glob(".d.mining/*.shard"))
    saved.write_bytes(saved.read_bytes()[:-9])
    assert run_mining([corpus], interrupted, Settings()) == (200, 200, 4)


def test_a_resumed_run_notices_changed_input(interrupted, corpus):
    corpus.write_text(corpus.read_text().replace("heart rate", "hour range", 1))
    assert run_mining([corpus], interrupted, Settings()).resumed_shards == 4
    assert senses(Dictionary(interrupted), "HR") == [("hazard ratio", 40), ("heart rate", 39), ("hour range", 1)]


def test_a_resumed_run_notices_changed_settings(interrupted, corpus):
    assert run_mining([corpus], interrupted, Settings(), reading={"id_field": "text"}).resumed_shards == 0


def test_two_runs_cannot_write_one_dictionary(corpus, tmp_path):
    with workspace_for(tmp_path / "d"), pytest.raises(InputError, match="another run"):
        mine(corpus, tmp_path / "d")


def test_a_refused_run_leaves_the_lock_held_and_a_dead_runs_is_cleared(corpus, tmp_path):
    with workspace_for(tmp_path / "d") as workspace:
        for _ in range(2):
            with pytest.raises(InputError, match="another run"):
                mine(corpus, tmp_path / "d")
        (lock,) = workspace.folder.iterdir()
    workspace.folder.mkdir()
    lock.touch()
    mine(corpus, tmp_path / "d")
    assert not workspace.folder.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_leaves_the_earlier_dictionary_whole(write, texts, tmp_path):
    import resource

    mine(write("a.jsonl", texts[:5]), tmp_path / "d")
    before = (tmp_path / "d").read_bytes()
    command = [sys.executable, "-m", "standsfor", "mine", write("b.jsonl", texts), "--output", tmp_path / "d"]
    result = subprocess.run(
        command,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (45_000, 45_000)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "unchanged" in result.stderr
    assert (tmp_path / "d").read_bytes() == before


def test_a_document_in_memory_is_mined_as_its_file_is(tmp_path):
    text = "Abbreviations\n\nHRU  heat recovery unit\nPTO  paid time off\nBMI  body mass index\n"
    (tmp_path / "list.txt").write_text(text)
    for name, source in (("file", tmp_path / "list.txt"), ("memory", Document("list", text))):
        assert [sense.short_form for sense in mine(source, tmp_path / name)] == ["BMI", "HRU", "PTO"]
