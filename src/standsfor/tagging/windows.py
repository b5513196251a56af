"""Overlapping windows, so that a model with a length limit reads a text of any length."""

from typing import NamedTuple


class Window(NamedTuple):
    """Token indexes: the model reads `[start, stop)`, and its word counts for `[keep_start, keep_stop)`."""

    start: int
    stop: int
    keep_start: int
    keep_stop: int

    @property
    def kept(self) -> slice:
        """The kept tokens, counted from the window's start."""
        return slice(self.keep_start - self.start, self.keep_stop - self.start)


def windows(length: int, size: int, overlap: int) -> list[Window]:
    """Cover `length` tokens with windows of at most `size`, of which neighbours share `overlap`.

    The kept parts tile the text and meet in the middle of each overlap. Join their scores and decode once, and no
    span is lost or doubled at an edge. The windows are of about one length, so the last is never a scrap.
    """
    if not 0 <= overlap < size:
        raise ValueError(f"the overlap ({overlap}) must be smaller than the window ({size})")
    if length <= size:
        return [Window(0, length, 0, length)] if length else []
    count = -(-(length - overlap) // (size - overlap))
    cuts = [index * (length - overlap) // count for index in range(count + 1)]
    edges = [0, *(cut + overlap // 2 for cut in cuts[1:-1]), length]
    return [Window(cuts[at], cuts[at + 1] + overlap, edges[at], edges[at + 1]) for at in range(count)]
