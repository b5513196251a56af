from importlib.util import find_spec

import pytest

from standsfor import Extractor
from standsfor.tagging.folder import locate

pytestmark = pytest.mark.skipif(
    not (find_spec("standsfor_models") and find_spec("onnxruntime")), reason="needs standsfor-models and onnxruntime"
)


@pytest.fixture(scope="module")
def extractor():
    return Extractor(model="compact")


@pytest.mark.parametrize(
    ("before", "long_form", "short_form", "after"),
    [
        ("We fitted a", "hidden Markov model", "HMM", "to each track."),
        ("Hier, l'", "Organisation internationale pour les migrations", "IOM", "a ouvert un bureau."),
        ("Ayer, el", "Fondo de las Naciones Unidas para la Infancia", "UNICEF", "abrió una oficina."),
    ],
)
def test_it_finds_plain_and_translated_names(extractor, before, long_form, short_form, after):
    result = extractor(f"{before} {long_form} ({short_form}) {after}")
    assert [(pair.short_form, pair.long_form) for pair in result.definitions] == [(short_form, long_form)]


def test_it_invents_nothing_in_plain_prose(extractor):
    result = extractor("We walked to the old harbour (which was closed) and then, at last, went home to London.")
    assert (result.mentions, result.long_forms) == ([], [])


def test_it_is_small():
    assert sum(file.stat().st_size for file in locate("compact").iterdir()) < 15e6
