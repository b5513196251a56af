"""`standsfor expand`."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from standsfor.cli import inputs
from standsfor.cli.destination import open_binary_output, refuse_to_overwrite
from standsfor.cli.manuscripts import config_option, is_stream, prose_macros_option, settings_for, some_documents
from standsfor.cli.output import error, error_count, note, open_output, output_option, refuse_binary_name, warn
from standsfor.errors import InputError
from standsfor.text.escaping import for_terminal

if TYPE_CHECKING:
    from standsfor.document import Document
    from standsfor.extractor import Extractor
    from standsfor.formats.editing import Draft
    from standsfor.formats.saving import Change
    from standsfor.result import Result

    _Expand = Callable[[Sequence[tuple[Draft, Result]]], None]


@click.command()
@inputs.paths_argument
@click.option("--style", default="replace", metavar="S", help="replace (default), or both: 'long form (SF)'.")
@click.option("--uses", default="every", metavar="U", help="every (default), first (in each paragraph) or once.")
@click.option("--in-place", is_flag=True, help="Rewrite the input files, and those that they include.")
@click.option("--diff", is_flag=True, help="Print what --in-place would change, and change nothing.")
@prose_macros_option
@config_option
@inputs.dictionary_option
@inputs.model_option
@inputs.reading_options
@output_option
def command(
    paths: tuple[str, ...],
    style: Any,
    uses: Any,
    in_place: bool,
    diff: bool,
    prose_macros: tuple[str, ...],
    config: str | None,
    dictionaries: tuple[str, ...],
    model: str | None,
    reading: inputs.Reading,
    output: str | None,
) -> None:
    """Print a text with its acronyms spelled out.

    Text, markup sources and JSONL come back in their own format, with nothing but prose changed, and other formats as
    text. Acronyms that the text does not define are guessed only with --dictionary.
    """
    from standsfor.extractor import Extractor, without_undefined
    from standsfor.formats import FORMATS
    from standsfor.formats.source import open_source
    from standsfor.reading import read
    from standsfor.review.expansion import spell_out_each
    from standsfor.review.in_place import changes_to, file_of
    from standsfor.review.replacements import Options

    options = Options(style, uses, guesses=bool(dictionaries))
    if (in_place or diff) and any(map(is_stream, paths)):
        raise click.UsageError(f"--{'diff' if diff else 'in-place'} takes files, not standard input or a pipe.")
    if in_place and output and not diff:
        raise click.UsageError("--in-place takes files, and no --output.")
    refuse_to_overwrite(output, paths, "use --in-place if that is meant")
    refuse_binary_name(output)
    saved = settings_for(paths, config)
    reading["prose_macros"] = saved.updated({"prose-macros": saved.prose_macros + prose_macros}).prose_macros
    extractor = without_undefined(Extractor(model, dictionaries, split_forms=True))
    left_alone: Counter[str] = Counter()

    def expand(texts: Sequence[tuple[Draft, Result]]) -> None:
        for (_, result), count in zip(texts, spell_out_each(texts, options, extractor), strict=True):
            if count:
                left_alone[file_of(result.document)] += count

    piped = None
    named = FORMATS.get(reading["input_format"] or "")
    documents: Iterable[Document] = some_documents(paths, reading)
    if any(map(is_stream, paths)) and (named is None or named.escape):
        if len(paths) > 1:
            raise click.UsageError("Standard input or a pipe must be the only input.")
        with open_source(paths[0]) as source:  # It is needed twice: to read, and to rewrite.
            piped = source.data
        documents = read(io.BytesIO(piped), on_error=error, **reading)
    if in_place or diff:
        works = changes_to(
            documents, lambda draft, work: expand([(draft, extractor(work))]), reading["encoding"], error
        )
        show_diff(works, output) if diff else save_each(works)
    else:
        batches = _batches(extractor, documents, is_slow=any(map(is_stream, paths)))
        printed = _printed(batches, expand, piped, reading["encoding"], output)
        if (first := next(printed, b"")) or not error_count():
            with open_binary_output(output) as out:
                out.writelines(chain([first], printed))
    _report(left_alone)


def save_each(works: Iterable[list[Change]]) -> None:
    """Save each work's files, and go on past one that cannot be written."""
    from standsfor.formats.saving import save

    for changes in works:
        try:
            save(changes)
        except InputError as problem:
            error(problem)


def show_diff(works: Iterable[list[Change]], output: str | None) -> None:
    """Print a diff of each file, once even if several works include it."""
    shown = set()
    with open_output(output) as out:
        for change in chain.from_iterable(works):
            if (file := Path(change.source.name).resolve()) not in shown:
                shown.add(file)
                for line in change.diff():
                    out.write(f"{for_terminal(line.rstrip().expandtabs())}\n" if out.isatty() else line)


def _printed(
    batches: Iterable[Sequence[Result]], expand: _Expand, piped: bytes | None, encoding: str | None, output: str | None
) -> Iterator[bytes]:
    from standsfor.formats import format_for
    from standsfor.formats.editing import FileDraft, TextDraft, draft_of

    wanted = format_for(output or "")
    for number, results in enumerate(batches):
        name = results[0].document.id
        try:
            drafts = [draft_of(result.document, piped, encoding) for result in results]
            is_text = isinstance(drafts[0], TextDraft)
            if is_text and wanted.has_markup and not wanted.escape:
                raise click.UsageError(f"{name} comes out as plain text, which {output} should not hold; use .txt.")
            expand(list(zip(drafts, results, strict=True)))
            if isinstance(drafts[0], FileDraft) and (included := len(drafts[0].files()) - 1):
                warn(f"{name}: only this file is shown; --in-place also rewrites {included} that it includes")
            yield b"\n" * (is_text and number > 0) + b"".join(draft.contents() for draft in drafts)
        except InputError as problem:
            error(problem)


def _batches(extractor: Extractor, documents: Iterable[Document], is_slow: bool) -> Iterator[Sequence[Result]]:
    """Lines of JSON come in dozens, unless the next one `is_slow` to come. Any other document comes alone."""
    from standsfor.extractor import in_batches
    from standsfor.formats.rows import LineOrigin

    for are_lines, run in groupby(documents, lambda document: isinstance(document.origin, LineOrigin)):
        if are_lines and not is_slow:
            yield from (list(extractor.pipe(batch)) for batch in in_batches(run) if batch)
        else:
            yield from ([result] for result in extractor.pipe(run))


def _report(left_alone: Counter[str]) -> None:
    if count := left_alone.total():
        where = next(iter(left_alone)) if len(left_alone) == 1 else f"{len(left_alone):,} files"
        uses = "1 use" if count == 1 else f"{count:,} uses"
        note(f"standsfor: left {uses} alone in {where}, outside known prose; --prose-macros names more that is prose")
