"""The pipeline of an extractor without options. It enters Python only for a stage that has work to do on the text.

On a short text, the interpreter's way through the stages would take as long as the finder.
"""

cimport cython
from cpython.object cimport PyObject, PyObject_GenericSetAttr

from standsfor.core._frozen cimport Maker

from standsfor import document as limits
from standsfor.document import Document, as_document
from standsfor.finder import default_finder, may_hold_markdown
from standsfor.mentions._scan import Scans, scan
from standsfor.mentions.classifier import classifier
from standsfor.mentions.undefined import outside_quiet_regions
from standsfor.result import Definition, Result
from standsfor.structure import may_have_sections, opening_lines, reconcile, structured

cdef Maker DEFINITIONS = Maker(Definition), RESULTS = Maker(Result)
cdef int LONG_SPAN = Definition.__slots__.index("long_span")
cdef object new_object = object.__new__


@cython.final
cdef class Shortcut:
    cdef object finder, search, threshold, has_cues, has_openings, has_markdown, scan, loaded_classifier

    def __cinit__(self):
        self.finder = default_finder()
        self.search, self.threshold = self.finder.kernel.definitions, self.finder.threshold
        self.has_cues, self.has_openings, self.has_markdown = may_have_sections, opening_lines, may_hold_markdown
        self.scan = scan

    def definitions(self, text, /):
        if is_string(text) and not self.has_cues(text):
            return self.found(text)
        document = structured(as_document(text))
        return reconcile(document, self.found(document.text))

    def result(self, text, /):
        if is_string(text) and self.is_unstructured(text):
            pairs = self.found(text)
            return result_of(bare_document(text), pairs, self.scan(text, pairs, self.classifier(), True, False))
        document = structured(as_document(text))
        pairs = reconcile(document, self.found(document.text))
        return result_in_regions(document, pairs, self.scan(document.text, pairs, self.classifier(), True, False))

    def results(self, batches, /):
        """Each stage takes a whole batch, which keeps it in the processor's cache.

        A batch is scanned for mentions while the next is searched. With one long stretch without the GIL, and not two
        unequal ones, two threads seldom wait for each other.
        """
        cdef tuple earlier, waiting = ([], [], Scans([], [], self.classifier(), False, True))
        while True:
            try:
                batch = next(batches, None)
                earlier, waiting = waiting, None if batch is None else self.begun(batch, waiting[2])
            except Exception:
                yield from finished(waiting)
                raise
            yield from finished(earlier)
            if waiting is None:
                return

    cdef tuple begun(self, list batch, meanwhile):
        documents = [self.structured(document) for document in batch]
        texts = [document.text for document in documents]
        found = [
            reconcile(document, pairs) if document.regions or document.declarations else pairs
            for document, pairs in zip(documents, self.finder.find_each(texts, meanwhile=meanwhile))
        ]
        return documents, found, Scans(texts, found, self.classifier(), False, True)

    cdef bint is_unstructured(self, text) except -1:
        return not (self.has_openings(text) or self.has_cues(text))

    cdef structured(self, document):
        if document.origin is not None or not document.metadata and self.is_unstructured(document.text):
            return document
        return structured(document)

    cdef found(self, text):
        return self.finder.find(text) if self.has_markdown(text) else self.search(text, self.threshold, False)

    cdef classifier(self):
        if self.loaded_classifier is None:
            self.loaded_classifier = classifier()
        return self.loaded_classifier


cdef inline bint is_string(text) except -1:
    return isinstance(text, str) and len(<str>text) <= <Py_ssize_t>limits.MAX_CHARACTERS


cdef bare_document(text):
    """As `as_document`."""
    document = new_object(Document)
    PyObject_GenericSetAttr(document, "id", "")
    PyObject_GenericSetAttr(document, "text", text)
    PyObject_GenericSetAttr(document, "metadata", {})
    return document


def finished(tuple begun):
    documents, found, scans = begun
    for document, pairs, mentions in zip(documents, found, scans.mentions()):
        yield result_in_regions(document, pairs, mentions)


cdef result_in_regions(document, pairs, mentions):
    return result_of(document, pairs, outside_quiet_regions(document, mentions) if document.regions else mentions)


cdef result_of(document, list pairs, mentions):
    cdef list spans = [DEFINITIONS.field(pair, LONG_SPAN) for pair in pairs]
    cdef Py_ssize_t at
    for at in range(1, len(spans)):
        if not spans[at - 1][0] < spans[at][0]:
            spans = sorted(set(spans))
            break
    return RESULTS.make([<PyObject*>document, <PyObject*>pairs, <PyObject*>mentions, <PyObject*>spans])
