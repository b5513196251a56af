import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from standsfor import Extractor, InputError, definitions
from standsfor.cli.main import cli
from standsfor.evaluation.samples import Sample
from standsfor.finder import default_finder
from standsfor.training.tuned_finder.lessons import labelled

EXAMPLES = Path(__file__).parents[2] / "examples"
QUICK = ["--data", EXAMPLES, "--set", "training.anchors=1500", "--set", "training.steps=100"]
MINUTES = "Present: Omar Reyes (OR), Tessa Walsh (TW)."
MANUAL = "Each flat has a heat recovery unit (HRU), as the World Health Organization (WHO) advises."


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finder") / "model"
    bare = "import sys; sys.modules.update(torch=None, scipy=None); from standsfor.cli.main import cli; cli()"
    subprocess.run([sys.executable, "-c", bare, "train", EXAMPLES / "finder.toml", "-o", folder, *QUICK], check=True)
    return folder


def test_labels_mend_their_kind_and_leave_the_rest(model):
    extractor = pickle.loads(pickle.dumps(Extractor(model)))
    assert (len(definitions(MINUTES)), extractor(MINUTES).definitions) == (2, [])
    assert [pair.short_form for pair in extractor(MANUAL).definitions] == ["HRU", "WHO"]


def test_the_folder_says_what_it_holds(model):
    manifest = json.loads((model / "standsfor-model.json").read_text())
    assert (manifest["format_version"], manifest["architecture"]) == (1, "finder")
    assert "were wrong, and now 0 are" in (model / "README.md").read_text()


def test_in_workers(model, tmp_path):
    (tmp_path / "texts.jsonl").write_text(f"{json.dumps({'text': MINUTES})}\n" * 3)
    lines = run("extract", tmp_path / "texts.jsonl", "--model", model, "--workers", 2, "--format", "jsonl").stdout
    assert [json.loads(line)["definitions"] for line in lines.splitlines()] == [[]] * 3


def test_going_on_from_a_tuned_finder(model, tmp_path):
    sites = ["Northern Depot (WH4)", "Coastal Yard (XK2)", "Upper Quarry (LM7)", "Central Store (BZ1)"]
    for number, site in enumerate(sites):
        (tmp_path / f"{number}.txt").write_text(f"It is at the {site} now.")
        end = 13 + len(site)
        (tmp_path / f"{number}.ann").write_text(f"T1\tlong 13 {end - 6}\nT2\tshort {end - 4} {end - 1}\n")
    settings = ["--set", f"data.train=['{tmp_path}']", "--set", f"model.start='{model}'"]
    assert run("train", EXAMPLES / "finder.toml", "-o", tmp_path / "more", *QUICK, *settings).exit_code == 0
    found = Extractor(tmp_path / "more")(f"Goods go to the Western Plant (QF9) today.\n\n{MINUTES}").definitions
    assert [(pair.short_form, pair.long_form) for pair in found] == [("QF9", "Western Plant")]
    (tmp_path / "more" / "finder.bin").write_bytes(b"")
    with pytest.raises(InputError, match="damaged"):
        Extractor(tmp_path / "more")


def test_a_long_form_beyond_the_finder_is_named_and_is_no_negative():
    text = "Each flat. Has a heat recovery unit (HRU)."
    decisions, beyond = labelled(default_finder().kernel, Sample("", text, ((37, 40),), ((2, 33),)))
    assert (len(decisions.sizes), beyond) == (0, [text[2:33]])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--text", EXAMPLES], "for taggers"),
        (["--set", "model.start='nowhere'"], "no such model"),
        ([], "nothing to learn"),
    ],
)
def test_what_cannot_be_trained(tmp_path, options, cause):
    (tmp_path / "minutes.jsonl").write_text('{"text": "All is well.", "acronyms": [], "long-forms": []}')
    outcome = run("train", EXAMPLES / "finder.toml", "--data", tmp_path, "-o", tmp_path / "model", *options)
    assert (outcome.exit_code, (tmp_path / "model").exists()) == (2, False)
    assert cause in outcome.stderr
