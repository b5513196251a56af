from collections.abc import Sequence

from standsfor.core._task import Task
from standsfor.mentions._classifier import Classifier
from standsfor.result import Definition, Mention, Span

def scan(
    text: str, definitions: Sequence[Definition], classifier: Classifier, guess: bool, keep_rejected: bool, /
) -> list[Mention]: ...
def chances(text: str, classifier: Classifier) -> list[tuple[Span, list[float]]]: ...

class Scans(Task):
    def __init__(
        self,
        texts: list[str],
        definitions: list[list[Definition]],
        classifier: Classifier,
        keep_rejected: bool,
        undefined: bool,
    ) -> None: ...
    def mentions(self) -> list[list[Mention]]: ...
