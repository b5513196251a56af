"""The pipeline from a text to its result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cache, partial
from itertools import count, islice
from operator import attrgetter
from os import PathLike
from typing import TYPE_CHECKING

from standsfor._shortcut import Shortcut
from standsfor.core._frozen import Maker
from standsfor.document import Document, as_document
from standsfor.errors import InputError
from standsfor.finder import Finder, default_finder
from standsfor.mentions import link, link_each
from standsfor.result import Definition, Mention, Result, Span
from standsfor.structure import reconcile, structured

if TYPE_CHECKING:
    from standsfor.dictionary import Dictionaries, DictionarySource
    from standsfor.tagging import Tagger

_TAGGER_BATCH = 64
_BATCH_CHARACTERS = 160_000
_DOCUMENT_OVERHEAD = 200  # in characters, so that empty texts fill a batch too
_LONG_SPAN = attrgetter("long_span")
_make_result = Maker(Result)
_shortcut = cache(Shortcut)


class Extractor:
    """Finds definitions and mentions. Call it on one text, or `pipe` many; it pickles, and threads can share it.

    `model` is "compact", "cabace" or a model's folder. `dictionary` is "starter", a path, a `Dictionary`, a mapping
    from short forms to long forms, or a list of those, earlier ones first. `min_confidence` replaces the default
    threshold for definitions. `split_forms` also finds long forms that lie in several pieces, and are thus no slice of
    the text.
    """

    _split_forms = False  # for those pickled by the first release
    _finds_undefined = True

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        dictionary: DictionarySource | Iterable[DictionarySource] | None = None,
        *,
        min_confidence: float | None = None,
        split_forms: bool = False,
    ) -> None:
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(f"min_confidence must be between 0 and 1, not {min_confidence}")
        self._min_confidence = min_confidence
        self._split_forms = split_forms
        self.finder: Finder = default_finder()
        self.tagger: Tagger | None = None
        self.dictionaries: Dictionaries | None = None
        if model is not None:
            from standsfor.tagging import load_model

            self.finder, self.tagger = load_model(model)
        if dictionary:
            from standsfor.dictionary import open_dictionaries

            self.dictionaries = open_dictionaries(dictionary)

    def __call__(self, text: str | Document) -> Result:
        if self._has_no_options():
            return _shortcut().result(text)
        document = structured(as_document(text))
        if self.tagger is not None:
            return self._tagged(self.tagger, [document])[0]
        pairs = self._settled(document, self.finder.find(document.text, self._min_confidence, self._split_forms))
        return self._result(document, pairs, link(document, pairs, known=self.dictionaries))

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Result]:
        """One result for each text, in order and as they are needed. A list of short texts is the quickest to read."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; call the extractor itself on one")
        documents = map(_row, texts, count())
        if self.tagger is not None:
            while batch := list(map(structured, islice(documents, _TAGGER_BATCH))):
                yield from self._tagged(self.tagger, batch)
        elif isinstance(texts, (list, tuple)) and self._has_no_options():
            yield from _shortcut().results(in_batches(documents))
        elif isinstance(texts, (list, tuple)):
            for batch in in_batches(documents):
                yield from self._untagged(batch)
        else:  # The next text of a stream may be slow to come, so none is taken early.
            yield from map(partial(Extractor.__call__, self), documents)

    def _has_no_options(self) -> bool:
        is_bare = self.tagger is None and self.dictionaries is None and self._min_confidence is None
        return is_bare and self._finds_undefined and not self._split_forms and self.finder is default_finder()

    def _untagged(self, documents: list[Document]) -> list[Result]:
        """Each stage takes all the documents, which keeps it in the processor's cache and lets other threads run."""
        documents = list(map(structured, documents))
        pairs = list(map(self._settled, documents, self._found(documents)))
        mentions = link_each(documents, pairs, self.dictionaries, self._finds_undefined)
        return list(map(self._result, documents, pairs, mentions))

    def _tagged(self, tagger: Tagger, documents: list[Document]) -> list[Result]:
        results = []
        tagged = tagger.annotate([document.text for document in documents], self._found(documents))
        for document, tags in zip(documents, tagged, strict=True):
            pairs = self._settled(document, tags.definitions)
            mentions = link(document, pairs, tagged=tags.short_forms, known=self.dictionaries)
            results.append(self._result(document, pairs, mentions, tags.long_forms))
        return results

    def _found(self, documents: list[Document]) -> list[list[Definition]]:
        return self.finder.find_each([document.text for document in documents], self._min_confidence, self._split_forms)

    def _settled(self, document: Document, pairs: list[Definition]) -> list[Definition]:
        if self.dictionaries is not None:
            pairs = self.dictionaries.correct_edges(document.text, pairs)
        pairs = reconcile(document, pairs)
        if self._min_confidence is not None:
            pairs = [pair for pair in pairs if pair.confidence >= self._min_confidence]
        return pairs

    def _result(
        self, document: Document, pairs: list[Definition], mentions: list[Mention], tagged: Iterable[Span] = ()
    ) -> Result:
        if self.dictionaries is not None:
            mentions = self.dictionaries.guess(document, pairs, mentions)
        return _make_result(document, pairs, mentions, sorted({*map(_LONG_SPAN, pairs), *tagged}))


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Lists of a hundred abstracts or so, or of one long document. What came before an error is given before it."""
    batch: list[Document] = []
    size = 0
    try:
        for document in documents:
            batch.append(document)
            size += len(document.text) + _DOCUMENT_OVERHEAD
            if size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except Exception:
        yield batch
        raise
    if batch:
        yield batch


def without_undefined(extractor: Extractor) -> Extractor:
    """A copy for work that needs only the defined mentions. On a list of texts it may leave out the others."""
    hasty = copy(extractor)
    hasty._finds_undefined = extractor.dictionaries is not None
    return hasty


def with_guesses(result: Result) -> Result:
    """`result` with the starter's guesses at its undefined acronyms. Its definitions and spans stay as they are."""
    if all(mention.long_form for mention in result.mentions):
        return result
    return replace(result, mentions=_starter().guess(result.document, result.definitions, result.mentions))


@cache
def _starter() -> Dictionaries:
    from standsfor.dictionary import open_dictionaries

    return open_dictionaries("starter")


def _row(text: str | Document, index: int) -> Document:
    try:
        return as_document(text)
    except (TypeError, InputError) as error:
        raise type(error)(f"row {index}: {error}") from None


def definitions(text: str | Document) -> list[Definition]:
    """The pairs that a text defines, without their mentions: the fastest path."""
    return _shortcut().definitions(text)


def extract(text: str | Document) -> Result:
    """The definitions in a text, and every mention of an acronym."""
    return _shortcut().result(text)
