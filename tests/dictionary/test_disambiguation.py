import json

import pytest

from standsfor import InputError
from standsfor.evaluation.disambiguation import evaluate
from standsfor.evaluation.guessing import hide

CANDIDATES = {"QX": ["quiet xylophone", "quick xerox"], "ZB": ["Zebra Board", "zebra board"]}
SAMPLES = [
    ("QX", "The QX is a xylophone for the night.", "quiet xylophone"),
    ("QX", "Make a xerox on the QX.", "quick xerox"),
    ("ZB", "Annual Report Of The ZB Meeting", "Zebra Board"),
    ("ZB", "they painted another ZB with stripes", "zebra board"),
]


@pytest.fixture
def gold(write):
    write("diction.json", json.dumps(CANDIDATES))
    samples = [{"ID": str(n), "acronym": a, "sentence": s, "label": label} for n, (a, s, label) in enumerate(SAMPLES)]
    return write("dev.json", json.dumps(samples))


def test_chooses_by_topic_and_by_spelling(gold):
    report = evaluate(gold)
    assert (report.samples, report.figures["accuracy"].value, report.errors) == (4, 1, [])


def test_a_train_set_beside_it_sets_the_weights(gold, write):
    # In this train set, the sense whose word is in the sentence is always the wrong one.
    listed = {f"Q{n}": [f"a{n} b{n}", f"c{n} d{n}"] for n in range(150)}
    write("diction.json", json.dumps(CANDIDATES | listed))
    train = [{"ID": a, "acronym": a, "sentence": f"The {a} is a{a[1:]}.", "label": listed[a][1]} for a in listed]
    write("train.json", json.dumps(train))
    assert {error.short_form for error in evaluate(gold).errors} == {"QX"}


def test_scores_predictions(gold, write):
    labels = ["quiet xylophone", "quiet xylophone", "zebra board", "zebra board"]
    predictions = write("ours.json", json.dumps([{"ID": n, "label": label} for n, label in enumerate(labels)]))
    figures = {name: figure.value for name, figure in evaluate(gold, predictions=predictions).figures.items()}
    # A label that is never predicted has precision 1.
    assert figures == {"accuracy": 0.5, "precision": 0.75, "recall": 0.5, "f1": 0.6, "sense_accuracy": 0.75}
    with pytest.raises(InputError, match="no prediction for 4"):
        evaluate(gold, predictions=write("none.json", "[]"))


def test_the_2021_layout(gold, write):
    sample = {"id": "a", "acronym": 1, "tokens": ["The", "QX", "is", "a", "xerox"], "expansion": "quick xerox"}
    assert evaluate(write("dev.json", json.dumps([sample]))).figures["accuracy"].value == 1


def test_missing_candidates_are_named(gold):
    gold.with_name("diction.json").unlink()
    with pytest.raises(InputError, match="diction.json"):
        evaluate(gold)


def test_hiding_a_definition_removes_every_spelling_of_it():
    text = "Graph-Neural Networks work. A graph neural network (GNN) is deep."
    assert hide(text, "GNN", "graph neural network") == "GNN work. A GNN is deep."
    assert hide(text, "GNN", "graph neural network", everywhere=False) == "Graph-Neural Networks work. A GNN is deep."
    assert hide(text, "CNN", "graph neural network") is None
