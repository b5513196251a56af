"""Readers: Hugging Face models that point at the answer in a passage."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from standsfor.errors import MissingExtraError
from standsfor.result import Span

BEST = 5
"""How many replies a reader gives to one question."""


class Question(NamedTuple):
    """What a short form stands for, by one passage."""

    short_form: str
    passage: str

    @property
    def wording(self) -> str:
        return f"What does {self.short_form} stand for?"


class Reply(NamedTuple):
    """A span of the passage, and the logarithm of the probability that the reader gives it."""

    span: Span
    log_probability: float


class Reader(Protocol):
    def read(self, questions: Sequence[Question]) -> list[list[Reply]]:
        """For each question, up to `BEST` replies, best first."""


def load_reader(model: str | os.PathLike[str]) -> Reader:
    """The reader with this name on the Hugging Face Hub, or in this folder. The last two stay loaded."""
    name = os.fspath(model)
    return _load(os.path.realpath(name) if os.path.isdir(name) else name)  # noqa: PTH112


@lru_cache(maxsize=2)
def _load(name: str) -> Reader:
    try:
        from standsfor.questions.reading.loading import load
    except ImportError as error:
        raise MissingExtraError.of("train", "a reader") from error
    return load(name)
