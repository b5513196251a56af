"""`standsfor train`"""

import sys
import time
from pathlib import Path

import click

from standsfor.cli.output import note
from standsfor.cli.progress import Progress
from standsfor.training.progress import listening

_LOG_SECONDS = 30


class _Display:
    """A bar for each stage on a terminal; elsewhere, a line now and then."""

    def __init__(self) -> None:
        self._task = ""
        self._bar = Progress()
        self._logged_at = time.monotonic()

    def advance(self, task: str, share: float, detail: str) -> None:
        if task != self._task:
            self.close()
            self._task, self._bar = task, Progress(task, 1.0).__enter__()
        self._bar.done = share
        if not sys.stderr.isatty() and time.monotonic() - self._logged_at >= _LOG_SECONDS:
            self._logged_at = time.monotonic()
            note(f"{task}: {share:.0%} {detail}".rstrip())

    def say(self, message: str) -> None:
        note(message)

    def close(self) -> None:
        self._bar.__exit__()


@click.command("train")
@click.argument("recipe", type=click.Path(path_type=Path))
@click.option("--data", type=Path, default=".", metavar="FOLDER", help="Where the recipe's data paths start.")
@click.option("--output", "-o", type=Path, metavar="FOLDER", help="The model's folder.  [default: runs/RECIPE]")
@click.option("--text", type=Path, metavar="FOLDER", help="Unlabelled documents; a run reads FOLDER/RUN if it exists.")
@click.option("--run", "only", multiple=True, metavar="NAME", help="Only this one of the recipe's runs. Repeatable.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change a recipe's key. Repeatable.")
def command(
    recipe: Path, data: Path, output: Path | None, text: Path | None, only: tuple[str, ...], settings: tuple[str, ...]
) -> None:
    """Train a tagger as the TOML file RECIPE says. After a kill, the same command resumes.

    For a time budget, add for example --set training.minutes=30.
    """
    from standsfor.training.runs import run_recipe

    display = _Display()
    try:
        with listening(display):
            output = output or Path("runs", recipe.stem)
            run_recipe(recipe, data=data, output=output, only=only, settings=settings, text=text)
    finally:
        display.close()
