"""`standsfor count`: how often a corpus has `LF (SF`."""

from __future__ import annotations

from pathlib import Path

import click

from standsfor.cli import inputs
from standsfor.cli.output import error, note
from standsfor.cli.progress import Progress


@click.command()
@click.argument("long_form", metavar="LF")
@click.argument("short_form", metavar="SF")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--dictionary", "dictionaries", multiple=True, metavar="D", help="Answer from a mined dictionary's stored counts."
)
@click.option(
    "--index",
    type=click.Path(file_okay=False),
    metavar="FOLDER",
    help="Keep the suffix arrays here. Default: ~/.cache/standsfor/counts.",
)
@inputs.reading_options
def command(
    long_form: str,
    short_form: str,
    paths: tuple[str, ...],
    dictionaries: tuple[str, ...],
    index: str | None,
    reading: inputs.Reading,
) -> None:
    """Count the occurrences of 'LF (SF' in a corpus.

    The first call builds suffix arrays, which later calls reuse until a file changes. Letter case matters.
    """
    from standsfor.corpus import CorpusCounts
    from standsfor.dictionary import open_dictionaries
    from standsfor.dictionary.store import is_sqlite

    if not long_form.strip() or not short_form.strip():
        raise click.UsageError("LF and SF cannot be empty.")
    if paths and all(Path(path).is_file() and is_sqlite(Path(path)) for path in paths):
        paths, dictionaries = (), (*dictionaries, *paths)
    if bool(paths) == bool(dictionaries):
        raise click.UsageError("Give either a corpus or --dictionary.")
    if paths:
        with Progress() as bar:
            counts = CorpusCounts(paths, index, reading=reading, on_error=error, progress=bar)
        click.echo(counts.freq(long_form, short_form))
        return
    count = open_dictionaries(dictionaries).freq(long_form, short_form)
    click.echo(count)
    if not count:
        note("A dictionary has counts only for its long forms and their nearby left edges.")
