"""One dictionary: a mined file, or a user's glossary."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from standsfor.dictionary.general import GeneralGuesser
from standsfor.dictionary.guesser import GlossaryGuesser, Guesser, MinedGuesser
from standsfor.dictionary.passage import Passage
from standsfor.dictionary.sense import Pairs, Sense
from standsfor.dictionary.store import STARTER_FILE, Store, is_sqlite
from standsfor.dictionary.usage import LAYOUT
from standsfor.document import Document, as_document
from standsfor.errors import InputError
from standsfor.text.short_forms import short_form_key

if TYPE_CHECKING:
    from standsfor.dictionary.glossary_file import Glossary

STARTER = "starter"


def path_of(source: str | os.PathLike[str]) -> Path:
    """The file that `source` names. The string "starter" is the built-in one; "./starter" is a path."""
    path = STARTER_FILE if source == STARTER else Path(source)
    if not path.is_file():
        cause = "a folder, not a dictionary" if path.is_dir() else "no such dictionary"
        raise InputError(f"{source}: {cause}; name a mined file, a glossary, or '{STARTER}'")
    return path


def _guesser_for(entries: Store | Glossary) -> Guesser:
    if not isinstance(entries, Store):
        return GlossaryGuesser(entries)
    return GeneralGuesser(entries) if entries.about.get("general") == LAYOUT else MinedGuesser(entries)


class Dictionary:
    """The senses of short forms. `source` is "starter", a mined file, or a glossary: a file, or a mapping.

    Iterating gives every sense. It pickles, and threads can share it.
    """

    def __init__(self, source: str | os.PathLike[str] | Pairs = STARTER) -> None:
        self._is_starter = source == STARTER
        found = source if isinstance(source, Mapping) else path_of(source)
        self._entries: Store | Glossary
        if isinstance(found, Path) and is_sqlite(found):
            self._entries = Store(found)
        else:
            from standsfor.dictionary.glossary_file import Glossary  # and with it the readers of tables

            self._entries = Glossary(found)
        self._guesser = _guesser_for(self._entries)
        self._source = os.fspath(self._entries.path if isinstance(source, Mapping) else source)

    def lookup(self, short_form: str, context: str | Document | None = None) -> list[Sense]:
        """The senses of `short_form`, best first: the commonest, or with a `context` the likeliest there."""
        senses = self._entries.senses(short_form_key(short_form))
        if context is None:
            return list(senses)
        passage = Passage(as_document(context).text)
        chances = self._guesser.chances(senses, short_form, passage, passage.places(short_form)) if senses else []
        ranked = sorted(zip(senses, chances, strict=True), key=lambda rated: -rated[1])
        return [replace(sense, confidence=round(chance, 4)) for sense, chance in ranked]

    def lookup_long_form(self, long_form: str) -> list[Sense]:
        """The senses that `long_form` spells, in any case, hyphenation or number, the commonest first."""
        return sorted(self._entries.senses_spelled(long_form), key=lambda sense: -sense.documents)

    def freq(self, long_form: str, short_form: str) -> int:
        """How often the corpus had `long_form (short_form`. It is 0 but for long forms and their nearby left edges."""
        return self._guesser.freq(long_form, short_form)

    def __contains__(self, short_form: object) -> bool:
        return isinstance(short_form, str) and bool(self._entries.senses(short_form_key(short_form)))

    def __iter__(self) -> Iterator[Sense]:
        return iter(self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._is_starter:  # It lies elsewhere on another machine.
            return Dictionary, ()
        return object.__new__, (Dictionary,), vars(self) | {"_guesser": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _guesser=_guesser_for(state["_entries"]))

    def __repr__(self) -> str:
        return f"Dictionary({self._source!r})"
