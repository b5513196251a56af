import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

import standsfor
from standsfor.cli.ab3p import command
from standsfor.compat import Ab3p, schwartz_hearst

extract_pairs = schwartz_hearst.extract_abbreviation_definition_pairs

SENTENCES = [
    "A heat recovery unit (HRU) warms the air.",
    "Naïve β-cells at 37 °C made tumor necrosis factor (TNF). We read it by mass spectrometry (MS).",
    "In 😀 cafés, the BMS (building management system) logs indoor air quality (IAQ).",
]
SENSES = ["Mass spectrometry", "multiple sclerosis", "multiple sclerosis", "mitral stenosis"]
REDEFINED = "".join(f"{sense} (MS) is studied here.\n" for sense in SENSES)


def fields(pairs):
    return [(pair.short_form, pair.long_form, pair.short_form_offset, pair.long_form_offset) for pair in pairs]


@pytest.mark.parametrize("text", SENTENCES)
def test_ab3p_gives_byte_offsets_confidence_and_method(text):
    found, data = Ab3p().get_abbrs(text), text.encode()
    assert found
    for pair, definition in zip(found, standsfor.definitions(text), strict=True):
        assert data.startswith(pair.short_form.encode(), pair.short_form_offset)
        assert data.startswith(pair.long_form.encode(), pair.long_form_offset)
        assert (pair.prec, pair.strat) == (definition.confidence, definition.method)
    assert fields(Ab3p().get_abbrs(data)) == fields(found)


@pytest.mark.parametrize("text", [*SENTENCES, ""])
def test_ab3p_agrees_with_pyab3p(text):
    theirs, ours = pytest.importorskip("pyab3p").Ab3p().get_abbrs(text), Ab3p().get_abbrs(text)
    assert fields(ours) == fields(theirs)
    assert repr(ours) == repr(theirs)


def test_ab3p_with_bad_input():
    assert fields(Ab3p().get_abbrs(b"\xff A heat recovery unit (HRU).")) == [("HRU", "heat recovery unit", 24, 4)]
    with pytest.raises(TypeError, match="NoneType"):
        Ab3p().get_abbrs(None)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "mitral stenosis"),
        ({"first_definition": True}, "Mass spectrometry"),
        ({"most_common_definition": True}, "multiple sclerosis"),
        ({"most_common_definition": True, "first_definition": True}, "multiple sclerosis"),
    ],
)
def test_which_definition_wins(options, expected):
    assert extract_pairs(doc_text=REDEFINED, **options) == {"MS": expected}
    peer = pytest.importorskip("abbreviations.schwartz_hearst")
    assert peer.extract_abbreviation_definition_pairs(doc_text=REDEFINED, **options) == {"MS": expected}


@pytest.mark.filterwarnings("ignore::standsfor.InputWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_a_file_wins_over_a_text(tmp_path, encoding):
    path = tmp_path / "notes.dat"
    path.write_text("Une unité de récupération\r\nthermique (URT) chauffe.\r\n", encoding=encoding, newline="")
    assert extract_pairs(path, SENTENCES[0]) == {"URT": "unité de récupération thermique"}


def test_a_file_of_many_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(schwartz_hearst, "_BLOCK_CHARACTERS", 10)
    (tmp_path / "a.txt").write_text(REDEFINED + SENTENCES[0])
    assert extract_pairs(tmp_path / "a.txt") == {"MS": "mitral stenosis", "HRU": "heat recovery unit"}


def test_no_input_and_no_file(tmp_path):
    assert extract_pairs() == extract_pairs(doc_text="") == {}
    with pytest.raises(FileNotFoundError):
        extract_pairs(tmp_path / "missing.txt")


def without_confidences(output):
    return re.sub(rb"\|(0\.\d{1,6}|1)\n", b"|P\n", output)


def run(data, *options):
    result = CliRunner().invoke(command, ["-", *options], input=data)
    assert result.exit_code == 0, result.stderr
    return without_confidences(result.stdout_bytes)


def test_the_command_echoes_each_line_then_its_pairs():
    expected = f"{SENTENCES[1]}\n  TNF|tumor necrosis factor|P\n  MS|mass spectrometry|P\n\n  indented\x0c\rtext\nend\n"
    assert run(f"{SENTENCES[1]}\n\n  indented\x0c\rtext\nend".encode()) == expected.encode()
    assert run(b"") == b""


@pytest.mark.parametrize(("encoding", "written"), [("utf-8", "utf-8"), ("cp1252", "cp1252"), ("utf-16", "utf-8")])
def test_the_command_keeps_bytes_and_line_ends(encoding, written):
    line = "Une unité de récupération thermique (URT) chauffe.\r\n"
    assert run(line.encode(encoding)) == f"{line}  URT|unité de récupération thermique|P\n".encode(written)


def test_the_command_takes_an_encoding():
    line = "Всемирная торговая организация (ВТО) растёт.\n"
    expected = f"{line}  ВТО|Всемирная торговая организация|P\n"
    assert run(line.encode("cp1251"), "--encoding", "cp1251") == expected.encode("cp1251")


def test_a_pair_has_three_fields_whatever_its_forms_hold(monkeypatch):
    pair = standsfor.Definition("A|B", "alpha | beta", (0, 1), (0, 1), 0.123456789, "brackets")
    monkeypatch.setattr("standsfor.cli.ab3p.definitions", lambda line: [pair])
    assert CliRunner().invoke(command, ["-"], input="x\n").stdout == "x\n  A B|alpha beta|0.123457\n"


def test_the_command_reports_a_missing_file(tmp_path):
    script = [sys.executable, "-c", "from standsfor.cli.ab3p import main; main()", "missing.txt"]
    ran = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (2, "", "standsfor: missing.txt: No such file or directory\n")
