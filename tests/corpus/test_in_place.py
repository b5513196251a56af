"""A large dictionary grows in place, but never under a reader, and never by halves."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from standsfor import Dictionary, InputError, mine
from standsfor.corpus import addition, draft

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the file is always copied")

MORE = "A low blood pressure (BP), and a heat pump (HP)."
KILLED_BEFORE_COMMIT = f"""
import os, sys
from standsfor import mine
from standsfor.corpus import addition, draft
draft._LARGE, addition._QUICKLY_COPIED, join = 1, 0, addition.Addition._join

def killed(self, database, workspace):
    database.execute("PRAGMA cache_size = 1")
    database.execute("UPDATE evidence SET records = zeroblob(100000)")  # so many pages that they reach the file
    database.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
    join(self, database, workspace)

addition.Addition._join = killed
mine(texts={MORE!r}, output=sys.argv[1])
"""


@pytest.fixture
def output(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(draft, "_LARGE", 1)
    monkeypatch.setattr(addition, "_QUICKLY_COPIED", 0)
    mine(corpus, tmp_path / "d")._entries.close()
    return tmp_path / "d"


def counts(dictionary):
    return [(sense.documents, dictionary.freq(sense.long_form, "BP")) for sense in dictionary.lookup("BP")]


def test_a_copy_gives_the_same_as_a_change_in_place(output, content):
    file, twin = output.stat().st_ino, output.with_name("twin")
    twin.write_bytes(output.read_bytes())
    os.link(twin, backup := output.with_name("backup"))
    assert counts(mine(texts=MORE, output=output)) == counts(mine(texts=MORE, output=twin)) == [(41, 41)]
    assert content(output) == content(twin)
    assert counts(Dictionary(backup)) == [(40, 40)]
    assert counts(mine(texts=f"{MORE} Again.", output=output)) == [(42, 42)]  # the first result is garbage by now
    assert output.stat().st_ino == file
    assert not list(output.parent.glob("*journal"))


def test_a_reader_in_another_process_keeps_what_it_opened(output):
    reader = (
        "import sys, standsfor; d = standsfor.Dictionary(sys.argv[1]); open(sys.argv[1]).close(); input('open\\n'); "
        "print(d.lookup('BP')[0].documents, 'HP' in d)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", reader, output], **pipes) as process:
        assert process.stdout.readline() == "open\n"
        assert counts(mine(texts=MORE, output=output)) == [(41, 41)]
        assert process.communicate("\n")[0] == "40 False\n"


def test_another_program_in_mid_query_is_not_disturbed(output):
    with closing(sqlite3.connect(output)) as other:
        other.executescript("BEGIN; SELECT * FROM senses")
        assert "HP" in mine(texts=MORE, output=output)
        assert other.execute("SELECT * FROM senses WHERE short_key = 'hp'").fetchall() == []


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_kill_leaves_the_earlier_dictionary(output, is_deleted):
    before = output.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLED_BEFORE_COMMIT, output]).returncode == 9
    assert output.read_bytes() != before
    if is_deleted:
        output.unlink()
    else:
        assert counts(Dictionary(output)) == [(40, 40)]
        assert output.read_bytes() == before
    assert counts(mine(texts=MORE, output=output)) == [(1, 1) if is_deleted else (41, 41)]
    assert not list(output.parent.glob("*journal"))


def test_a_large_dictionary_can_be_made_slim(output):
    assert counts(mine(texts=MORE, output=output, slim=True)) == [(41, 41)]
    assert b"reports" not in output.read_bytes()


@pytest.mark.parametrize("fault", ["full disk", "Ctrl-C"])
def test_a_failure_leaves_the_earlier_dictionary(output, monkeypatch, fault):
    before, join = output.read_bytes(), addition.Addition._join

    def failing(self, database, workspace):
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE evidence SET records = zeroblob(100000)")
        assert output.read_bytes() != before
        if fault == "Ctrl-C":
            raise KeyboardInterrupt
        database.execute("PRAGMA max_page_count = 1")
        database.execute("UPDATE evidence SET records = zeroblob(200000)")

    monkeypatch.setattr(addition.Addition, "_join", failing)
    with pytest.raises((KeyboardInterrupt, InputError), match="^$|is full.*it is unchanged"):
        mine(texts=MORE, output=output)
    assert output.read_bytes() == before
    assert not list(output.parent.glob("*journal"))
    monkeypatch.setattr(addition.Addition, "_join", join)
    assert counts(mine(texts=MORE, output=output)) == [(41, 41)]


def test_a_dictionary_that_was_replaced_meanwhile_is_left_alone(output):
    mine(texts="A boiling point (BP).", output=(other := output.with_name("other")))
    replacement = other.read_bytes()

    def texts():
        other.replace(output)
        yield MORE

    with pytest.raises(InputError, match="replaced during this run"):
        mine(texts=texts(), output=output)
    assert output.read_bytes() == replacement
    assert counts(mine(texts=MORE, output=output)) == [(1, 1), (1, 1)]
