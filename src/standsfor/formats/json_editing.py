"""Edits the strings in one line of JSON, and leaves every other byte of it alone."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from json.encoder import encode_basestring_ascii

from standsfor.formats._json_strings import spliced, strings_in
from standsfor.formats.accents import cleaned
from standsfor.formats.edits import Edit, edited, within
from standsfor.result import Span
from standsfor.text.escaping import json_line

_decode = json.JSONDecoder(strict=False).decode


def with_field_edited(line: str, name: str, text: str, edits: list[Edit]) -> tuple[str, str] | None:
    """`line` with `edits` to one field's `text`, and its new text. None unless the new line then reads just so."""
    if edits[-1].span[1] > len(text):
        return None
    strings, new = strings_in(line, name), cleaned(edited(text, edits))
    quoted = encode_basestring_ascii if line.isascii() else json_line
    if len(strings) == 1 and (string := spliced(line, strings[0][0], text, edits, quoted)):
        return f"{line[: strings[0][0]]}{string}{line[strings[0][1] :]}", new
    after = edited(line, _changes(line, strings, edits, quoted))
    return (after, new) if _text_of(after, name) == new else None


def _text_of(line: str, name: str) -> str | None:
    """As the reader has it."""
    try:
        value = _decode(line.removeprefix("\ufeff"))[name]
        return cleaned(value if isinstance(value, str) else "\n\n".join(value))
    except (ValueError, KeyError, TypeError):
        return None


def _changes(line: str, strings: list[Span], edits: list[Edit], quoted: Callable[[str], str]) -> Iterator[Edit]:
    """For a list of strings, or one that the reader had to clean."""
    start = 0
    for left, right in strings:
        text = cleaned(_decode(line[left:right]))
        if inside := within(edits, start, start + len(text)):
            yield Edit((left, right), spliced(line, left, text, inside, quoted) or quoted(edited(text, inside)))
        start += len(text) + len("\n\n")
