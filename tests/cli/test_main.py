import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from standsfor.cli.main import COMMANDS, cli

STANDSFOR = [sys.executable, "-m", "standsfor"]
ROW = json.dumps({"id": 1, "text": "A heat recovery unit (HRU) for Ålesund."}) + "\n"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    assert name in CliRunner().invoke(cli, ["--help"]).stdout
    assert CliRunner().invoke(cli, [name, "--help"]).exit_code == 0


def test_version():
    assert CliRunner().invoke(cli, ["--version"]).stdout.startswith("standsfor ")


def test_a_small_file_loads_nothing_heavy_and_output_is_utf_8_in_any_locale(tmp_path):
    (tmp_path / "a.txt").write_text("индекс массы тела (ИМТ)", encoding="utf-8")
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*STANDSFOR, tmp_path / "a.txt"], capture_output=True, check=True, env=environment)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "click" in loaded
    assert not loaded & {"rich", "numpy", "lxml", "torch", "sqlite3"}
    assert "ИМТ" in done.stdout.decode()


@posix_only
def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "rows.jsonl").write_text(ROW * 5000)
    command = [*STANDSFOR, tmp_path / "rows.jsonl", "-f", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
def test_ctrl_c_is_quiet_and_keeps_the_earlier_output(tmp_path):
    (tmp_path / "out").write_text("earlier")
    with subprocess.Popen(
        [*STANDSFOR, "missing", "-", "-o", "out"],
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stderr.readline()  # it has reported the missing file, and waits for input
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "earlier")]
