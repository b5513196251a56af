"""An analysis in the protocol's terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from lsprotocol import types

from standsfor.editor.analysis import Analysis, Meaning, Place
from standsfor.editor.lines import Difference, Lines
from standsfor.review.findings import Finding
from standsfor.text.escaping import for_markdown

SOURCE = "standsfor"

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


class Messages:
    """`uri_of` gives a file's address, and `text_of` its text in the editor, if it is open."""

    def __init__(
        self, analysis: Analysis, encoding: str, uri_of: Callable[[str], str], text_of: Callable[[str], str | None]
    ) -> None:
        self._analysis = analysis
        self._encoding = encoding
        self._uri_of = uri_of
        self._text_of = text_of

    def diagnostics(self, file: str) -> list[types.Diagnostic]:
        """A work that cannot be checked has the reason on its first line."""
        if problem := self._analysis.problem:
            start = self._range(Place(file, 0, 0))
            return [types.Diagnostic(start, problem, severity=_SEVERITIES["error"], source=SOURCE)]
        return [self._diagnostic(*found) for found in self._analysis.findings.get(file, ())]

    def hover(self, file: str, position: types.Position, in_markdown: bool) -> types.Hover | None:
        meaning = self._meaning(file, position)
        if meaning is None or (here := self._location_now(meaning.place)) is None:
            return None
        origin = "A dictionary's guess: the document does not define it."
        if meaning.definition:
            if (there := self._location_now(meaning.definition)) is None:
                return None
            other = "" if meaning.definition.file == file else f" of {Path(meaning.definition.file).name}"
            origin = f"Defined on line {there.range.start.line + 1}{other}."
        if in_markdown:
            words = (
                f"**{for_markdown(meaning.short_form)}**: {for_markdown(meaning.long_form)}\n\n{for_markdown(origin)}"
            )
            return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, words), here.range)
        words = f"{meaning.short_form}: {meaning.long_form}\n\n{origin}"
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, words), here.range)

    def definition(self, file: str, position: types.Position) -> types.Location | None:
        meaning = self._meaning(file, position)
        return self._location_now(meaning.definition) if meaning and meaning.definition else None

    def quick_fixes(self, file: str, within: types.Range) -> Iterator[types.CodeAction]:
        """The analysis must be of the text as it now is."""
        start, end = (self._offset(self._analysis.files[file], edge) for edge in (within.start, within.end))
        for place, shown in self._analysis.findings.get(file, ()):
            if place.end < start or end < place.start:
                continue
            finding = self._analysis.with_edits(shown)
            if changes := self._analysis.changes(finding):
                edits = {
                    self._uri_of(name): [
                        types.TextEdit(self._range(Place(name, *each.span)), each.text) for each in made
                    ]
                    for name, made in changes.items()
                }
                title = finding.action or f"Mend {finding.short_form}"
                yield types.CodeAction(
                    title[:1].upper() + title[1:],
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[self._diagnostic(place, finding)],
                    is_preferred=finding.is_safe,
                    edit=types.WorkspaceEdit(changes=edits),
                )

    def _diagnostic(self, place: Place, finding: Finding) -> types.Diagnostic:
        related = None
        if other := finding.related and self._analysis.word_at(finding.related):
            location = types.Location(self._uri_of(other.file), self._range(other))
            related = [types.DiagnosticRelatedInformation(location, "The other place")]
        return types.Diagnostic(
            self._range(place),
            finding.message,
            severity=_SEVERITIES[finding.severity],
            code=finding.rule,
            source=SOURCE,
            related_information=related,
        )

    def _meaning(self, file: str, position: types.Position) -> Meaning | None:
        now = self._lines_now(file)
        offset = self._offset(now, position)
        if now is not (then := self._analysis.files[file]):
            if (earlier := Difference(now.text, then.text).moved(offset)) is None:
                return None
            offset = earlier
        return self._analysis.meaning_at(file, offset)

    def _location_now(self, place: Place) -> types.Location | None:
        """None if its words have been changed since the analysis."""
        now, then = self._lines_now(place.file), self._analysis.files[place.file]
        start = place.start if now is then else Difference(then.text, now.text).moved(place.start)
        if start is None or not now.text.startswith(then.text[place.start : place.end], start):
            return None
        moved = Place(place.file, start, start + place.end - place.start)
        return types.Location(self._uri_of(place.file), self._range(moved, now))

    def _lines_now(self, file: str) -> Lines:
        then, text = self._analysis.files[file], self._text_of(file)
        return then if text is None or text == then.text else Lines(text)

    def _offset(self, lines: Lines, position: types.Position) -> int:
        return lines.offset(position.line, position.character, self._encoding)

    def _range(self, place: Place, lines: Lines | None = None) -> types.Range:
        lines = lines or self._analysis.files[place.file]
        start, end = (types.Position(*lines.position(edge, self._encoding)) for edge in (place.start, place.end))
        return types.Range(start, end)
