"""What both kinds of reader do to their inputs and outputs."""

from collections.abc import Iterable, Iterator, Sequence

from standsfor.questions.reading import BEST, Reply

MAX_TOKENS = 512
"""The most subwords of a question with its passage. Passages are cut well below it."""

MAX_ANSWER_TOKENS = 32

_BATCH = 8


def by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indexes in batches of like length, so that little work goes into padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for start in range(0, len(order), _BATCH):
        yield order[start : start + _BATCH]


def best_distinct(passage: str, replies: Iterable[Reply]) -> list[Reply]:
    """The best replies, with a wording that the passage repeats kept once."""
    kept: dict[str, Reply] = {}
    for reply in sorted(replies, key=lambda reply: -reply.log_probability):
        kept.setdefault(passage[slice(*reply.span)].lower(), reply)
    return list(kept.values())[:BEST]
