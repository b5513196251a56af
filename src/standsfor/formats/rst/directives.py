"""Explicit markup: the directives of docutils and Sphinx, footnotes, substitutions, targets and comments."""
# ruff: noqa: SIM905

from __future__ import annotations

import glob
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from standsfor.formats.rst.blocks import CONTENT, FIELD, BlockScanner
from standsfor.formats.rst.inline import NAME
from standsfor.result import Span

_DIRECTIVE = re.compile(rf"\.\.\s++(?:\|(?P<substitution>[^|\n]++)\|\s++)?(?P<name>{NAME}) ?::(?!\S)")
_FOOTNOTE = re.compile(rf"\.\. ++\[(?P<label>[#*]|#?{NAME})\](?!\S)")
_OPTION = re.compile(rf"^[ \t]++{FIELD.pattern}(.*)", re.M)
_LINE = re.compile(r"\S.*")
_CODE_POINT = re.compile(r"(?:0x|x|\\x|U\+?|\\u|&#x)([\da-f]{1,6});?|(\d{1,7})", re.I)
_CSV_CELL = re.compile(r'[ \t]*+(?:"((?:[^"]|"")*+)"|([^,\n]*+))[^,\n]*+([,\n]?)')
_ITEM = re.compile(r"[-*+]\s")

_WITHOUT_ARGUMENTS = frozenset(
    "attention caution danger error hint important note tip warning seealso todo epigraph highlights pull-quote "
    "compound acks hlist tabs tab-set grid-item".split()
)
_TITLED = frozenset("admonition topic sidebar rubric centered dropdown card grid-item-card".split())
_AFTER_ARGUMENTS = frozenset(
    "container class rst-class only ifconfig tab tab-item group-tab grid versionadded versionchanged versionremoved "
    "deprecated function method attribute property data exception decorator module describe object option envvar "
    "confval type member macro struct enum var".split()
)
_NOT_PROSE = frozenset(
    "code code-block sourcecode code-tab parsed-literal literalinclude highlight math raw image index meta contents "
    "sectnum role default-role title target-notes tabularcolumns productionlist autosummary doctest testcode testsetup "
    "testcleanup testoutput ipython jupyter-execute plot graphviz graph digraph uml plantuml mermaid tikz blockdiag "
    "seqdiag nwdiag wavedrom bibliography program-output command-output sectionauthor moduleauthor codeauthor".split()
)


class _Directive(NamedTuple):
    name: str
    arguments: Span
    options: dict[str, str]
    body: Span


