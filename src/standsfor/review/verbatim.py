"""Finds such code, links, addresses and maths as a reader has left in a text."""

import re

from standsfor.core.spans import Spans

_MARKUP = (
    (r"^ {0,3}(```|~~~)(?s:.*?)(?:^ {0,3}\1|\Z)|``[^`\n]+``|`[^`\n]+`", ("`", "~~~")),
    (r"\[[^\[\]\n]{0,200}\]\([^\s()]{0,2000}[/.#][^\s()]{0,2000}\)", ("](",)),
    (r"(?<![\w.+-])[\w.+-]{1,64}+@[\w-]+\.[\w.-]+", ("@",)),
    (r"\$\$[^$]{1,2000}\$\$|\$(?<![\w\\$].)(?!\s)[^$\n]{1,200}(?<![\s\\])\$(?!\d)", ("$",)),
    (r"\\\([^\n]{1,200}?\\\)", ("\\(",)),
)
"""Each pattern, with the signs without which a text need not be searched."""
_SIGNS = [(sign[0], sign, re.compile(pattern, re.M)) for pattern, signs in _MARKUP for sign in signs]
_ADDRESS = re.compile(r"(?:https?://|ftp://|www\.|doi:|mailto:)[^\s<>]+")
_END_OF_SCHEME = re.compile(r":(?://|(?<=doi:)|(?<=mailto:))")


def code_in(text: str) -> Spans:
    """One character is looked for many times as fast as several, and a pattern slowest of all."""
    patterns = {pattern for first, sign, pattern in _SIGNS if first in text and sign in text}
    spans = [match.span() for pattern in patterns for match in pattern.finditer(text)]
    colon = _END_OF_SCHEME.search(text, text.find(":")) if ":" in text else None
    if (has_host := "www." in text) or colon:
        start = colon.start() - len("mailto") if colon and not has_host else 0
        spans += [match.span() for match in _ADDRESS.finditer(text, start)]
    return Spans(spans)
