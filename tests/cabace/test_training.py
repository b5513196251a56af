import json
import tomllib

import pytest
from cabace import toy
from click.testing import CliRunner

import standsfor
from standsfor.cli.main import cli
from standsfor.core.progress import Progress, listening
from standsfor.errors import InputError
from standsfor.tagging.settings import build
from standsfor.training.recipe import Recipe

EVERY_STAGE = (
    "training.epochs=0.5",
    "language_model.epochs=0.5",
    "pseudo_labels={enabled=true, confidence=0}",
    "adversarial={train=['train.json'], cosine=0.2}",
    "model.adapter_rank=2",
)


class Killer(Progress):
    def __init__(self, task):
        self.task, self.said = task, []

    def report(self, task, share, detail):
        if task == self.task and share > 0.6:
            raise KeyboardInterrupt

    def say(self, message):
        self.said.append(message)


@pytest.fixture
def documents(tmp_path):
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents" / "a.txt").write_text("\n\n".join(record["text"] for record in toy.records(12, seed=3)))
    return tmp_path / "documents"


def test_the_model_learns_and_its_folder_describes_it(model):
    report = json.loads((model / "report.json").read_text())
    assert report["scores"]["dev.json"]["f1"] > 0.9
    card = (model / "README.md").read_text()
    assert "Licence: CC0" in card and "| dev.json |" in card
    settings = tomllib.loads(card.split("```toml")[1].split("```")[0])
    assert build(Recipe, settings) == build(Recipe, report["recipe"])
    assert {path.suffix for path in model.iterdir()} == {".json", ".md", ".safetensors"}


def test_the_papers_shape_learns_too(workshop, tmp_path):
    report = toy.train(workshop, tmp_path, "model.recurrent_size=0", "training={epochs=5, rate=1e-2}")
    assert report["scores"]["dev.json"]["f1"] > 0.7


def test_an_adapter_learns_and_leaves_the_encoder_out(workshop, tmp_path):
    from safetensors.torch import load_file

    report = toy.train(workshop, tmp_path, "model={adapter_rank=2, layers=1}", "training.epochs=5")
    assert report["scores"]["dev.json"]["f1"] > 0.9
    encoder = [name for name in load_file(tmp_path / "weights.safetensors") if name.startswith("encoder.")]
    assert encoder and all(".layer.0." in name and name.endswith((".up", ".down")) for name in encoder)


def test_every_stage_runs_and_kills_in_each_change_nothing(workshop, documents, tmp_path, monkeypatch):
    from standsfor.training import loop

    report = toy.train(workshop, tmp_path / "whole", *EVERY_STAGE, text=documents)
    assert list(report["stages"]) == ["Language modelling", "Teacher", "Tagging"]
    card = (tmp_path / "whole" / "README.md").read_text()
    assert "adversarial examples come from" in card and "got pseudo-labels" in card and "\n- 0 " not in card

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(loop, "_SAVING_SHARE", float("inf"))
    for task in report["stages"]:
        with listening(Killer(task)), pytest.raises(KeyboardInterrupt):
            toy.train(workshop, tmp_path / "broken", *EVERY_STAGE, text=documents)
    with listening(last := Killer(None)):
        toy.train(workshop, tmp_path / "broken", *EVERY_STAGE, text=documents)
    assert any(line.startswith("Tagging: resuming at") for line in last.said)
    whole, broken = ((tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "broken"))
    assert whole == broken


def test_a_trained_teacher_spares_the_first_training(workshop, model, documents, tmp_path):
    setting = f"pseudo_labels={{enabled=true, confidence=0, teacher='{model}'}}"
    report = toy.train(workshop, tmp_path / "out", "training.epochs=0.5", setting, text=documents)
    assert list(report["stages"]) == ["Tagging"]
    card = (tmp_path / "out" / "README.md").read_text()
    assert "got pseudo-labels" in card and "\n- 0 " not in card
    with pytest.raises(InputError, match="holds a compact model"):
        toy.train(workshop, tmp_path / "other", "pseudo_labels={enabled=true, teacher='compact'}", text=documents)


@pytest.mark.parametrize("family", ["distilbert", "roberta"])
def test_other_encoder_families_train_and_load(workshop, tmp_path, family):
    from transformers import AutoConfig, AutoModelForMaskedLM, AutoTokenizer

    sizes = {
        "hidden_size": 16,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "hidden_dim": 8,
        "intermediate_size": 8,
    }
    config = AutoConfig.for_model(family, vocab_size=len(toy.VOCABULARY), pad_token_id=0, **sizes)
    AutoModelForMaskedLM.from_config(config).save_pretrained(tmp_path / family)
    AutoTokenizer.from_pretrained(workshop / "encoder").save_pretrained(tmp_path / family)
    settings = "training.epochs=0.1", "language_model.epochs=0.1", "model={layers=1, adapter_rank=2}"
    report = toy.train(workshop, tmp_path / "out", f"model.encoder={tmp_path / family}", *settings)
    assert list(report["stages"]) == ["Language modelling", "Tagging"] and report["scores"]