class Reader(BlockScanner):
    """Reads a whole document."""

    def explicit(self, start: int, end: int) -> None:
        if found := _DIRECTIVE.match(self.text, start, end):
            directive = self._parted(found["name"].lower(), found.end(), end)
            if found["substitution"]:
                self._define(" ".join(found["substitution"].lower().split()), directive)
            else:
                self._directive(directive)
        elif found := _FOOTNOTE.match(self.text, start, end):
            self._footnote(found["label"], found.end(), end)
        else:
            # A blank line must follow a comment, which so speaks of the line after that.
            following = CONTENT.search(self.text, end)
            self.comment(start, self.text.rfind("\n", 0, following.start()) + 1 if following else end)

    def _parted(self, name: str, start: int, end: int) -> _Directive:
        head_end = self.paragraph_end(start, end)
        options = list(_OPTION.finditer(self.text, start, head_end))
        arguments = (start, options[0].start() if options else head_end)
        return _Directive(name, arguments, {found[1]: found[2].strip() for found in options}, (head_end, end))

    def _directive(self, directive: _Directive) -> None:
        name, arguments, options, body = directive
        layout, kind = self.layout, name.rpartition(":")[2]
        if name in _NOT_PROSE:
            return
        if name == "include":
            self._include(self.text[slice(*arguments)].strip(), options)
        elif name == "toctree":
            self._toctree(directive)
        elif name == "glossary":
            self._glossary(*body)
        elif name == "figure":
            with layout.element("caption"):
                self.blocks(*body)
        elif name in ("table", "list-table", "csv-table"):
            with layout.element("caption"):
                self.inline(*arguments)
            {"table": self.blocks, "list-table": self._list_table, "csv-table": self._csv_table}[name](*body)
        elif name in _WITHOUT_ARGUMENTS and not options:
            self._opening_on_the_first_line(arguments, body)
        elif name in _WITHOUT_ARGUMENTS or name in _TITLED:
            self.inline(*arguments)
            layout.block()
            self.blocks(*body)
        else:
            with self.protected(kind not in _AFTER_ARGUMENTS and name not in self.prose_macros):
                self.blocks(*body)

    def _opening_on_the_first_line(self, first: Span, rest: Span) -> None:
        """Text beside a marker goes on below it at any indentation."""
        words = self.text[slice(*first)]
        if words.partition("\n")[0].strip() and not words.rstrip().endswith("::"):
            self.inline(*first)
            self.layout.block()
            self.blocks(*rest)
        else:
            self.blocks(first[0], rest[1])

    def _footnote(self, label: str, start: int, end: int) -> None:
        length, middle = self.layout.length, self.paragraph_end(start, end)
        is_citation = not (label[0] in "#*" or label.isdecimal())
        self._opening_on_the_first_line((start, middle), (middle, end))
        if is_citation:
            self.layout.add_region("references", length)
            self.layout.protect(length)
        elif anchors := self.anchors[label]:
            self.layout.footnote(anchors.popleft(), length)
            if len(label) > 1 or label.isdecimal():
                anchors.clear()

    def _define(self, name: str, directive: _Directive) -> None:
        words = " ".join(self.text[slice(*directive.arguments)].split())
        if directive.name == "replace":
            self.defined[name] = words
        elif directive.name == "unicode":
            self.defined[name] = "".join(map(_character, words.partition(" .. ")[0].split()))

    def _glossary(self, start: int, end: int) -> None:
        with self.layout.element("abbreviation-list"):
            while first := CONTENT.search(self.text, start, end):
                if self.text.startswith(".. ", first.start()):
                    start = self.indented_end(first.start(), end, self.column(first.start()))
                    self.explicit(first.start(), start)
                else:
                    start = self.term(first.start(), end)

    def _items(self, start: int, end: int) -> Iterator[Span]:
        while first := CONTENT.search(self.text, start, end):
            start = self.indented_end(first.start(), end, self.column(first.start()))
            yield first.start() + bool(_ITEM.match(self.text, first.start())), start

    def _list_table(self, start: int, end: int) -> None:
        with self.layout.element("table"):
            for row in self._items(start, end):
                with self.layout.element("row"):
                    for cell in self._items(*row):
                        self.blocks(*cell)

    def _csv_table(self, start: int, end: int) -> None:
        layout = self.layout
        with layout.element("table"), self.protected():
            layout.open("row")
            for cell in _CSV_CELL.finditer(self.text, start, end):
                self.inline(*cell.span(2 if cell[1] is None else 1))
                layout.cell()
                if cell[3] == "\n":
                    layout.close("row")
                    layout.open("row")

    def _include(self, name: str, options: dict[str, str]) -> None:
        is_other_markup = options.get("parser", "rst").lower() not in ("rst", "restructuredtext")
        if name.startswith("<") or "literal" in options or "code" in options or is_other_markup:
            return
        # Sphinx starts from the page's folder, and docutils from that of the file that has the directive.
        self.include(name, self._places(name), lambda: self.blocks(*self._chosen_part(options)))

    def _places(self, name: str) -> list[Path]:
        project = self.project
        return project.from_above(name) if name[:1] == "/" else [project.folder / name, project.main_folder / name]

    def _chosen_part(self, options: dict[str, str]) -> Span:
        text = self.text
        start, end = 0, len(text)
        bounds = [options.get(key, "") for key in ("start-line", "end-line")]
        if any(bounds):
            starts = [0, *(line_end.end() for line_end in re.finditer(r"\n(?!\Z)", text)), end]
            numbers = (int(bound) if re.fullmatch(r"-?\d{1,9}", bound) else None for bound in bounds)
            start, end = (starts[line] for line in slice(*numbers).indices(len(starts) - 1)[:2])
        if (mark := options.get("start-after")) and (found := text.find(mark, start, end)) >= 0:
            start = found + len(mark)
        if (mark := options.get("end-before")) and (found := text.find(mark, start, end)) >= 0:
            end = found
        return start, end

    def _toctree(self, directive: _Directive) -> None:
        lines = (line[0].strip() for line in _LINE.finditer(self.text, *directive.body))
        names = [line.rpartition("<")[2].removesuffix(">") for line in lines if "://" not in line]
        names = [name for name in names if name not in ("self", "genindex", "modindex", "search")]
        if "glob" in directive.options:
            names = [page for name in names for page in self._matching(name)]
        for name in reversed(names) if "reversed" in directive.options else names:
            folder, page = self.project.folder, name.removesuffix(".rst")
            places = self.project.from_above(page) if page[:1] == "/" else [folder / page]
            # A page in another format is a document of its own.
            is_foreign = page.endswith((".md", ".ipynb")) or self._has_foreign_page(places)
            candidates = (Path(f"{place}{suffix}") for place in places for suffix in (".rst", ".txt"))
            if not is_foreign:
                self.include(name, candidates, self._page(), once=True)

    def _has_foreign_page(self, places: list[Path]) -> bool:
        files = (f"{place}{suffix}" for place in places for suffix in (".md", ".ipynb"))
        return self.project.source.path is not None and any(map(os.path.isfile, files))

    def _matching(self, pattern: str) -> list[str]:
        """The pages that a pattern names. It searches only from the file's folder down."""
        if not glob.has_magic(pattern) or self.project.source.path is None or ".." in pattern or "\0" in pattern:
            return [pattern]
        folder = self.project.main_folder if pattern[0] == "/" else self.project.folder
        below = re.sub(r"\*\*+(?!/)", "**/*", pattern.lstrip("/")).removesuffix(".rst")
        self.project.spend(2_000)
        try:
            pages = sorted(page.relative_to(folder).as_posix() for page in folder.glob(f"{below}.rst"))
        except (ValueError, OSError):
            return [pattern]
        return ["/" * (pattern[0] == "/") + page for page in pages]

    def _page(self) -> Callable[[], None]:
        """The reader of a page. Those that the main file lists are chapters, and others lie under the last title."""
        top_level = 0 if self.project.in_main_file else self.level

        def read_page() -> None:
            before = self.styles, self.top_level, self.level
            self.styles, self.top_level = {}, top_level
            with self.layout.region("page"):
                self.run()
            self.styles, self.top_level, self.level = before

        return read_page


def _character(code: str) -> str:
    if not (found := _CODE_POINT.fullmatch(code)):
        return code
    number = int(found[1], 16) if found[1] else int(found[2])
    return chr(number) if 32 <= number <= sys.maxunicode and not 0xD800 <= number < 0xE000 else ""
