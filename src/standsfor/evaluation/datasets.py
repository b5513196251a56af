"""Loads labelled data: BioC pairs, SDU-22 spans, BIO tags (SciAI JSON or CoNLL columns) and brat."""

from __future__ import annotations

import gzip
import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from standsfor.errors import InputError
from standsfor.evaluation.samples import Dataset, Kind, Pair, Sample
from standsfor.result import Span, form

__all__ = ["Dataset", "Pair", "Sample", "is_disambiguation", "load_dataset"]

_SHORT_LABELS = {"short", "shortform", "sf", "ac", "acronym", "acronyms", "abbr", "abbrev", "abbreviation"}
_LONG_LABELS = {"long", "longform", "longforms", "lf", "expansion", "definition"}


def load_dataset(path: str | PathLike[str], *, skip_bad: bool = False) -> Dataset:
    """Load a labelled file, or brat files (a folder, or one .ann), telling the format by the content.

    A bad span or tag raises `InputError`; with `skip_bad` that label is left out and listed in `Dataset.skipped`.
    """
    path = Path(path)
    if path.is_dir() or path.suffix.lower() == ".ann" or (path.suffix == ".txt" and path.with_suffix(".ann").exists()):
        from standsfor.evaluation.brat import load_brat

        return load_brat(path, Dataset("brat", skip_bad=skip_bad))
    content = read_bytes(path)
    if re.match(rb"<(\?xml|!|collection)", _opening(content)):
        from standsfor.evaluation.bioc import load_bioc

        return load_bioc(content, str(path), Dataset("bioc", skip_bad=skip_bad))
    text = decode(content, str(path))
    if is_json(content):
        return _load_records(json_records(text, str(path)), str(path), skip_bad)
    return _load_columns(text, str(path), Dataset("bio", skip_bad=skip_bad))


def is_disambiguation(path: str | PathLike[str]) -> bool:
    """Whether `path` is an SDU disambiguation set, whose records have one `acronym` each."""
    if not Path(path).is_file():
        return False
    opening = read_bytes(Path(path))[:200_000].replace(b"\0", b"")
    return re.search(rb'[{,]\s*"acronym"\s*:', opening) is not None


def is_json(content: bytes) -> bool:
    """Whether a file opens as JSON records do; a column file can open with a bracket too."""
    return re.match(rb'\[\s*[{\]]|\{\s*["}]', _opening(content)) is not None


def _opening(content: bytes) -> bytes:
    return content[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def read_bytes(path: Path) -> bytes:
    """A file's content, unpacked if it is gzipped."""
    try:
        content = path.read_bytes()
        return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def decode(content: bytes, name: str) -> str:
    """A file's text, with its line ends as they are."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: byte {error.start} is not UTF-8; save the file as UTF-8") from None


def json_records(text: str, name: str) -> list[dict[str, Any]]:
    """The objects in a JSON list, or in JSON lines."""
    number = 0
    try:
        if text.lstrip().startswith("["):
            records = json.loads(text)
        else:
            records = []
            for number, line in enumerate(text.split("\n")):  # noqa: B007 (the error message uses it)
                records += [json.loads(line)] if line.strip() else []
    except json.JSONDecodeError as error:
        raise InputError(f"{name}: line {number + error.lineno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: JSON that is nested too deeply, or has an enormous number") from None
    for index, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"{name}: record {index} is not a JSON object")
    return list(records)


def record_id(record: Mapping[str, Any], number: int) -> str:
    """A record's id as a string; without one, its number."""
    return str(record.get("ID", record.get("id", number)))


def _load_records(records: list[dict[str, Any]], name: str, skip_bad: bool) -> Dataset:
    kind: Kind = "bio" if records and "tokens" in records[0] else "sdu"
    dataset = Dataset(kind, skip_bad=skip_bad)
    for number, record in enumerate(records, 1):
        id = record_id(record, number)
        place = f"{name}: record {id}"
        if kind == "bio":
            tags = record.get("labels", record.get("ner_tags", record.get("tags")))
            dataset.samples.append(bio_sample(id, record.get("tokens"), tags, dataset, place))
            continue
        text = record.get("text")
        if not isinstance(text, str) or "acronyms" not in record or "long-forms" not in record:
            raise InputError(f'{place}: expected "text", "acronyms" and "long-forms", or "tokens" and "labels"')
        short, long = (dataset.valid_spans(record[key], text, place) for key in ("acronyms", "long-forms"))
        dataset.samples.append(Sample(id, text, short, long))
    return dataset


def _load_columns(text: str, name: str, dataset: Dataset) -> Dataset:
    """One token a line with its tag in the last column, and a blank line after each sample."""
    for number, rows in _sentences(text):
        if bad := next((row for row in rows if len(row) < 2 or not re.match(r"O$|[BIESLU]-", row[-1], re.I)), None):
            raise InputError(
                f"{name}: line {number + rows.index(bad)}: expected a token and its BIO tag; "
                "labelled data is BioC XML, SDU or SciAI JSON, BIO columns, or brat"
            )
        tokens, tags = [row[0] for row in rows], [row[-1] for row in rows]
        dataset.samples.append(
            bio_sample(str(len(dataset.samples) + 1), tokens, tags, dataset, f"{name}: line {number}")
        )
    return dataset


def _sentences(text: str) -> Iterator[tuple[int, list[list[str]]]]:
    rows: list[list[str]] = []
    for number, line in enumerate([*re.split(r"\r\n?|\n", text), ""], 1):
        if not rows and (
            line.startswith("-DOCSTART-") or (line.startswith("# ") and not re.search(r"\s(O|[BI]-\S+)$", line))
        ):
            continue
        if line.strip():
            rows.append(line.strip().split("\t") if "\t" in line.strip() else line.split())
        elif rows:
            yield number - len(rows), rows
            rows = []


def label_role(label: str) -> str | None:
    """ "short" or "long" for the names that data sets give those labels, such as "B-AC" less its prefix."""
    name = re.sub(r"[\W_]", "", label.lower())
    return "short" if name in _SHORT_LABELS else "long" if name in _LONG_LABELS else None


def bio_sample(id: str, tokens: object, tags: object, dataset: Dataset, place: str) -> Sample:
    """Tagged tokens as a sample whose text is the tokens joined by spaces."""
    if not (_is_strings(tokens) and _is_strings(tags)):
        raise InputError(f'{place}: expected lists of strings in "tokens" and "labels"')
    assert isinstance(tokens, Sequence) and isinstance(tags, Sequence)
    if len(tokens) != len(tags):
        raise InputError(f"{place}: {len(tokens)} tokens but {len(tags)} tags")
    spans: dict[str, list[Span]] = {"short": [], "long": []}
    start, open_role = 0, None
    for token, tag in zip(tokens, tags, strict=True):
        end, prefix = start + len(token), tag[:1].upper()
        role = label_role(tag[2:]) if tag[1:2] == "-" else None
        if role is None and tag.upper() not in ("O", "B-O"):
            dataset.reject(f"{place}: the tag '{tag}' is not O, B-short, I-short, B-long or I-long")
        elif role is not None and role == open_role and prefix in "IEL":
            spans[role][-1] = (spans[role][-1][0], end)
        elif role is not None:
            spans[role].append((start, end))
        start, open_role = end + 1, role
    text = " ".join(tokens)
    short, long = (tuple(span for span in spans[role] if form(text, span)) for role in ("short", "long"))
    return Sample(id, text, short, long)


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
