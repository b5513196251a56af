import pytest
from click.testing import CliRunner

from standsfor.cli.main import cli


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command line in an empty folder, after writing `files` there."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, files=None, stdin=None):
        for name, contents in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return CliRunner().invoke(cli, arguments, input=stdin, catch_exceptions=False)

    return invoke
