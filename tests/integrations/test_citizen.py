import importlib
import multiprocessing
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

import standsfor

TEXTS = ["A heat recovery unit (HRU) tells the BMS.", "", "Indoor air quality (IAQ) fell, and IAQ matters."]


@pytest.fixture(params=["glossary", "starter", None])
def extractor(request, glossary):
    return standsfor.Extractor(dictionary=glossary if request.param == "glossary" else request.param)


def test_extractors_and_results_pickle(extractor):
    results = list(extractor.pipe(TEXTS))
    assert list(pickle.loads(pickle.dumps(extractor)).pipe(TEXTS)) == results
    assert pickle.loads(pickle.dumps(results)) == results
    assert (results[1].definitions, results[1].mentions) == ([], [])


@pytest.mark.parametrize(
    "method", [name for name in ("fork", "spawn") if name in multiprocessing.get_all_start_methods()]
)
def test_multiprocessing(method, glossary):
    extractor = standsfor.Extractor(dictionary=[glossary, "starter"])
    expected = list(extractor.pipe(TEXTS))
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(extractor, TEXTS) == expected


def test_threads_share_an_extractor(extractor):
    texts = [f"{TEXTS[number % 3]} The CNN has {number} layers. " * (20 + number) for number in range(24)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(extractor, texts)) == list(extractor.pipe(texts))


@pytest.mark.parametrize("dtype", [object, "string"])
def test_pandas(dtype):
    pandas = pytest.importorskip("pandas")
    column, extractor = pandas.Series([*TEXTS, None], dtype=dtype), standsfor.Extractor()
    results = column.map(extractor, na_action="ignore")
    assert results[:3].tolist() == list(extractor.pipe(TEXTS))
    assert pandas.isna(results[3])
    assert pandas.DataFrame(results[0].definitions).long_form.tolist() == ["heat recovery unit"]
    with pytest.raises(TypeError, match="^row 3: "):
        list(extractor.pipe(column))


def test_datasets_map(glossary):
    datasets = pytest.importorskip("datasets")
    extractor = standsfor.Extractor(dictionary=[glossary, "starter"])

    def annotate(batch):
        return {"mentions": [list(map(asdict, result.mentions)) for result in extractor.pipe(batch["text"])]}

    table = datasets.Dataset.from_dict({"text": [*TEXTS, TEXTS[0]]})
    mapped = table.map(annotate, batched=True, num_proc=2)
    assert [mention["long_form"] for mention in mapped[3]["mentions"]] == [
        "heat recovery unit",
        "building management system",
    ]
    assert mapped[1]["mentions"] == []
    # The cache finds earlier work only if using an extractor does not change its hash.
    assert table.map(annotate, batched=True)._fingerprint == table.map(annotate, batched=True)._fingerprint
    with pytest.raises(TypeError, match="^row 1: "):
        datasets.Dataset.from_dict({"text": ["", None]}).map(annotate, batched=True)


@pytest.mark.parametrize(
    ("extra", "package"), [("spacy", "spacy"), ("langchain", "langchain_core"), ("llamaindex", "llama_index")]
)
def test_a_missing_extra_names_its_install_command(extra, package, monkeypatch):
    for name in {package, *(name for name in sys.modules if name.startswith(f"{package}."))}:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, f"standsfor.integrations.{extra}", raising=False)
    with pytest.raises(standsfor.MissingExtraError, match=rf'pip install "\.\[{extra}\]"'):
        importlib.import_module(f"standsfor.integrations.{extra}")
