from collections.abc import Callable

from standsfor.formats.edits import Edit
from standsfor.result import Span

def strings_in(line: str, name: str) -> list[Span]: ...
def spliced(line: str, opening: int, text: str, edits: list[Edit], quoted: Callable[[str], str]) -> str | None: ...
