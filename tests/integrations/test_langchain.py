import asyncio
import pickle

import pytest

from standsfor import InputError
from standsfor.integrations import QueryExpander

splitters = pytest.importorskip("langchain_text_splitters")

from langchain_core.documents import Document  # noqa: E402
from langchain_core.runnables import RunnableLambda  # noqa: E402

from standsfor.integrations.langchain import AcronymTransformer  # noqa: E402

FOOTER = "\n\nHRU: heat recovery unit"


def splitter(**options):
    return splitters.RecursiveCharacterTextSplitter(**{"chunk_size": 100, "chunk_overlap": 0, **options})


def footers(chunks):
    return [chunk.page_content.endswith(FOOTER) for chunk in chunks]


def test_it_wraps_a_splitter(manual):
    documents = [Document(manual, metadata={"owner": "site"})]
    plain = splitter(add_start_index=True).split_documents(documents)
    chunks = AcronymTransformer(splitter(add_start_index=True)).split_documents(documents)
    assert chunks[:2] == plain[:2]
    assert chunks[2] == Document(plain[2].page_content + FOOTER, metadata=plain[2].metadata)


def test_it_follows_a_splitter_and_leaves_its_chunks_alone(manual):
    plain = splitter().split_documents([Document(manual, metadata={"source": "a"})])
    plain[2].id = "third"
    chunks = AcronymTransformer(into="metadata").transform_documents(iter(plain))
    assert [chunk.metadata["acronyms"] for chunk in chunks] == ["", "", "HRU: heat recovery unit"]
    assert (chunks[2].page_content, chunks[2].id) == (plain[2].page_content, "third")
    assert plain[2].metadata == {"source": "a"}


@pytest.mark.parametrize(("size", "overlap"), [(20, 0), (30, 15), (45, 20)])
def test_wherever_the_cuts_fall(manual, size, overlap):
    documents, cutter = [Document(manual, metadata={"source": "a"})], splitter(chunk_size=size, chunk_overlap=overlap)
    chunks = AcronymTransformer(cutter).transform_documents(documents)
    assert chunks == AcronymTransformer().transform_documents(cutter.split_documents(documents))
    assert all(("HRU" in chunk.page_content) <= ("heat recovery unit" in chunk.page_content) for chunk in chunks)


def test_a_splitter_that_rewrites_the_text(manual):
    cutter = splitters.CharacterTextSplitter(" ", chunk_size=60, chunk_overlap=0)
    chunks = AcronymTransformer(cutter).transform_documents([Document(manual.replace(" ", "  "))])
    assert any(footers(chunks))


@pytest.mark.parametrize(
    ("first", "second", "options", "shared"),
    [
        ({"source": "a.pdf", "page": 0}, {"source": "a.pdf", "page": 1}, {}, True),
        ({"source": "a.pdf"}, {"source": "b.pdf"}, {}, False),
        ({"source": "a.csv", "row": 0}, {"source": "a.csv", "row": 1}, {}, False),
        ({}, {}, {}, False),
        ({"id": 0}, {"id": 0}, {"document_key": "id"}, True),
        ({"source": "wiki"}, {"source": "wiki"}, {"document_key": None}, False),
    ],
)
def test_what_counts_as_one_document(first, second, options, shared):
    documents = [Document("A heat recovery unit (HRU).", metadata=first), Document("The HRU hums.", metadata=second)]
    for cutter in (None, splitter()):
        assert footers(AcronymTransformer(cutter, **options).transform_documents(documents)) == [False, shared]


def test_pickled_asynchronous_and_repeated(manual):
    transformer = pickle.loads(pickle.dumps(AcronymTransformer(splitter())))
    chunks = asyncio.run(transformer.atransform_documents([Document(manual, metadata={"source": "a"})]))
    assert footers(chunks) == [False, False, True]
    assert AcronymTransformer().transform_documents(chunks) == chunks


def test_empty_and_bad_input():
    assert AcronymTransformer().transform_documents([Document("")]) == [Document("")]
    assert AcronymTransformer(splitter()).transform_documents([Document("")]) == []
    with pytest.raises(TypeError, match="row 1: .*NoneType"):
        AcronymTransformer().transform_documents([Document(""), None])
    with pytest.raises(InputError, match="metadata"):
        AcronymTransformer(into="meta")


def test_query_expansion_in_a_chain(glossary):
    chain = QueryExpander(glossary) | RunnableLambda(str.split)
    assert chain.invoke("HRU") == ["HRU", "heat", "recovery", "unit"]
