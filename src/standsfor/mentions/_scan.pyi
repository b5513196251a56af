from collections.abc import Sequence

from standsfor.mentions._classifier import Classifier
from standsfor.result import Definition, Mention, Span

def scan(
    text: str, definitions: Sequence[Definition], classifier: Classifier, guess: bool, keep_rejected: bool, /
) -> list[Mention]: ...
def scan_each(
    texts: list[str],
    definitions: list[list[Definition]],
    classifier: Classifier,
    keep_rejected: bool,
    undefined: bool,
    /,
) -> list[list[Mention]]: ...
def chances(text: str, classifier: Classifier) -> list[tuple[Span, list[float]]]: ...
