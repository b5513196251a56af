from collections.abc import Callable

from standsfor.formats.edits import Edit
from standsfor.result import Result
from standsfor.review.replacements import Options

class Speller:
    has_work: bool
    spelled: list[Edit]
    left_alone: int
    def __init__(self, result: Result, options: Options, is_taken: Callable[[Edit], bool]) -> None: ...
    def changes(self) -> list[Edit]: ...
