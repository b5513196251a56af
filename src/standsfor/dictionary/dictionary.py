"""One dictionary: a mined file, or a user's glossary."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from standsfor.dictionary.glossary_file import SUFFIXES, Glossary
from standsfor.dictionary.guesser import Context, chances
from standsfor.dictionary.keys import short_form_key
from standsfor.dictionary.sense import Sense
from standsfor.dictionary.store import Store, is_sqlite
from standsfor.document import Document, as_document
from standsfor.errors import InputError

STARTER = "starter"


def path_of(source: str | os.PathLike[str]) -> Path:
    """The file that `source` names. The string "starter" is the built-in one; "./starter" is a path."""
    path = Path(__file__).with_name("starter.sqlite") if source == STARTER else Path(source)
    if not path.is_file():
        cause = "a folder, not a dictionary" if path.is_dir() else "no such dictionary"
        raise InputError(f"{source}: {cause}; name a mined file, a glossary, or '{STARTER}'")
    return path


class Dictionary:
    """The senses of short forms. `source` is "starter", a mined file, or a CSV, TSV, XLSX or JSON glossary.

    Iterating gives every sense. It pickles, and threads can share it.
    """

    def __init__(self, source: str | os.PathLike[str] = STARTER) -> None:
        self._source = os.fspath(source)
        self._is_starter = source == STARTER
        path = path_of(source)
        self._entries: Store | Glossary
        if is_sqlite(path):
            self._entries = Store(path)
        elif path.name.lower().removesuffix(".gz").endswith(SUFFIXES):
            self._entries = Glossary(path)
        else:
            raise InputError(
                f"{path}: not a dictionary made by `standsfor mine`, nor a CSV, TSV, XLSX or JSON glossary"
            )

    def lookup(self, short_form: str, context: str | Document | None = None) -> list[Sense]:
        """The senses of `short_form`, best first: the commonest, or with a `context` the likeliest there."""
        senses = self._entries.senses(short_form_key(short_form))
        if context is None or not senses:
            return list(senses)
        likelihoods = chances(self._entries, senses, short_form, Context(as_document(context).text))
        rated = [replace(sense, confidence=chance) for sense, chance in zip(senses, likelihoods, strict=True)]
        return sorted(rated, key=lambda sense: -(sense.confidence or 0))

    def lookup_long_form(self, long_form: str) -> list[Sense]:
        """The senses that `long_form` spells, in any case, hyphenation or number, the commonest first."""
        return sorted(self._entries.senses_spelled(long_form), key=lambda sense: -sense.documents)

    def freq(self, long_form: str, short_form: str) -> int:
        """How often the corpus had `long_form (short_form`. It is 0 but for long forms and their nearby left edges."""
        return self._entries.freq(long_form, short_form)

    def __contains__(self, short_form: object) -> bool:
        return isinstance(short_form, str) and bool(self._entries.senses(short_form_key(short_form)))

    def __iter__(self) -> Iterator[Sense]:
        return iter(self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        # The starter lies elsewhere on another machine.
        return (Dictionary, ()) if self._is_starter else (object.__new__, (Dictionary,), self.__dict__)

    def __repr__(self) -> str:
        return f"Dictionary({self._source!r})"
