import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import standsfor
from standsfor import Document, InputError
from standsfor.cli.main import cli
from standsfor.questions.asker import Asker

BRACKETS = "It rained.\nWe saw 20 healthy controls (HC). Each HC was measured twice."
FREE_FORM = "The spillway sets the top water level, which the drawings label TWL."
UNDEFINED = "It rained all day. The TWL was measured twice."


@pytest.fixture
def glossary(tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_text("acronym,meaning\nTWL,total weight loss\nHC,hard copy\n")
    return path


@pytest.fixture
def run(tmp_path):
    def run(short_form, text, *options, name="notes.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return CliRunner().invoke(cli, ["ask", short_form, str(tmp_path / name), *map(str, options)])

    return run


@pytest.mark.parametrize("asked", ["HC", "HCs", "hc", "H.C.", " HC "])
def test_the_finder_answers_without_a_reader(asked):
    answer = standsfor.ask(asked, BRACKETS)[0]
    assert (answer.short_form, answer.long_form, answer.source) == ("HC", "healthy controls", "document")
    assert answer.sentence == "We saw 20 healthy controls (HC)."
    assert (answer.location.line, answer.location.column) == (2, 29)
    assert BRACKETS[slice(*answer.long_span)] == "healthy controls"


def test_two_senses_are_both_given_best_first_and_each_once():
    text = "We saw healthy controls (HC). Keep a hard copy (HC). More healthy controls (HC) came."
    answers = standsfor.ask("HC", text)
    assert sorted(answer.long_form for answer in answers[:2]) == ["hard copy", "healthy controls"]
    assert [answer.long_form for answer in answers].count("healthy controls") == 1
    assert answers[0].confidence >= answers[1].confidence


def test_case_tells_short_forms_apart():
    text = "Patients with multiple sclerosis (MS) took part. We read the manuscript (Ms) twice."
    assert {answer.short_form for answer in standsfor.ask("MS", text)} == {"MS"}


@pytest.mark.parametrize("text", [UNDEFINED, "No such thing.", ""])
def test_no_answer_when_the_text_does_not_say(text):
    assert standsfor.ask("TWL", text) == []


def test_a_dictionary_guesses_only_when_the_text_does_not_say(glossary):
    (guess,) = standsfor.ask("TWL", UNDEFINED, dictionary=glossary)
    assert (guess.long_form, guess.source, guess.long_span) == ("total weight loss", "dictionary", None)
    assert guess.sentence == "The TWL was measured twice."
    assert {answer.source for answer in standsfor.ask("HC", BRACKETS, dictionary=glossary)} == {"document"}


@pytest.mark.parametrize("reranker", ["full", "paper"])
def test_a_reader_finds_a_definition_that_follows_no_pattern(reader, reranker):
    text = "It rained all day.\n\n" + FREE_FORM.replace("top water", "top\n   water")
    answer = standsfor.ask("TWL", text, reader=reader, reranker=reranker)[0]
    assert (answer.long_form, answer.method, answer.sentence) == ("top water level", "reader", FREE_FORM)
    assert text[slice(*answer.long_span)] == "top\n   water level" and text[slice(*answer.short_span)] == "TWL"
    assert 0.5 < answer.confidence < 1


def test_a_reader_is_silent_when_the_text_does_not_say_and_then_the_dictionary_guesses(reader, glossary):
    assert standsfor.ask("TWL", UNDEFINED, reader=reader) == []
    assert [one.source for one in standsfor.ask("TWL", UNDEFINED, reader=reader, dictionary=glossary)] == ["dictionary"]
    assert standsfor.ask("TWL", FREE_FORM, reader=reader, dictionary=glossary)[0].long_form == "top water level"


def test_a_useless_reader_does_not_lose_the_finders_answer(reader):
    assert standsfor.ask("HC", BRACKETS, reader=reader)[0].long_form == "healthy controls"


def test_a_reader_does_not_overrule_markup(extractive, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(FREE_FORM.replace("TWL", '<abbr title="thermal work limit">TWL</abbr>'))
    (document,) = standsfor.read(path)
    assert [one.long_form for one in standsfor.ask("TWL", document, reader=extractive)] == ["thermal work limit"]


def test_a_definition_deep_in_a_long_text_is_found(extractive):
    text = f"{UNDEFINED}\n\n" * 500 + FREE_FORM + f"\n\n{UNDEFINED}" * 500
    answer = standsfor.ask("TWL", text, reader=extractive)[0]
    assert (answer.long_form, answer.location.line) == ("top water level", 1001)


def test_odd_characters_do_not_shift_or_break_an_answer(reader):
    text = f"😀 \udc80 \x00 é {FREE_FORM}"
    assert text[slice(*standsfor.ask("TWL", text, reader=reader)[0].long_span)] == "top water level"


def test_freq_is_used_only_if_a_dictionary_has_counts(extractive, glossary, tmp_path):
    mined = tmp_path / "mined.sqlite"
    standsfor.mine([Document(str(day), f"On day {day} the top water level (TWL) rose.") for day in range(30)], mined)
    assert "log_freq" not in Asker(extractive, glossary).reranker.coefficients
    plain, counted = (
        standsfor.ask("TWL", FREE_FORM, reader=extractive, dictionary=source, reranker="paper")[0]
        for source in (glossary, mined)
    )
    assert counted.confidence > plain.confidence


@pytest.mark.parametrize("short_form", ["", " ", "()", "x" * 41])
def test_a_bad_short_form_is_refused(short_form):
    with pytest.raises(InputError, match="short form"):
        standsfor.ask(short_form, BRACKETS)


def test_an_unknown_reranker_is_refused():
    with pytest.raises(InputError, match="'full' or 'paper'"):
        standsfor.ask("HC", BRACKETS, reranker="best")


def test_asking_without_a_reader_loads_no_torch():
    code = f"import sys, standsfor; assert standsfor.ask('HC', {BRACKETS!r}); assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_command_writes_one_json_line_an_answer(run, extractive):
    result = run("TWL", FREE_FORM, "--reader", extractive, "--format", "jsonl")
    answer = json.loads(result.stdout.splitlines()[0])
    assert (result.exit_code, result.stderr) == (0, "")
    assert (answer["long_form"], answer["sentence"]) == ("top water level", FREE_FORM)
    assert answer["location"]["column"] == FREE_FORM.index("TWL") + 1 and answer["confidence"] > 0.5


def test_the_text_format_is_safe_for_a_terminal_and_marks_a_guess(run, glossary):
    result = run("TWL", "The \x1b[31m TWL rose.", "--dictionary", glossary)
    assert "total weight loss (a guess" in result.stdout and "notes.txt:1:" in result.stdout
    assert "\\x1b[31m" in result.stdout


@pytest.mark.parametrize("text, message", [(UNDEFINED, "found no definition of TWL"), (BRACKETS, "TWL does not occur")])
def test_no_answer_is_told_on_standard_error(run, text, message):
    result = run("TWL", text, "--format", "jsonl")
    assert (result.exit_code, result.stdout) == (0, "") and message in result.stderr


def test_answers_from_many_records_come_best_first_with_their_ids(run, glossary):
    records = [{"id": "a", "text": "Each HC was measured."}, {"id": "b", "text": BRACKETS}]
    result = run(
        "HC", "\n".join(map(json.dumps, records)), "--dictionary", glossary, "--format", "jsonl", name="x.jsonl"
    )
    found = [(row["id"], row["source"]) for row in map(json.loads, result.stdout.splitlines())]
    assert (found[0], found[-1]) == (("b", "document"), ("a", "dictionary"))


def test_a_missing_file_is_an_error_and_leaves_earlier_output(tmp_path):
    (tmp_path / "out").write_text("earlier")
    result = CliRunner().invoke(cli, ["ask", "HC", str(tmp_path / "absent.txt"), "--output", str(tmp_path / "out")])
    assert result.exit_code == 2 and "no answer" not in result.stderr
    assert (tmp_path / "out").read_text() == "earlier"


def test_a_missing_reader_is_one_line_and_status_2(run, transformers, tmp_path):
    result = run("HC", BRACKETS, "--reader", tmp_path / "absent")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
