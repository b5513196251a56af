import json
import sys

import pytest

from standsfor import InputError, MissingExtraError
from standsfor.questions.reading import Question, load_reader

DEFINED = Question("TWL", "The spillway sets the top water level, which the drawings label TWL.")


def wordings(question, replies):
    return [question.passage[slice(*reply.span)] for reply in replies]


def test_a_trained_reader_puts_its_answer_first(reader):
    (replies,) = load_reader(reader).read([DEFINED])
    assert wordings(DEFINED, replies)[0] == "top water level"
    scores = [reply.log_probability for reply in replies]
    assert scores == sorted(scores, reverse=True) and scores[0] > -1


def test_replies_keep_the_order_of_their_questions(reader):
    questions = [Question("TWL", "It rained. " * (count % 4) + DEFINED.passage) for count in range(11)]
    for question, replies in zip(questions, load_reader(reader).read(questions), strict=True):
        assert "top water level" in wordings(question, replies)


@pytest.mark.parametrize("family", ["Bert", "Bart", "Ernie", "Roberta", "T5"])
def test_each_extractive_family_gives_five_spans_of_whole_words(build, save, family):
    reader = load_reader(save(build(f"{family}ForQuestionAnswering")))
    question = Question("HC", "we saw healthy controls which the drawings label HC")
    short, overlong = reader.read([question, Question("HC", "a, " * 600 + "HC")])
    assert len(set(wordings(question, short))) == 5 and overlong
    assert all(f" {wording} " in f" {question.passage} " for wording in wordings(question, short))


def test_a_generated_answer_occurs_in_the_text_whatever_the_model_would_write(generative):
    question = Question("HC", "We saw healthy controls (HC).")
    (replies,) = load_reader(generative).read([question])
    assert replies and all(wording in "We saw healthy controls" for wording in wordings(question, replies))


def test_a_generated_answer_has_the_probability_that_the_model_gives_it(build, save, tokenizer):
    model = build("T5ForConditionalGeneration")
    (replies,) = load_reader(save(model)).read([DEFINED])
    inputs = tokenizer(f"question: {DEFINED.wording} context: {DEFINED.passage}", return_tensors="pt")
    for wording, reply in zip(wordings(DEFINED, replies), replies, strict=True):
        labels = tokenizer(wording, return_tensors="pt").input_ids
        assert reply.log_probability == pytest.approx(
            -model(**inputs, labels=labels).loss.item() * labels.numel(), 0.03
        )


def test_a_passage_that_is_only_the_short_form_is_read(reader):
    question = Question("TWL", "TWL")
    assert set(wordings(question, load_reader(reader).read([question])[0])) <= {"TWL"}


@pytest.mark.parametrize("name", ["BertForMaskedLM", "BertModel", "BartForConditionalGeneration"])
def test_a_model_for_another_task_is_refused(build, save, name):
    with pytest.raises(InputError, match=f"a {name} is no question-answering model"):
        load_reader(save(build(name)))


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("architectures", [["BertForQuestionAnswering"], None])
def test_a_random_answer_head_is_refused_whatever_the_config_claims(build, save, architectures):
    folder = save(build("BertModel"))
    edit_config(folder, architectures=architectures)
    with pytest.raises(InputError, match="qa_outputs.*randomly initialised"):
        load_reader(folder)


def test_a_t5_without_its_decoder_is_refused(build, save):
    with pytest.raises(InputError, match="decoder.*randomly initialised"):
        load_reader(save(build("T5EncoderModel")))


def test_code_in_a_model_folder_is_never_run(build, save, tmp_path):
    folder = save(build("BertForQuestionAnswering"))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    edit_config(folder, model_type="own", auto_map={"AutoConfig": "own.Config"})
    with pytest.raises(InputError, match="code of its own"):
        load_reader(folder)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "file, content, message",
    [
        ("model.safetensors", b"cut short", "cannot be loaded"),
        ("model.safetensors", None, "cannot be loaded"),
        ("config.json", b"{", "cannot be loaded"),
        ("config.json", None, "no config.json"),
        ("tokenizer*", None, "tokenizer"),
    ],
)
def test_a_damaged_folder_gets_one_line(build, save, file, content, message):
    folder = save(build("BertForQuestionAnswering"))
    for path in folder.glob(file):
        path.write_bytes(content) if content else path.unlink()
    with pytest.raises(InputError, match=message) as refusal:
        load_reader(folder)
    assert "\n" not in str(refusal.value) and folder.name in str(refusal.value)


def test_a_missing_folder_is_named(transformers, tmp_path):
    with pytest.raises(InputError, match="absent: no such folder"):
        load_reader(tmp_path / "absent")


def test_without_torch_the_error_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "standsfor.questions.reading.loading", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MissingExtraError, match=r"\[train\]"):
        load_reader(tmp_path)
