"""What `ask` returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from standsfor.document import Location
from standsfor.result import Span


@dataclass(frozen=True, slots=True)
class Answer:
    """One thing that a short form may stand for. `location` is that of `short_span`.

    A `source` of "dictionary" marks a guess: it has no `long_span`, and its sentence is only a use of the short form.
    """

    short_form: str
    long_form: str
    confidence: float
    source: Literal["document", "dictionary"]
    method: str
    sentence: str
    short_span: Span
    long_span: Span | None
    location: Location
