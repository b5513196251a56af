"""The file that holds a finder's lexicon and network."""

import struct
from os import PathLike
from pathlib import Path

from standsfor.errors import InputError

PACKAGED = Path(__file__).with_name("weights.bin")
ROLES = ("content", "article", "link", "conjunction", "preposition", "clause", "head", "reference", "unit")
TRAITS = ("foreign", "names_short", "names_long", "filler", "prefix")
ENTRY = struct.Struct("<IBBHBBxx")
"""One word: its key, role, traits, stand-in initial, termhood and habit, as `Entry` in words.pxi."""

_HEADER = struct.Struct("<8sIfI")  # magic, format version, threshold, bytes of lexicon
_MAGIC = b"SFFINDER"
_VERSION = 1


def pack(threshold: float, lexicon: bytes, network: bytes) -> bytes:
    """The file's bytes."""
    return _HEADER.pack(_MAGIC, _VERSION, threshold, len(lexicon)) + lexicon + network


def load(path: str | PathLike[str]) -> tuple[float, bytes, bytes]:
    """The default threshold, the lexicon and the network."""
    content = Path(path).read_bytes()
    magic, version, threshold, size = _HEADER.unpack_from(content.ljust(_HEADER.size))
    if (magic, version) != (_MAGIC, _VERSION):
        raise InputError(f"{path}: not finder weights of format version {_VERSION}")
    return threshold, content[_HEADER.size : _HEADER.size + size], content[_HEADER.size + size :]
