"""How a long run tells its caller how far it has come."""

from dataclasses import dataclass
from typing import Protocol


class Progress(Protocol):
    """Where a run counts its work: `done` of `total`, in any one unit."""

    label: str
    total: float | None
    done: float
    documents: int


@dataclass
class Unwatched:
    """Progress that nobody looks at."""

    label: str = ""
    total: float | None = None
    done: float = 0
    documents: int = 0
