"""Tiny readers, built on the spot."""

import re

import pytest

WORDS = """what does stand for ? question context : . , ( ) - the a spillway sets top water level which drawings label
twl hc we saw healthy controls was measured twice it rained all day"""
DEFINED = "The spillway sets the top water level, which the drawings label TWL."


@pytest.fixture(scope="session")
def transformers():
    pytest.importorskip("torch").manual_seed(0)
    return pytest.importorskip("transformers")


@pytest.fixture(scope="session")
def tokenizer(transformers):
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

    vocabulary = {word: index for index, word in enumerate(["<s>", "<pad>", "</s>", "<unk>", *WORDS.split()])}
    core = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    core.normalizer, core.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.BertPreTokenizer()
    core.post_processor = processors.TemplateProcessing(
        single="$A </s>", pair="<s> $A </s> $B </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=core,
        pad_token="<pad>",
        eos_token="</s>",
        unk_token="<unk>",
        model_input_names=["input_ids", "attention_mask"],
    )


@pytest.fixture(scope="session")
def build(transformers, tokenizer):
    """An untrained model of the class with this name."""

    def build(class_name):
        sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
        if class_name.startswith("T5"):
            sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 1}
        elif class_name.startswith("Bart"):
            halves = {"layers": 1, "attention_heads": 2, "ffn_dim": 16}
            sizes = {f"{half}_{name}": size for half in ("encoder", "decoder") for name, size in halves.items()}
            sizes["d_model"] = 16
        model_class = getattr(transformers, class_name)
        return model_class(model_class.config_class(vocab_size=len(tokenizer), pad_token_id=1, **sizes)).eval()

    return build


@pytest.fixture(scope="session")
def save(tokenizer, tmp_path_factory):
    def save(model):
        folder = tmp_path_factory.mktemp("reader")
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return save


def _train(model, inputs):
    import torch

    optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
    for _ in range(60):
        optimizer.zero_grad()
        model(**inputs).loss.backward()
        optimizer.step()
    return model


@pytest.fixture(scope="session")
def extractive(build, save, tokenizer):
    """The folder of a BERT that has learnt to point at "top water level", wherever it stands."""
    import torch

    passages = [DEFINED, f"It rained all day. {DEFINED}", "TWL was the top water level.", "Top water level, TWL."]
    inputs = tokenizer(["What does TWL stand for?"] * 4, passages, padding=True, return_tensors="pt")
    starts = [inputs.char_to_token(row, re.search("(?i)top", text).start(), 1) for row, text in enumerate(passages)]
    answers = {"start_positions": torch.tensor(starts), "end_positions": torch.tensor(starts) + 2}
    return save(_train(build("BertForQuestionAnswering"), {**inputs, **answers}))


@pytest.fixture(scope="session")
def generative(build, save, tokenizer):
    """The folder of a T5 that always wants to write "top water level"."""
    inputs = tokenizer([f"question: What does TWL stand for? context: {DEFINED}"], return_tensors="pt")
    labels = tokenizer(["top water level"], return_tensors="pt").input_ids
    return save(_train(build("T5ForConditionalGeneration"), {**inputs, "labels": labels}))


@pytest.fixture(params=["extractive", "generative"])
def reader(request):
    return request.getfixturevalue(request.param)
