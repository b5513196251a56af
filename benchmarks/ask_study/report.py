"""Markdown tables."""

from collections.abc import Iterable, Sequence


def table(title: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"## {title}\n\n" + "".join("| " + " | ".join(map(_cell, line)) + " |\n" for line in lines) + "\n"


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part}/{whole})" if whole else "-"


def _cell(value: object) -> str:
    return f"{value:.3f}".replace("0.", ".", abs(value) < 1) if isinstance(value, float) else str(value)
