"""Turns a table from a recipe or a manifest into a frozen dataclass, with a one-line error for each fault."""

import dataclasses
import math
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from standsfor.errors import InputError

T = TypeVar("T")
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}


def within(default: float, least: float, most: float = math.inf) -> Any:
    """A numeric field with inclusive bounds."""
    return dataclasses.field(default=default, metadata={"least": least, "most": most})


def build(kind: type[T], table: Mapping[str, Any], prefix: str = "") -> T:
    """An instance of the dataclass `kind`, whose fields are scalars, literals, lists, tables or such dataclasses."""
    fields = {field.name: field for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    hints = get_type_hints(kind)
    values = {}
    for key, value in table.items():
        if key not in fields:
            close = get_close_matches(key, fields, n=1)
            hint = f"did you mean {prefix}{close[0]}?" if close else f"the keys here are {', '.join(fields)}"
            raise InputError(f"unknown key {prefix + key!r}; {hint}")
        values[key] = _checked(hints[key], value, prefix + key)
        if (bounds := fields[key].metadata) and not bounds["least"] <= value <= bounds["most"]:
            allowed = f"from {bounds['least']} to {bounds['most']}"
            allowed = f"at least {bounds['least']}" if bounds["most"] == math.inf else allowed
            raise InputError(f"{prefix}{key} must be {allowed}, not {value}")
    for key, field in fields.items():
        if key not in values and field.default is field.default_factory is dataclasses.MISSING:
            raise InputError(f"the key {prefix}{key} is missing")
    return kind(**values)


def _checked(hint: Any, value: Any, key: str) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        if value in arguments:
            return value
        expected = " or ".join(map(repr, arguments))
    elif origin in (list, tuple):
        if isinstance(value, list | tuple):
            return origin(_checked(arguments[0], item, f"each of {key}") for item in value)
        expected = "a list in square brackets"
    elif origin is dict or dataclasses.is_dataclass(hint):
        if isinstance(value, dict) and origin is dict:
            return {name: _checked(arguments[1], item, f"{key}.{name}") for name, item in value.items()}
        if isinstance(value, dict):
            return build(hint, value, f"{key}.")
        expected = "a table"
    elif hint is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)
    elif hint is not float and type(value) is hint:
        return value
    else:
        expected = _KINDS[hint]
    raise InputError(f"{key} must be {expected}, not {value!r}")
