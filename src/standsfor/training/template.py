"""The paper's template for the sequence-to-sequence baseline: "<Acronyms> LNS <Long-Forms> Language Neural System"."""

import re
from collections.abc import Iterable, Iterator

from standsfor.evaluation.samples import Sample
from standsfor.result import Span, form
from standsfor.tagging.bio import Tags

# T5's vocabulary has no "<", so the markers are read back without it.
_TEMPLATE = re.compile(r"(?:<?Acronyms>)?(.*?)(?:<?Long-Forms>(.*))?", re.DOTALL)


def written(sample: Sample) -> str:
    """What the model should write for `sample`: each form once, in the order of the text."""
    short, long = (
        ", ".join(dict.fromkeys(form(sample.text, span) for span in sorted(spans)))
        for spans in (sample.short_spans, sample.long_spans)
    )
    return " ".join(f"<Acronyms> {short} <Long-Forms> {long}".split())


def found(text: str, output: str) -> Tags:
    """Every place where `text` has a form that the model wrote. A short form inside a long one is part of that."""
    parts = _TEMPLATE.fullmatch(output.strip())
    assert parts is not None
    long = _apart(_places(text, parts[2] or ""), [])
    short = _apart(_places(text, parts[1]), long)
    return Tags([(span, 1.0) for span in short], [(span, 1.0) for span in long])


def _places(text: str, listed: str) -> Iterator[Span]:
    """Forms may hold commas themselves, so the longest run of items that the text has counts as one form."""
    items = [item for item in listed.split(",") if item.strip()]
    while items:
        for size in range(len(items), 0, -1):
            pattern = r"\s+".join(map(re.escape, ",".join(items[:size]).split()))
            if spans := [match.span() for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", text)]:
                yield from spans
                break
        del items[:size]


def _apart(spans: Iterable[Span], taken: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if not any(start < other_end and other_start < end for other_start, other_end in taken + kept):
            kept.append((start, end))
    return sorted(kept)
