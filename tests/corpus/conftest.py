import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from standsfor.cli.main import cli
from standsfor.corpus import inputs

PAIRS = ["heart rate (HR)", "hazard ratio (HR)", "blood pressure (BP)", "body mass index (BMI)", "random forests (RFs)"]


@pytest.fixture
def run():
    return lambda *arguments, **options: CliRunner().invoke(cli, list(map(str, arguments)), **options)


@pytest.fixture
def write(tmp_path):
    """Writes texts as a JSONL file."""

    def write(name, texts, first_id=0):
        records = (json.dumps({"id": f"d{number}", "text": text}) for number, text in enumerate(texts, first_id))
        (tmp_path / name).write_text("\n".join(records) + "\n", "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def texts():
    return [f"Study {number} reports the {PAIRS[number % 5]} of group{number % 7}." for number in range(200)]


@pytest.fixture
def corpus(write, texts, monkeypatch):
    """One file, which is cut into about ten shards."""
    monkeypatch.setattr(inputs, "SHARD_BYTES", 2000)
    return write("corpus.jsonl", texts)


@pytest.fixture
def content():
    def content(path):
        with closing(sqlite3.connect(path)) as database:
            return sorted(database.iterdump())

    return content
