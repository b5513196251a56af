"""Reads model-written sentences with marked <short forms> and {long forms}."""

import re
from collections.abc import Iterator
from pathlib import Path

from standsfor.result import Span
from standsfor.training.finder.examples import Example, unmarked

_MARKS = str.maketrans("<>{}", "\x01\x02\x03\x04")


def marked_sentences(content: str) -> Iterator[tuple[str, list[Span], list[Span]]]:
    """The text, short forms and long forms of each line that is no comment."""
    return (unmarked(line.translate(_MARKS)) for line in re.findall(r"(?m)^[^#\n].*", content))


def written_examples() -> Iterator[Example]:
    """One for each short form of written.txt."""
    for text, shorts, longs in marked_sentences(Path(__file__).with_name("written.txt").read_text(encoding="utf-8")):
        for index, short in enumerate(shorts):
            yield Example(text, [(short, longs[index])] if longs else [], short)
