import json
import random

import pytest

WORDS = """amber basic cable delta early fiber grand harbor inner joint known lunar metal north outer prime quiet
rapid solar tidal urban vital water young zonal""".split()  # noqa: SIM905
FILLER = "we then saw that it was not the same as before and so went on with our work".split()  # noqa: SIM905


def _sample(rng, translated):
    """Filler around a definition. A translated one has letters that fit nothing, so only a model can find it."""
    words = rng.sample(WORDS, rng.randint(2, 4))
    letters = "".join(rng.choice("XKQW") if translated else word[0].upper() for word in words)
    long_form = " ".join(words).title()
    before, after = (" ".join(rng.choices(FILLER, k=rng.randint(2, 8))) for _ in range(2))
    text = f"{before} {long_form} ({letters}) {after}."
    start = len(before) + 1
    end = start + len(long_form)
    return {"text": text, "acronyms": [[end + 2, end + 2 + len(letters)]], "long-forms": [[start, end]]}


@pytest.fixture(scope="session")
def samples():
    def samples(count, seed):
        rng = random.Random(seed)
        return [{"ID": str(number), **_sample(rng, number % 2)} for number in range(count)]

    return samples


@pytest.fixture(scope="session")
def data(tmp_path_factory, samples):
    folder = tmp_path_factory.mktemp("data")
    (folder / "train.json").write_text(json.dumps(samples(300, 1)))
    (folder / "dev.json").write_text(json.dumps(samples(40, 2)))
    rng = random.Random(3)
    prose = (f"{' '.join(rng.choices(FILLER, k=20)).capitalize()} (as we saw)." for _ in range(60))
    (folder / "prose.txt").write_text(" ".join(prose))
    (folder / "tiny.toml").write_text(
        """
        architecture = "compact"
        data = { train = ["train.json"], dev = ["dev.json"], unlabelled = ["prose.txt"], held_out = 0.2 }
        model = { width = 16, hidden = 12, networks = 2 }
        training = { epochs = 4, batch_tokens = 150, rate = 0.02 }
        """
    )
    return folder


@pytest.fixture(scope="session")
def train(data):
    for library in "torch", "onnx", "onnxruntime":
        pytest.importorskip(library)
    from standsfor.training.runs import run_recipe

    def train(output, *settings):
        run_recipe(data / "tiny.toml", data=data, output=output, settings=settings)
        return output

    return train


@pytest.fixture(scope="session")
def model(train, tmp_path_factory):
    return train(tmp_path_factory.mktemp("model"))
