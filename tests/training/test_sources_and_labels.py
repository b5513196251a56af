"""The path from a manifest to loaded labels, on a small source of our own, and the committed labels."""

import zipfile
from pathlib import Path

import pytest

from standsfor.errors import InputError
from standsfor.training.labels import DATASETS, Loaded, load_labels
from standsfor.training.labels.__main__ import main as label
from standsfor.training.labels.passages import LONGEST, stretches
from standsfor.training.labels.spans import written_spans
from standsfor.training.labels.store import read_records
from standsfor.training.sources import cached, load_manifest
from standsfor.training.sources.__main__ import main as cache

HEADER = "name\tsplit\tfield\tlanguage\trepository\tcommit\tpaths\treader\tlicence\n"
NOTE = (
    "Each ward has its own heat recovery unit (HRU), as the WHO advises.\n\n"
    "Scans show the left and the right ventricle (LV and RV) of every patient in the hospital."
)
ANSWER = "1 | HRU = heat recovery unit ; LV = left ... ventricle ; RV = right ventricle | undefined: WHO"


def source(root: Path, files: dict[str, str], reader: str = "auto", *options: str) -> list[str]:
    """Write and cache a source named notes, and return its texts."""
    (root / "our" / "notes").mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (root / "our" / "notes" / name).write_text(text, encoding="utf-8")
    (root / "sources.tsv").write_text(f"{HEADER}notes\tdev\tmedicine\ten\tour/notes\tabc\t*\t{reader}\tCC0\n")
    cache([str(root), "--manifest", str(root / "sources.tsv"), *options])
    return [text.document.text for text in cached("notes", root)]


def answer(root: Path, line: str) -> None:
    source(root, {"a.txt": NOTE})
    files = ["--manifest", str(root / "sources.tsv"), str(root), str(root / "dev.jsonl"), str(root / "batch.json")]
    label(["draw", *files, "notes=5"])
    (root / "answers.txt").write_text(line, encoding="utf-8")
    label(["add", *files, str(root / "answers.txt")])


def reloaded(root: Path, text: str) -> Loaded:
    (root / "our" / "notes" / "a.txt").write_text(text, encoding="utf-8")
    return load_labels(root / "dev.jsonl", root, reread=True, manifest=root / "sources.tsv")


def test_a_larger_cache_extends_a_smaller_one(tmp_path: Path) -> None:
    files = {f"{number}.txt": f"Note {number}. " * 20 for number in range(10)}
    few, every = source(tmp_path, files, "auto", "--megabytes", "0.0004"), source(tmp_path, files)
    assert (len(few), len(every)) == (3, 10)
    assert every[:3] == few


@pytest.mark.parametrize(
    ("reader", "content", "words"),
    [
        ("wiki", '<doc id="1" url="u" title="WHO">\nWHO\n\nAn agency.\n</doc>\n', "WHO An agency."),
        ("factbook", '{"Economy": {"text": "a <b>free</b> market"}}', "Economy a free market"),
        ("xml", "<doc><metadata>id</metadata><para>A <term>heat</term> pump</para></doc>", "A heat pump"),
        ("commented", "# text = Un mot.\n1\tUn\n2\tmot\n", "Un mot."),
    ],
)
def test_containers_give_their_prose(tmp_path: Path, reader: str, content: str, words: str) -> None:
    assert [text.split() for text in source(tmp_path, {"file": content}, reader)] == [words.split()]


def test_rows_in_a_zip(tmp_path: Path) -> None:
    (tmp_path / "our" / "notes").mkdir(parents=True)
    with zipfile.ZipFile(tmp_path / "our" / "notes" / "rows.zip", "w") as archive:
        archive.writestr("rows.jsonlines", '{"content": "One."}\n{"content": "Two."}\n')
    assert source(tmp_path, {}, "zip:content") == ["One.", "Two."]


