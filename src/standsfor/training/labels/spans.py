"""Writes our labels in the span format that recipes read: python -m standsfor.training.labels.spans SOURCES."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from standsfor.core.atomic import replacing
from standsfor.result import Span
from standsfor.training.finder.written import marked_sentences
from standsfor.training.labels.records import Labelled, occurrences
from standsfor.training.labels.store import DATASETS, load_labels

Spanned = tuple[str, list[Span], list[Span]]
"""A text, its short forms and its long forms."""


def passage_spans(labelled: Labelled) -> Spanned:
    """Every use of each acronym, and every right long form that is in one piece."""
    text, pairs = labelled.passage.text, labelled.pairs
    forms = {*labelled.undefined, *(pair.short_form for pair in pairs)}
    short_spans = {pair.short_span for pair in pairs}.union(*(occurrences(form, text) for form in forms))
    long_spans = {form.spans[0] for pair in pairs for form in pair.long_forms if len(form.spans) == 1}
    return text, sorted(short_spans), sorted(long_spans)


def written_spans(marked: str) -> Iterator[Spanned]:
    """Each sentence as it is written, and with its punctuation set apart, as tokenised corpora have it."""
    yield from marked_sentences(marked)
    yield from marked_sentences(re.sub(r"(?m) *([(),:;\[\]]|\.$) *", r" \1 ", marked))


def write_spans(file: Path, samples: Iterable[Spanned]) -> None:
    records = [
        {"ID": str(number), "text": text, "acronyms": shorts, "long-forms": longs}
        for number, (text, shorts, longs) in enumerate(samples)
    ]
    with replacing(file) as scratch:
        scratch.write_text(json.dumps(records), encoding="utf-8")


if __name__ == "__main__":
    root = Path(sys.argv[1])
    write_spans(root / "vietnamese.json", written_spans((DATASETS / "vietnamese.txt").read_text(encoding="utf-8")))
    write_spans(root / "dev-spans.json", map(passage_spans, load_labels(DATASETS / "dev.jsonl", root).passages))
