"""What mining keeps of each document."""

from __future__ import annotations

import marshal
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from standsfor.corpus._bundles import bundle
from standsfor.corpus._evidence import shelve, storable
from standsfor.corpus.shards import Shard, ShardReader
from standsfor.dictionary.context import keywords
from standsfor.dictionary.store import fingerprint
from standsfor.document import Document
from standsfor.extractor import in_batches
from standsfor.finder import Finder
from standsfor.mentions import link_each
from standsfor.structure import reconcile, structured
from standsfor.text._spacing import collapsed


def flat_text(document: Document) -> str:
    """The text in which `freq` is counted, and by which a repeated document is known: its white space is collapsed."""
    return storable(collapsed(document.text))


class Evidence(NamedTuple):
    """What a shard gives: its distinct documents, the keywords of those that define, and a bundle of records."""

    read: int
    problems: list[tuple[bool, str]]
    digests: list[int]
    defining: int
    keywords: bytes
    records: bytes

    @classmethod
    def of(cls, mined: bytes) -> Evidence:
        return cls(*marshal.loads(mined))


@dataclass(frozen=True)
class ShardMiner:
    """The shard function, the same on every engine. It returns `Evidence` as bytes, which can be saved as they are."""

    reader: ShardReader
    finder: Finder

    def __call__(self, shard: Shard) -> bytes:
        read, seen, words = 0, set[int](), list[bytes]()
        shelves: dict[str, list[bytes]] = defaultdict(list)
        with self.reader.open(shard) as (documents, problems):
            for batch in in_batches(documents):
                batch = list(map(structured, batch))
                found = self.finder.find_each([document.text for document in batch], split_forms=True)
                found = list(map(reconcile, batch, found))
                for document, pairs, mentions in zip(batch, found, link_each(batch, found), strict=True):
                    text = flat_text(document)
                    read += bool(text)
                    if text and (digest := fingerprint(text, 8)) not in seen:
                        seen.add(digest)
                        if pairs:
                            words.append(keywords(text))
                        shelve(shelves, document, text, digest, pairs, mentions, words[-1] if pairs else b"")
        met = list(map(tuple, problems))
        return marshal.dumps((read, met, sorted(seen), len(words), b"".join(words), bundle(shelves)))
