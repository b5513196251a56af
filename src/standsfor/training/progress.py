"""Progress of training. The library reports it; whoever wants to show it listens."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Listener(Protocol):
    """Shows progress to someone."""

    def advance(self, task: str, share: float, detail: str) -> None:
        """`task` is `share` done, from 0 to 1."""

    def say(self, message: str) -> None:
        """Something happened that is worth a line."""


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the progress of the work in this block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def advance(task: str, share: float, detail: str = "") -> None:
    """Report that `task` is `share` done."""
    if listener := _listener.get():
        listener.advance(task, share, detail)


def say(message: str) -> None:
    """Report an event."""
    if listener := _listener.get():
        listener.say(message)
