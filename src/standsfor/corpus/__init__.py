"""Work on many documents: mining them into a dictionary, and counting definitions in them."""

from standsfor.corpus.counts import CorpusCounts
from standsfor.corpus.inputs import map_documents
from standsfor.corpus.mining import mine

__all__ = ["CorpusCounts", "map_documents", "mine"]
