"""The interfaces of pyab3p and abbreviations, for scripts that were written against them."""

from standsfor.compat import schwartz_hearst
from standsfor.compat.ab3p import Ab3p, AbbrOut

__all__ = ["Ab3p", "AbbrOut", "schwartz_hearst"]
