"""A trained CABACE model as the extractor uses it."""

from collections.abc import Sequence
from pathlib import Path

from standsfor.result import Definition
from standsfor.tagging import Tagged
from standsfor.tagging.bio import Tags
from standsfor.tagging.cabace.predict import predict
from standsfor.tagging.cabace.storage import load_network
from standsfor.tagging.pairing import pair

_ACCELERATOR_BATCH = 32


class CabaceTagger:
    """Nothing in it changes after loading, so threads can share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._network = load_network(folder)

    def __reduce__(self) -> tuple[type["CabaceTagger"], tuple[Path]]:
        return CabaceTagger, (self._folder,)

    def tag(self, texts: Sequence[str]) -> list[Tags]:
        """The model's own spans, before pairing."""
        # A CPU gains little from batches, and without padding a text's result never depends on its neighbours.
        return predict(self._network, texts, 1 if self._network.device.type == "cpu" else _ACCELERATOR_BATCH)

    def annotate(self, texts: Sequence[str], found: Sequence[list[Definition]]) -> list[Tagged]:
        """Tag each text, pair its forms, and merge them with the definitions that the finder `found` in it."""
        return [pair(text, tags, pairs) for text, tags, pairs in zip(texts, self.tag(texts), found, strict=True)]
