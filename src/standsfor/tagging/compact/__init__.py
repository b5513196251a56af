"""The compact tagger: a small character-aware network that also reads the finder's evidence."""

from pathlib import Path

from standsfor.tagging import Tagger


def load(folder: Path) -> Tagger:
    """The compact model in `folder`."""
    from standsfor.tagging.compact.tagger import CompactTagger

    return CompactTagger(folder)
