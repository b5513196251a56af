from collections.abc import Sequence

from standsfor.result import Definition, Mention, Span

SECTIONS: dict[str, int]

class WordLists:
    def __init__(self, sections: dict[str, list[str]]) -> None: ...

def scan(
    text: str,
    definitions: Sequence[Definition],
    sites: list[tuple[Span, int, tuple[str, ...]]],
    lists: WordLists,
    guess: bool,
    keep_rejected: bool,
) -> list[Mention]: ...
