"""A made-up task that a tiny encoder can learn in seconds."""

import json
import random
import string

from standsfor.training.runs import run_recipe

FILLER = ["we", "then", "measure", "assess", "every", "result", "with", "care", "and", "report", "it"]
TERMS = ["neural", "language", "model", "random", "field", "vector", "support", "graph", "signal", "theory"]
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
VOCABULARY = [*SPECIAL, *FILLER, *TERMS, *"().,", *string.ascii_letters, *(f"##{x}" for x in string.ascii_letters)]
TEXT = "we measure neural language model (NLM) with care."


def records(count, seed):
    rng = random.Random(seed)
    made = []
    for number in range(count):
        text, short_spans, long_spans = "", [], []
        for _ in range(rng.randint(1, 2)):
            before, after = (" ".join(rng.choices(FILLER, k=rng.randint(2, 4))) for _ in range(2))
            terms = rng.sample(TERMS, rng.randint(2, 3))
            long, short = " ".join(terms), "".join(term[0] for term in terms).upper()
            end = len(f"{text}{before} {long}")
            text += f"{before} {long} ({short}) {after}. "
            short_spans.append([end + 2, end + 2 + len(short)])
            long_spans.append([end - len(long), end])
        made.append({"ID": str(number), "text": text.strip(), "acronyms": short_spans, "long-forms": long_spans})
    return made


def write_data(folder):
    (folder / "train.json").write_text(json.dumps(records(160, seed=1)))
    (folder / "dev.json").write_text(json.dumps(records(20, seed=2)))


def write_encoder(folder):
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizerFast

    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertForMaskedLM(BertConfig(vocab_size=len(VOCABULARY), max_position_embeddings=40, **sizes)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY))
    BertTokenizerFast.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)


def write_recipe(folder):
    (folder / "recipe.toml").write_text(f"""
        licence = "CC0"
        data = {{ train = ["train.json"], dev = ["dev.json"] }}
        training = {{ epochs = 8, rate = 2e-2, checks = 2, dropout = 0.02 }}
        [model]
        encoder = {json.dumps(str(folder / "encoder"))}
        character_size = 8
        filters = 8
        recurrent_size = 8
        window = 32
        overlap = 12
    """)


def train(workshop, output, *settings, **options):
    run_recipe(workshop / "recipe.toml", data=workshop, output=output, settings=settings, **options)
    return json.loads((output / "report.json").read_text())
