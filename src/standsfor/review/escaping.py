"""Makes a form plain text in LaTeX and in Markdown."""

import re

from standsfor.writers.escaping import for_xml

_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_"},
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
# Liquid and Hugo run what stands in braces.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~${}]|&(?=#?\w+;)|^[#+=-]")


def for_latex(text: str) -> str:
    return for_xml(text).translate(_LATEX)


def for_markdown(text: str) -> str:
    return _MARKDOWN.sub(lambda sign: {"<": "&lt;", ">": "&gt;"}.get(sign[0], f"\\{sign[0]}"), for_xml(text))
