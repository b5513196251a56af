import pytest
from click.testing import CliRunner

import standsfor
from standsfor.cli.main import cli

SCLEROSIS = [
    "Multiple sclerosis (MS) is a disease of the brain. Patients have relapses, and lesions in the spinal cord.",
    "We followed patients with multiple sclerosis (MS). Relapses and disability fell under interferon therapy.",
    "Brain lesions in multiple sclerosis (MS) lose myelin, and patients face growing disability.",
    "Interferon therapy slows multiple sclerosis (MS). Patients had fewer lesions and fewer relapses.",
]
SPECTROMETRY = [
    "Peptides were identified by mass spectrometry (MS) after chromatography. The spectra showed charged ions.",
    "We used mass spectrometry (MS) on digested proteins, and matched the spectra of fragment ions to peptides.",
    "Liquid chromatography with mass-spectrometry (MS) separates peptides, whose ions give clear spectra.",
]
OTHERS = [
    *(f"Infection with herpes simplex virus (HSV) was seen in ward {number}." for number in range(5)),
    "We train large language models (LLMs) on text, and prompt them to reason.",
    "A large language model (LLM) answers each prompt with generated text.",
    "Prompts steer large language models (LLMs) to generate text and to reason.",
]


@pytest.fixture(scope="session")
def mined(tmp_path_factory):
    """The path of a small mined dictionary."""
    path = tmp_path_factory.mktemp("mined") / "small.sqlite"
    texts = [*SCLEROSIS, *SPECTROMETRY, *OTHERS]
    standsfor.mine([standsfor.Document(f"doc{number}", text) for number, text in enumerate(texts)], path)
    return path


@pytest.fixture
def run():
    return lambda *arguments, **options: CliRunner().invoke(cli, list(map(str, arguments)), **options)


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write
