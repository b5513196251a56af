"""Carries an expansion back into the files and records that the text came from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from standsfor.errors import InputError
from standsfor.readers.source import Input, open_source
from standsfor.readers.source import Options as ReadingOptions
from standsfor.result import Result, Span
from standsfor.review.escaping import for_latex, for_markdown
from standsfor.review.expansion import apply
from standsfor.review.replacements import Options, Replacement, replacements

REWRITABLE: dict[str, Callable[[str], str]] = {"text": str, "markdown": for_markdown, "latex": for_latex}
"""The formats that come back as themselves, and how each takes new words."""

_OMITTED = "\ufffc"


def rewritten_files(result: Result, options: Options, main: Input | None = None) -> dict[str, bytes]:
    """The document's own file, then each included one that changes. `main` stands in for a file that has no path."""
    document = result.document
    escape = REWRITABLE.get(document.metadata.get("format", ""))
    if escape is None or (document.id == "-" and main is None):
        raise InputError(f"{document.id or 'text'}: only text, Markdown and LaTeX files can be rewritten; use .text")
    by_file: dict[str, dict[Span, str]] = {document.id: {}}
    for span, words in replacements(result, options, document.source_span):
        # A long form with maths in it has a hole in the text, and cannot be written out from there.
        if _OMITTED not in words and (place := document.source_span(span)):
            by_file.setdefault(document.locate(span[0]).file or document.id, {})[place] = escape(words)
    files = {}
    for name, changes in by_file.items():
        own = name == document.id
        reading = ReadingOptions(encoding=document.metadata.get("encoding") if own else None)
        with open_source(main if own and main else name, reading) as source:
            try:
                files[name] = source.encode(apply(source.text, [Replacement(*c) for c in sorted(changes.items())]))
            except UnicodeEncodeError as error:
                missing = error.object[error.start]
                raise InputError(f"{name}: {source.encoding} has no {missing!r}; save the file as UTF-8") from None
    return files


def rewritten_record(result: Result, options: Options) -> dict[str, Any]:
    """A JSONL record with its text fields spelled out, and the others as they were."""
    document = result.document
    record = dict(document.metadata["record"])
    changes = replacements(result, options)
    starts = [change.span[0] for change in changes]

    def spelled(value: str, start: int, end: int) -> str:
        inside = changes[bisect_right(starts, start - 1) : bisect_right(starts, end - 1)]
        shifted = [Replacement((left - start, right - start), words) for (left, right), words in inside]
        return apply(document.text[start:end], shifted) if inside else value

    for region in document.regions:
        if region.kind == "passage" and region.label in record:
            value = record[region.label]
            if isinstance(value, str):
                record[region.label] = spelled(value, *region.span)
            else:
                parts = zip(value, _spans_of_parts(value, region.span[0]), strict=True)
                record[region.label] = [spelled(part, *span) for part, span in parts]
    return record


def _spans_of_parts(parts: list[str], start: int) -> list[Span]:
    """Where the reader put each string of a list: composed, and joined by blank lines."""
    from unicodedata import normalize

    spans = []
    for part in parts:
        spans.append((start, start + len(normalize("NFC", part))))
        start = spans[-1][1] + 2
    return spans
