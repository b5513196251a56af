import os
import re
import select
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from json import dumps
from pathlib import Path

import pytest
from click.testing import CliRunner

from standsfor.cli import serve
from standsfor.cli.main import cli

GOOD = {"text": "The heat recovery unit (HRU) hums."}


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it never happened")


def is_running(pid_file):
    try:
        os.kill(int(pid_file.read_text()), 0)
    except ProcessLookupError:
        return False
    return True


@contextmanager
def sending(client, body, length=None):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60) as connection:
        head = "POST /api/check HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        connection.sendall(f"{head}Content-Length: {length or len(body)}\r\n\r\n{body}".encode())
        yield connection


@pytest.mark.skipif(os.name != "posix", reason="asks after a process with signal 0")
def test_a_hanging_upload_stops_nobody_and_ends_when_its_client_leaves(client, tmp_path):
    with sending(client, dumps({"fault": "hang", "pid_file": str(tmp_path / "pid")})):
        wait_until((tmp_path / "pid").exists)
        assert client.post("/api/check", json=GOOD).status_code == 200
        assert is_running(tmp_path / "pid")
    wait_until(lambda: not is_running(tmp_path / "pid"))


def test_a_crash_is_reported_and_the_next_upload_is_served(client):
    reply = client.post("/api/check", json={"fault": "crash"})
    assert (reply.status_code, "crashed" in reply.json()["detail"]) == (422, True)
    assert client.post("/api/check", json=GOOD).status_code == 200


def test_a_bug_is_not_blamed_on_the_input_and_shows_no_traceback(client):
    reply = client.post("/api/check", json={"fault": "bug"})
    assert (reply.status_code, "private" in reply.text) == (500, False)


def test_the_time_limit_covers_reading_and_arriving(serving, tmp_path):
    with serving(seconds=0.5) as client:
        reply = client.post("/api/check", json={"fault": "hang", "pid_file": str(tmp_path / "pid")})
        assert (reply.status_code, "0.5 s" in reply.json()["detail"]) == (422, True)
        with sending(client, "{", length=100) as stalled:
            assert stalled.recv(100).startswith(b"HTTP/1.1 408")


def test_a_full_queue_refuses_and_recovers(client, monkeypatch):
    monkeypatch.setattr("standsfor.web.intake.MAX_REQUESTS", 2)
    with ExitStack() as stack:
        stalled = [stack.enter_context(sending(client, "{", length=100)) for _ in range(3)]
        (last,), _, _ = select.select(stalled, [], [], 60)  # its refusal shows that the other two have arrived
        assert last.recv(100).startswith(b"HTTP/1.1 429")
        assert client.get("/").status_code == 200
        assert client.post("/api/check", json=GOOD).status_code == 429
    wait_until(lambda: client.post("/api/check", json=GOOD).status_code == 200)


def test_each_client_gets_its_own_reply_while_workers_retire(serving, monkeypatch):
    monkeypatch.setattr("standsfor.web.intake._JOBS_IN_A_LIFE", 15)
    texts = [f"Text number {number}." for number in range(32)]
    with serving(workers=2) as client, ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda text: client.post("/api/extract", json={"text": text}).json(), texts))
    assert [reply["documents"][0]["text"] for reply in replies] == texts


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_the_command_serves_with_its_settings_and_stops_quietly(client, tmp_path):
    (tmp_path / "standsfor.toml").write_text('ignore = ["unused"]\n')
    (tmp_path / "terms.csv").write_text("short_form,long_form\nQXT,quick exit test\n")
    command = [sys.executable, "-m", "standsfor", "serve", "--port", "0", "--dictionary", "terms.csv"]
    environment = {**os.environ, "PYTHONPATH": str(Path(serve.__file__).parents[2])}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job's children would ignore it
    options = {"cwd": tmp_path, "env": environment, "stderr": subprocess.PIPE, "text": True, "preexec_fn": heed}
    with subprocess.Popen(command, **options) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            reply = client.post(f"{address}api/check", json={"text": GOOD["text"] + " The QXT ran. The QXT failed."})
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 130)
    assert [(f["rule"], f["suggestion"]) for f in reply.json()["findings"]] == [("undefined", "quick exit test")]


def test_a_port_in_use_is_one_line(client):
    run = CliRunner().invoke(cli, ["serve", "--port", str(client.base_url.port)])
    assert (run.exit_code, run.stderr.count("\n"), "choose another with --port" in run.stderr) == (2, 1, True)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    run = CliRunner().invoke(cli, ["serve"])
    assert (run.exit_code, '".[web]"' in run.stderr) == (2, True)
