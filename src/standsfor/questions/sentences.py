"""Sentences and words around a place in a text."""

import re

from standsfor.result import Span

_SENTENCE_BREAK = re.compile(
    r"""
    [.!?](?<!\b[A-Z].)(?<!\b(?:e\.g|i\.e|Fig).)(?<!\bet\ al.)(?<!\b(?:vs|[cC]f|Dr|Mr|Ms|St|No).)
    ["'”’)\]]*(?P<after_stop>\s+)(?=[^a-z\s(]|[a-z]{1,3}[A-Z\d])
    | (?P<blank_line>\n[ \t\r]*+\n\s*)
    | [。！？](?P<after_wide_stop>\s*)
    """,
    re.VERBOSE,
)
_SPACE = re.compile(r"\s+")
_PIECE = re.compile(r"[^\W\u3040-\u9fff]+|\S")  # Chinese and Japanese leave no space between words


def sentence_at(text: str, span: Span, reach: int = 400) -> Span:
    """The sentence, or the run of sentences, that holds `span`, up to `reach` characters on each side of it."""
    start, end = max(0, span[0] - reach), min(len(text), span[1] + reach)
    if start > 0 and (space := _SPACE.search(text, start, span[0])):
        start = space.end()
    if end < len(text):
        end = max(text.rfind(" ", span[1], end), text.rfind("\n", span[1], end), span[1])
    for match in _SENTENCE_BREAK.finditer(text, start, end):
        gap = match.span(match.lastgroup or 0)
        if gap[1] <= span[0]:
            start = gap[1]
        elif gap[0] >= span[1]:
            end = gap[0]
            break
    sentence = text[start:end]
    return start + len(sentence) - len(sentence.lstrip()), start + len(sentence.rstrip())


def pieces(text: str) -> list[Span]:
    """The runs of letters and digits, and each other character that is not space. An answer never cuts one."""
    return [piece.span() for piece in _PIECE.finditer(text)]
