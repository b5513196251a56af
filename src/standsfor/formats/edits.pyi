from collections.abc import Iterable
from typing import NamedTuple

from standsfor.result import Span

class Edit(NamedTuple):
    span: Span
    text: str
    like: Span | None = None
    markup: str | None = None

def in_order(edits: Iterable[Edit]) -> list[Edit]: ...
def within(edits: list[Edit], start: int, end: int) -> list[Edit]: ...
def edited(text: str, edits: Iterable[Edit]) -> str: ...
def is_in_name(text: str, span: Span, in_doubt: bool = False) -> bool: ...
