"""What `check` reports."""

from dataclasses import dataclass
from typing import Any

from standsfor.document import Location
from standsfor.result import Span

RULES = {
    "undefined": "An acronym is used and never defined.",
    "used-before-defined": "An acronym is used before its definition.",
    "defined-twice": "The same definition is given again in one scope.",
    "conflicting": "One short form has two meanings, or one long form has two short forms.",
    "unused": "An acronym is defined and not used.",
    "long-form-reused": "A term is spelled out again after its short form was defined.",
    "inconsistent": "One short form is spelled in several ways.",
    "list-mismatch": "The list of abbreviations lacks an entry, has a stale one, or disagrees with the text.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. `span` slices the text of the document whose id is `document`."""

    rule: str
    short_form: str
    message: str
    location: Location
    document: str
    span: Span
    suggestion: str | None = None
    """The long form to define, or the spelling to use."""
    related: Location | None = None
    """The other place that the message speaks of."""

    def as_dict(self) -> dict[str, Any]:
        """The finding as `--format jsonl` writes it."""
        return {
            "rule": self.rule,
            "short_form": self.short_form,
            "message": self.message,
            "location": self.location.as_dict(),
            "document": self.document,
            "span": list(self.span),
            "suggestion": self.suggestion,
            "related": self.related and self.related.as_dict(),
        }
