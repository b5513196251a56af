"""Tools for writers and readers: `check`, `glossary` and `expand`."""

from importlib import import_module
from typing import TYPE_CHECKING

from standsfor.entries import Entry, Glossary

__all__ = ["Entry", "Expansion", "Finding", "Glossary", "check", "expand", "glossary"]

if TYPE_CHECKING:
    from standsfor.review.checking import check
    from standsfor.review.entries import glossary
    from standsfor.review.expansion import Expansion, expand
    from standsfor.review.findings import Finding
else:
    _LOADED_ON_USE = {
        "check": "checking",
        "glossary": "entries",
        "Expansion": "expansion",
        "expand": "expansion",
        "Finding": "findings",
    }

    def __getattr__(name):
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)
