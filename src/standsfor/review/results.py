"""Lets each tool take a string, a document or a finished result."""

from collections.abc import Callable, Iterable, Iterator

from standsfor.document import Document, as_document
from standsfor.extractor import extract
from standsfor.result import Result
from standsfor.structure import with_sections

Text = str | Document | Result
Extract = Callable[[Document], Result]


def result_of(text: Text, extractor: Extract = extract) -> Result:
    """A bare string is first given the structure that a text file would get."""
    if isinstance(text, Result):
        return text
    return extractor(text if isinstance(text, Document) else with_sections(as_document(text)))


def results_of(texts: Text | Iterable[Text]) -> Iterator[Result]:
    """One result for one text, or one for each of many."""
    many = isinstance(texts, Iterable) and not isinstance(texts, (str, bytes))
    return map(result_of, texts if many else [texts])  # type: ignore[arg-type]
