"""Answers "What does this short form stand for?" for one document."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Literal

from standsfor.document import Document
from standsfor.questions.answer import Answer
from standsfor.questions.asker import Asker, checked

if TYPE_CHECKING:
    from standsfor.dictionary import DictionarySource

__all__ = ["Answer", "ask"]


def ask(
    short_form: str,
    text: str | Document,
    *,
    reader: str | PathLike[str] | None = None,
    dictionary: DictionarySource | Iterable[DictionarySource] | None = None,
    reranker: Literal["full", "paper"] = "full",
) -> list[Answer]:
    """What `short_form` stands for in `text`, best first; an empty list if the text does not say.

    `reader` is a Hugging Face question-answering model's name or folder; it finds definitions that follow no pattern,
    and stays loaded between calls. `dictionary` is as for `Extractor`: it lends its counts to the reranker, and guesses
    if the text has no answer. `reranker="paper"` ranks the reader's answers by rank, first letter and count alone.
    """
    return Asker(reader, dictionary, reranker)(checked(short_form), text)