def test_only_articles_free_for_commercial_use_are_read(tmp_path: Path) -> None:
    article = (
        "<article><front><permissions><license>creativecommons.org/licenses/{0}/4.0</license></permissions></front>"
        "<body><p>Under {0} terms.</p></body></article>"
    )
    (text,) = source(tmp_path, {f"{terms}.nxml": article.format(terms) for terms in ("by", "by-nc")}, "cc-by")
    assert "Under by terms." in text


def test_a_repository_belongs_to_one_split(tmp_path: Path) -> None:
    rows = (f"{split}\t{split}\tlaw\ten\tour/notes\tabc\t*\tauto\tCC0\n" for split in ("train", "test"))
    (tmp_path / "sources.tsv").write_text(HEADER + "".join(rows))
    with pytest.raises(InputError, match="two splits"):
        load_manifest(tmp_path / "sources.tsv")


@pytest.mark.parametrize("unit", ["A short paragraph.\n\n", "One sentence. ", "没有空格的句子。", "word "])
def test_passages_cover_a_document(unit: str) -> None:
    text = unit * 2000
    passages = [text[start:end] for start, end in stretches(text)]
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert max(map(len, passages)) <= LONGEST


@pytest.mark.parametrize("text", [NOTE, "A heading that the reader now keeps\n\n" + NOTE.replace(" unit", "\nunit")])
def test_labels_are_found_again(tmp_path: Path, text: str) -> None:
    answer(tmp_path, ANSWER)
    assert "hospital" not in (tmp_path / "dev.jsonl").read_text()
    loaded = reloaded(tmp_path, text)
    (labelled,) = loaded.passages
    passage = labelled.passage.text
    assert passage.split() == NOTE.split()
    assert {
        passage[slice(*pair.short_span)]: [passage[slice(*span)].split() for span in pair.long_forms[0].spans]
        for pair in labelled.pairs
    } == {"HRU": [["heat", "recovery", "unit"]], "LV": [["left"], ["ventricle"]], "RV": [["right", "ventricle"]]}
    assert (labelled.undefined, loaded.unplaced) == (("WHO",), [])


@pytest.mark.parametrize(
    ("text", "lost"), [(NOTE.replace("recovery", "storage"), "HRU"), ("Another text.", "a passage with 3 pairs")]
)
def test_loading_says_what_it_could_not_place(tmp_path: Path, text: str, lost: str) -> None:
    answer(tmp_path, ANSWER)
    with pytest.warns(UserWarning, match="1 passages or labels could not be placed"):
        assert reloaded(tmp_path, text).unplaced == [f"notes a.txt : {lost}"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("1 | HRU = heat storage unit", "not in the passage"),
        ("1 | LV = ventricle ... left", "not in that order"),
        ("1 | HRU = heat recovery unit | HRU", "both defined and undefined"),
        ("1 | HRU", "not SHORT = LONG"),
        ("2", "no such passage"),
    ],
)
def test_answers_are_checked_against_the_text(tmp_path: Path, line: str, fault: str) -> None:
    with pytest.raises(SystemExit, match=fault):
        answer(tmp_path, line)
    assert not read_records(tmp_path / "dev.jsonl")


@pytest.mark.parametrize("split", [split for split in ("dev", "test") if (DATASETS / f"{split}.jsonl").exists()])
def test_committed_labels_come_from_the_pinned_sources_of_their_split(split: str) -> None:
    pinned = {(source.name, source.commit) for source in load_manifest().values() if source.split == split}
    assert {(record["source"], record["commit"]) for record in read_records(DATASETS / f"{split}.jsonl")} <= pinned


def test_a_written_sentence_keeps_its_spans_when_its_punctuation_is_set_apart():
    samples = list(written_spans("# A comment.\n\nTrong {mạng xã hội} (<MXH>), tin lan nhanh.\n"))
    assert [text.split()[-4:] for text, *_ in samples] == [
        ["(MXH),", "tin", "lan", "nhanh."],
        ["tin", "lan", "nhanh", "."],
    ]
    for text, [short], [long] in samples:
        assert (text[slice(*short)], text[slice(*long)]) == ("MXH", "mạng xã hội")
