"""Output formats. Each is a module with `write(results, out)`, which streams results to a text stream."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TextIO, cast

from standsfor.result import Result

Writer = Callable[[Iterable[Result], TextIO], None]

FORMATS = ("table", "jsonl", "csv", "bioc", "sdu", "brat", "html")


@dataclass(frozen=True)
class Piecewise:
    """A writer that renders each result by itself, so that workers can share the rendering."""

    render: Callable[[Result], str]
    head: str = ""
    between: str = ""
    tail: str = ""

    def __call__(self, results: Iterable[Result], out: TextIO) -> None:
        self.join(map(self.render, results), out)

    def join(self, pieces: Iterable[str], out: TextIO) -> None:
        """Write rendered results as one file."""
        out.write(self.head)
        for index, piece in enumerate(pieces):
            out.write(self.between + piece if index else piece)
        out.write(self.tail)


def writer(name: str) -> Writer:
    """The `write` of one of `FORMATS`."""
    return cast(Writer, import_module(f"standsfor.writers.{name}").write)
