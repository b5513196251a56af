"""From text to a network's inputs: subwords with their spans, and the characters that the text has there."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor

from standsfor.result import Span

PADDING, _OTHER, _UPPER, _LOWER, _DIGIT, FIRST_CHARACTER = range(6)
# The tokenizer needs hundreds of bytes a token while it works, so it gets a long text in parts.
_PART = re.compile(r".{1,20000}(?=\s|\Z)|.{1,20000}", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Piece(NamedTuple):
    """Subwords of `text`: all of them, or as many as the network reads at once."""

    text: str
    ids: list[int]
    spans: list[Span]

    def cut(self, start: int, stop: int) -> "Piece":
        """The subwords from `start` up to `stop`."""
        return Piece(self.text, self.ids[start:stop], self.spans[start:stop])


class Batch(NamedTuple):
    """Padded pieces. `characters` has one row of ids for each subword."""

    ids: Tensor
    attended: Tensor
    characters: Tensor


def alphabet_of(texts: Iterable[str]) -> str:
    """The characters that get an embedding each. Rare ones train the embeddings that stand in for unseen ones."""
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(text)
    return "".join(sorted({" "} | {character for character, count in counts.items() if count >= 5}))


class Vocabulary:
    """An encoder's tokenizer and the character CNN's alphabet."""

    def __init__(self, tokenizer: Tokenizer, alphabet: str, character_length: int, padding_id: int) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a document is text
        self.tokenizer, self.alphabet = tokenizer, alphabet
        self._character_ids = {character: FIRST_CHARACTER + index for index, character in enumerate(alphabet)}
        self._character_length, self._padding_id = character_length, padding_id
        sample = tokenizer.encode("a")
        inner = [index for index, sequence in enumerate(sample.sequence_ids) if sequence is not None]
        self.opening: list[int] = sample.ids[: inner[0]]
        self.closing: list[int] = sample.ids[inner[-1] + 1 :]

    def split(self, text: str) -> Piece:
        """Every subword of `text`. Spans never hold white space at an end."""
        whole = Piece(text, [], [])
        for part in _PART.finditer(text):
            encoding = self.tokenizer.encode(_SURROGATE.sub("\ufffd", part[0]), add_special_tokens=False)
            for token, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
                written = part[0][start:end]
                if bare := written.strip():
                    first = part.start() + start + written.index(bare)
                    whole.ids.append(token)
                    whole.spans.append((first, first + len(bare)))
        return whole

    def batch(self, pieces: Sequence[Piece], device: torch.device) -> Batch:
        """`pieces` between the encoder's special tokens, so each begins at column `len(self.opening)`."""
        rows = [self.opening + piece.ids + self.closing for piece in pieces]
        width = max(map(len, rows))
        blank = [PADDING] * self._character_length
        characters = []
        for piece in pieces:
            spelled = [blank] * len(self.opening) + [self._spell(piece.text, span) for span in piece.spans]
            characters.append(spelled + [blank] * (width - len(spelled)))
        return Batch(
            torch.tensor([row + [self._padding_id] * (width - len(row)) for row in rows], device=device),
            torch.tensor([[1] * len(row) + [0] * (width - len(row)) for row in rows], device=device),
            torch.tensor(characters, device=device),
        )

    def _spell(self, text: str, span: Span) -> list[int]:
        start, end = span
        # WordPiece forgets the spaces around punctuation, so a leading space marks the start of a word.
        written = (" " if start == 0 or text[start - 1].isspace() else "") + text[start:end]
        ids = [self._character_ids.get(each) or _class_of(each) for each in written[: self._character_length]]
        return ids + [PADDING] * (self._character_length - len(ids))


def _class_of(character: str) -> int:
    if character.isalpha():
        return _UPPER if character.isupper() else _LOWER
    return _DIGIT if character.isdigit() else _OTHER
