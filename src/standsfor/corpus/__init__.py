"""Work on many documents: mining them into a dictionary, and counting definitions in them."""

from standsfor.corpus.counts import CorpusCounts
from standsfor.corpus.mining import mine
from standsfor.corpus.shards import map_documents

__all__ = ["CorpusCounts", "map_documents", "mine"]
