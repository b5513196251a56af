"""`standsfor lsp`."""

from __future__ import annotations

import gc
import os
import sys
import warnings
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec

import click

from standsfor.cli import inputs
from standsfor.cli.manuscripts import config_option
from standsfor.errors import InputWarning, MissingExtraError


@click.command()
@config_option
@inputs.model_option
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
def command(config: str | None, model: str | None) -> None:
    """Run a language server on standard input and output.

    An editor starts it, and shows findings as you type, meanings on hover, definitions and quick fixes.
    """
    if not find_spec("pygls"):
        raise MissingExtraError.of("lsp", "standsfor lsp")
    from standsfor.editor.checker import Checker
    from standsfor.editor.server import create_server

    warnings.simplefilter("ignore", InputWarning)  # Each key would give them again.
    try:
        release = version("standsfor")
    except PackageNotFoundError:  # a source tree that is not installed
        release = "unknown"
    server = create_server(Checker(config, model), release)
    gc.freeze()  # The protocol's many classes would slow every collection.
    gc.set_threshold(50_000)  # A check makes many objects, and few of them in cycles.
    # pygls closes the stream that it is given, and the command still has to flush its own.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as out:
        server.start_io(stdout=out)
