"""`standsfor dictionary`: merge and export."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from standsfor.cli.mine import building_options, describe
from standsfor.cli.output import note, open_output, output_option
from standsfor.cli.progress import Progress
from standsfor.errors import InputError


@click.group()
def command() -> None:
    """Merge or export dictionaries."""


@command.command()
@click.argument("paths", nargs=-1, required=True, metavar="D...")
@building_options
def merge(paths: tuple[str, ...], output: str, **settings: Any) -> None:
    """Join mined dictionaries, as if their corpora had been mined together.

    A dictionary at --output is replaced; name it among the inputs to add to it.
    """
    from standsfor.corpus import mining

    with Progress("Merging", 1) as bar:
        mining.merge(paths, output, mining.Settings(**settings), bar)
    note(f"{describe(output)}.")


@command.command()
@click.argument("source", metavar="D")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["csv", "jsonl", "synonyms", "rows"]),
    help="synonyms: for Solr and Elasticsearch. rows: short form, long form and document. "
    "Default: jsonl for an --output that ends so, else csv.",
)
@click.option(
    "--min-count", type=click.IntRange(min=1), default=1, metavar="N", help="Only senses that N documents define."
)
@output_option
def export(source: str, format_name: str | None, min_count: int, output: str | None) -> None:
    """Write the senses of a dictionary, or of 'starter', for other tools."""
    from standsfor.corpus.export import FORMATS
    from standsfor.dictionary import Dictionary
    from standsfor.dictionary.store import is_sqlite

    dictionary = Dictionary(source)
    target = Path(output or "-")
    if target.is_file() and (is_sqlite(target) or target.samefile(dictionary._entries.path)):
        raise InputError(f"{output}: the export would overwrite a dictionary; name another file")
    with open_output(output) as out:
        FORMATS[format_name or ("jsonl" if target.suffix == ".jsonl" else "csv")](dictionary, min_count, out)
