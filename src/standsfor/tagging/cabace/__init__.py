"""CABACE (Kannen, Sheth, Chandra and Pal, 2022): a transformer encoder beside a character CNN."""

from importlib.util import find_spec
from pathlib import Path

from standsfor.errors import MissingExtraError
from standsfor.tagging import Tagger


def require_torch(purpose: str) -> None:
    """Raise unless the libraries of the `train` extra are there."""
    if not all(find_spec(name) for name in ("torch", "transformers", "safetensors")):
        raise MissingExtraError.of("train", purpose)


def load(folder: Path) -> Tagger:
    """The CABACE model in `folder`."""
    require_torch("a CABACE model")
    from standsfor.tagging.cabace.tagger import CabaceTagger

    return CabaceTagger(folder)
