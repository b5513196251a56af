"""pyab3p's classes."""

from collections.abc import Iterable
from dataclasses import dataclass

from standsfor.extractor import definitions


@dataclass(slots=True, eq=False, repr=False)
class AbbrOut:
    """One definition. Offsets count UTF-8 bytes; `prec` is its confidence, and `strat` its method."""

    short_form: str
    long_form: str
    short_form_offset: int
    long_form_offset: int
    prec: float
    strat: str

    def __repr__(self) -> str:
        return f"AbbrOut({self.short_form} -> {self.long_form})"


class Ab3p:
    """Stands in for `pyab3p.Ab3p`."""

    def get_abbrs(self, text: str | bytes) -> list[AbbrOut]:
        """The definitions in a string, or in its UTF-8 bytes."""
        errors = "surrogatepass"
        if isinstance(text, (bytes, bytearray)):
            errors = "surrogateescape"
            text = text.decode(errors=errors)
        if not isinstance(text, str):
            raise TypeError(f"expected a str or bytes, not {type(text).__name__}")
        pairs = definitions(text)
        byte = _byte_offsets(text, (span[0] for pair in pairs for span in (pair.short_span, pair.long_span)), errors)
        return [
            AbbrOut(
                pair.short_form,
                pair.long_form,
                byte[pair.short_span[0]],
                byte[pair.long_span[0]],
                pair.confidence,
                pair.method,
            )
            for pair in pairs
        ]


def _byte_offsets(text: str, offsets: Iterable[int], errors: str) -> dict[int, int]:
    found, done, size = {}, 0, 0
    for offset in sorted(offsets):
        size += len(text[done:offset].encode(errors=errors))
        found[offset], done = size, offset
    return found
