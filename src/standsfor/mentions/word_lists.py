"""The words that tell shouting, units and names from acronyms."""

from functools import cache
from pathlib import Path

from standsfor.mentions._scan import WordLists

WRITTEN = Path(__file__).with_name("written-words.txt")
MINED = Path(__file__).with_name("mined-words.txt")


def read_sections(*paths: Path) -> dict[str, list[str]]:
    """The words under each `[section]` line of the files."""
    sections: dict[str, list[str]] = {}
    words: list[str] = []
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                words = sections.setdefault(line.strip("[]"), [])
            elif not line.startswith("#"):
                words += line.split()
    return sections


@cache
def word_lists() -> WordLists:
    """The package's lists, loaded on first use."""
    return WordLists(read_sections(WRITTEN, MINED))
