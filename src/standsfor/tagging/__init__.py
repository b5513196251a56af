"""Optional models that tag short and long forms token by token."""

from collections.abc import Sequence
from importlib import import_module
from os import PathLike
from typing import NamedTuple, Protocol

from standsfor.errors import InputError
from standsfor.result import Definition, Span
from standsfor.tagging.folder import locate, read_manifest

_ARCHITECTURES = ("cabace", "compact")


class Tagged(NamedTuple):
    """What a tagger and the finder together make of one text."""

    definitions: list[Definition]
    short_forms: list[tuple[Span, float]]
    """Every tagged short form, paired or not, with its confidence."""
    long_forms: list[Span]
    """Every tagged long form, paired or not."""


class Tagger(Protocol):
    """A loaded model. It pickles as its folder's path, and threads can share it."""

    def annotate(self, texts: Sequence[str], found: Sequence[list[Definition]]) -> list[Tagged]:
        """Tag each text, pair its forms, and merge them with the definitions that the finder `found` in it."""


def load_tagger(model: str | PathLike[str]) -> Tagger:
    """The tagger that `model` names: "compact", "cabace" or a model's folder."""
    folder = locate(model)
    architecture = read_manifest(folder)["architecture"]
    if architecture not in _ARCHITECTURES:
        raise InputError(f"{folder}: holds a {architecture!r} model, and only cabace and compact models can tag")
    tagger: Tagger = import_module(f"{__name__}.{architecture}").load(folder)
    return tagger
