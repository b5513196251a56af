import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from standsfor.cli.main import cli

GOLD = [
    {"ID": "1", "text": "A heat recovery unit (HRU) and a PDF.", "acronyms": [[22, 25]], "long-forms": [[2, 20]]},
    {"ID": "2", "text": "Pumps, fans etc. hum.", "acronyms": [[12, 16]], "long-forms": []},
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("gold.json", GOLD)


def save(name, value):
    Path(name).write_text(json.dumps(value))


def run(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def scores(*arguments):
    return json.loads(run("evaluate", *arguments, "--format", "json").stdout)["scores"]


def test_the_table_has_settings_intervals_and_on_request_errors():
    lines = run("evaluate", "gold.json", "--errors").stdout.splitlines()
    assert [line.split("\t")[:4] for line in lines[:2]] == [
        ["1", "false", "short", "PDF"],
        ["2", "missed", "short", "etc."],
    ]
    assert lines[2] == "gold.json: 2 samples, default settings"
    assert lines[4].split() == ["span", "F1", "0.750", "0.750", "0.750", "0.000", "to", "0.857"]


@pytest.mark.parametrize("name", ["sdu", "jsonl", "brat"])
def test_the_product_s_output_scores_as_the_product_does(name):
    run("gold.json", "-f", name, "-o", "predicted")
    assert scores("gold.json", "--predictions", "predicted") == scores("gold.json")


@pytest.mark.parametrize("name", ["bioc", "jsonl"])
def test_bioc_is_scored_on_pairs(name):
    run("gold.json", "-o", "gold.xml")
    run("gold.xml", "-f", name, "-o", "predicted")
    assert {name: score["f1"] for name, score in scores("gold.xml", "--predictions", "predicted").items()} == {
        "pair": 1
    }


def test_sciai_predictions():
    save("bio.json", [{"id": "a", "tokens": ["iron", "pump", "IP"], "labels": ["B-long", "I-long", "B-short"]}])
    save("predicted.json", [{"id": "a", "predictions": ["O", "B-long", "B-short"]}])
    assert scores("bio.json", "--predictions", "predicted.json")["span"]["f1"] == 0.5


def test_missing_predictions_count_as_empty_with_a_warning():
    save("predicted.json", GOLD[:1])
    assert "no prediction for 1 of 2" in run("evaluate", "gold.json", "--predictions", "predicted.json").stderr
    assert scores("gold.json", "--predictions", "predicted.json")["short span"]["recall"] == 0.5


def test_disambiguation_sets():
    save("diction.json", {"IP": ["iron pump", "internet protocol"]})
    save("dev.json", [{"ID": id, "sentence": "an IP", "acronym": "IP", "label": "iron pump"} for id in "12"])
    save("predicted.json", [{"ID": "1", "label": "iron pump"}, {"ID": "2", "label": "internet protocol"}])
    lines = run("evaluate", "dev.json", "--predictions", "predicted.json", "--errors").stdout.splitlines()
    assert lines[0] == "2\tIP\tiron pump\tinternet protocol"
    assert lines[-1].split()[:2] == ["accuracy", "0.500"]


def test_bad_spans_stop_it_unless_skipped():
    save("bad.json", [{**GOLD[0], "acronyms": [[22, 999]]}])
    assert run("evaluate", "bad.json").exit_code == 2
    result = run("evaluate", "bad.json", "--skip-bad")
    assert (result.exit_code, "bad labels skipped: 1" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["none.json"], "No such file"),
        (["empty.json"], "no samples"),
        (["gold.json", "--predictions", "other.json"], "none of its ids"),
        (["gold.json", "--predictions", "odd.json"], 'expected "acronyms"'),
        (["gold.json", "--predictions", "gold.json", "--model", "compact"], "do not apply"),
        (["gold.json", "--output", "gold.json"], "overwrite an input"),
    ],
)
def test_bad_calls(arguments, cause):
    save("empty.json", [])
    save("other.json", [{**GOLD[0], "ID": "9"}])
    save("odd.json", [{"ID": "1", "definitions": 3}])
    result = run("evaluate", *arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