def test_language_modelling_never_reads_dev_or_held_out_text(workshop, tmp_path, monkeypatch):
    from standsfor.training import loop
    from standsfor.training.cabace import stages

    read = []
    monkeypatch.setattr(stages, "model_language", lambda _, sentences, *rest: read.extend(sentences) or loop.Record())
    toy.train(workshop, tmp_path, "training.epochs=0.1", "language_model={epochs=1, text=['dev.json', 'train.json']}")
    train = " ".join(record["text"] for record in toy.records(160, seed=1))
    assert len(read) > 100 and all(sentence in train for sentence in read)


def test_runs_with_other_seeds_share_one_language_model(workshop, tmp_path):
    settings = "training.epochs=0.1", "language_model={epochs=0.1, shared=true}"
    first, second = (toy.train(workshop, tmp_path / str(seed), f"seed={seed}", *settings) for seed in (1, 2))
    assert first["stages"]["Language modelling"] == second["stages"]["Language modelling"]  # to the second
    toy.train(workshop, tmp_path / "other", *settings, "language_model.rate=1e-3")
    assert len(list(tmp_path.glob("language-model-*"))) == 2


def test_the_time_budget_ends_a_run_and_the_plain_encoder_trains(workshop, tmp_path):
    plain = "model.characters=false", "loss={max_weight=0, mask_weight=0, mask_rate=0}"
    report = toy.train(workshop, tmp_path, "training={epochs=1000, minutes=1e-9}", *plain)
    assert report["stages"]["Tagging"]["steps"] == 1


def test_the_best_checkpoint_is_kept_rather_than_the_last(tmp_path):
    torch = pytest.importorskip("torch")
    from standsfor.training.loop import Stage, optimise
    from standsfor.training.recipe import Schedule

    layer, seen = torch.nn.Linear(1, 1), []

    def check():
        seen.append(layer.bias.item())
        return [0.1, 0.9, 0.5][len(seen) - 1]

    stage = Stage("Toy", Schedule(epochs=3, rate=0.1), lambda _: [0], int, lambda _: layer.bias.sum(), check, checks=3)
    assert optimise(layer, stage, 0, tmp_path).best_score == 0.9
    assert layer.bias.item() == seen[1] != seen[2]


def test_a_finished_run_is_skipped_and_never_overwritten(workshop, model):
    before = (model / "weights.safetensors").stat().st_mtime_ns
    toy.train(workshop, model)
    with pytest.raises(InputError, match="other settings"):
        toy.train(workshop, model, "seed=1")
    assert (model / "weights.safetensors").stat().st_mtime_ns == before


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("model.window=100", "at most 38"), ("model.layers=3", "at most 2"), ("model.encoder=./no/such/one", "neither")],
)
def test_a_shape_that_the_encoder_cannot_have_is_refused(workshop, tmp_path, setting, cause):
    with pytest.raises(InputError, match=cause):
        toy.train(workshop, tmp_path / "out", setting)
    assert not (tmp_path / "out").exists()


def test_the_command_trains_from_bio_bioc_and_brat(workshop, tmp_path):
    (tmp_path / "a.conll").write_text("graph\tB-long\ntheory\tI-long\nGT\tB-short\n")
    (tmp_path / "b.txt").write_text("random field (RF)")
    (tmp_path / "b.ann").write_text("T1\tlong 0 12\trandom field\nT2\tshort 14 16\tRF\n")
    (tmp_path / "c.xml").write_text(
        "<collection><document><id>1</id><passage><offset>0</offset><text>we report NL</text><annotation id='S'>"
        "<infon key='ABBR'>ShortForm</infon><location offset='10' length='2'/><text>NL</text>"
        "</annotation></passage></document></collection>"
    )
    call = ["train", str(workshop / "recipe.toml"), "--data", str(tmp_path), "--output", str(tmp_path / "out")]
    result = CliRunner().invoke(cli, [*call, "--set", "data={train=['a.conll', 'b.ann', 'c.xml'], dev=[]}"])
    assert (result.exit_code, result.stdout) == (0, ""), result.stderr
    assert standsfor.Extractor(tmp_path / "out")(toy.TEXT).definitions[0].short_form == "NLM"


def test_the_sequence_to_sequence_baseline_learns_and_is_scored(workshop, tmp_path):
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration

    words = ["<pad>", "</s>", "<unk>", "<Acronyms>", "<Long-Forms>", "GT", "graph", "theory", "we"]
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(tmp_path / "t5")
    config = T5Config(vocab_size=9, d_model=16, d_kv=8, d_ff=16, num_layers=1, num_heads=2, decoder_start_token_id=0)
    T5ForConditionalGeneration(config).save_pretrained(tmp_path / "t5")
    for name, tail in ("a", " we"), ("b", " we we"):
        record = {"text": f"GT graph theory{tail}", "acronyms": [[0, 2]], "long-forms": []}
        (tmp_path / f"{name}.json").write_text(json.dumps([record]))
    data = json.dumps(str(tmp_path / "a.json")), json.dumps(str(tmp_path / "b.json"))
    settings = "architecture=seq2seq", f"model.encoder={tmp_path / 't5'}", "training.epochs=40"
    report = toy.train(workshop, tmp_path / "out", *settings, f"data.train=[{data[0]}]", f"data.dev=[{data[1]}]")
    assert list(report["counts"].values()) == [[[[1, 1, 1], [0, 0, 0]]]]
