"""`standsfor expand`."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from standsfor.cli import inputs
from standsfor.cli.destination import open_binary_output, refuse_to_overwrite
from standsfor.cli.output import error, error_count, output_option, warn
from standsfor.errors import InputError

if TYPE_CHECKING:
    from standsfor.result import Result
    from standsfor.review.replacements import Options


@click.command()
@inputs.paths_argument
@click.option("--style", default="replace", metavar="S", help="replace (default), or both: 'long form (SF)'.")
@click.option("--uses", default="every", metavar="U", help="every (default), or the first in each paragraph.")
@click.option("--in-place", is_flag=True, help="Rewrite the input files, and those that a LaTeX file includes.")
@inputs.dictionary_option
@inputs.model_option
@inputs.reading_options
@output_option
def command(
    paths: tuple[str, ...],
    style: Any,
    uses: Any,
    in_place: bool,
    dictionaries: tuple[str, ...],
    model: str | None,
    reading: inputs.Reading,
    output: str | None,
) -> None:
    """Print a text with its acronyms spelled out.

    Text, Markdown, LaTeX and JSONL come back in their own format, and other formats as text. Acronyms that the text
    does not define are guessed only with --dictionary.
    """
    from standsfor.extractor import Extractor
    from standsfor.readers import read
    from standsfor.readers.source import open_source
    from standsfor.review.replacements import Options

    options = Options(style, uses, guesses=bool(dictionaries))
    if in_place and (output or "-" in paths):
        raise click.UsageError("--in-place takes files, and no --output.")
    refuse_to_overwrite(output, paths, "use --in-place if that is meant")
    extractor = Extractor(model, dictionaries)
    piped = None
    if "-" in paths and reading["input_format"] in (None, "text", "markdown", "latex"):
        if len(paths) > 1:
            raise click.UsageError("Standard input must be the only input.")
        with open_source("-") as source:  # It is needed twice: to read, and to rewrite.
            piped = source.data
        results = extractor.pipe(read(io.BytesIO(piped), on_error=error, **reading))
    else:
        results = extractor.pipe(inputs.documents(paths, reading))
    if in_place:
        _rewrite(results, options)
        return
    first = next(results, None)
    if first is not None or not error_count():
        with open_binary_output(output) as out:
            out.writelines(_printed(chain([first] if first else [], results), options, piped))


def _printed(results: Iterator[Result], options: Options, piped: bytes | None) -> Iterator[bytes]:
    from standsfor.review.expansion import Expansion
    from standsfor.review.rewriting import REWRITABLE, rewritten_files

    for number, result in enumerate(results):
        name, kind = result.document.id, result.document.metadata.get("format")
        if kind == "jsonl":
            yield _record(result, options)
        elif kind in REWRITABLE:
            try:
                own, *included = rewritten_files(result, options, None if piped is None else io.BytesIO(piped)).values()
            except InputError as problem:
                error(problem)
                continue
            if included:
                warn(f"{name}: only this file is shown; --in-place also rewrites {len(included)} that it includes")
            yield own
        else:
            text = Expansion(result, options).text.replace("\ufffc", "…")
            yield (f"\n{text}\n" if number else f"{text}\n").encode(errors="replace")


def _record(result: Result, options: Options) -> bytes:
    from standsfor.review.rewriting import rewritten_record
    from standsfor.writers.escaping import json_line

    return f"{json_line(rewritten_record(result, options))}\n".encode()


def _rewrite(results: Iterator[Result], options: Options) -> None:
    from standsfor.review.rewriting import REWRITABLE, rewritten_files

    refused = None
    for result in results:
        document = result.document
        if document.metadata.get("format") not in REWRITABLE or _is_gzipped(document.id):
            if refused != (refused := document.locate(0).file):  # Once for a file of many records.
                error(f"{refused}: --in-place takes plain text, Markdown and LaTeX files; use --output")
            continue
        try:
            for file, contents in rewritten_files(result, options).items():
                if contents != Path(file).read_bytes():
                    with open_binary_output(file) as out:
                        out.write(contents)
        except InputError as problem:
            error(problem)


def _is_gzipped(file: str) -> bool:
    with Path(file).open("rb") as stream:
        return stream.read(2) == b"\x1f\x8b"
