"""Reading a recipe's TOML, and checking a table's keys against the dataclass that it fills."""

import tomllib
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from factwhen.errors import FactwhenError

Table = TypeVar("Table")

_MAY_BE_ZERO = {"seed", "dropout", "frozen_layers", "hints", "unrealised_scale", "implied"}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise FactwhenError(f"{path}: not a TOML recipe: {error}") from error


def as_table(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FactwhenError(f"{place} must be a table, not {value!r}")
    return value


def build(kind: type[Table], table: dict[str, Any], place: str) -> Table:
    known = {item.name: item for item in fields(kind)}  # type: ignore[arg-type]
    for key, value in table.items():
        if key not in known:
            raise FactwhenError(f"{place}: unknown key {key!r}; the keys are {', '.join(known)}")
        hint = known[key].type
        expected = get_origin(hint) if get_origin(hint) in (list, dict) else (get_args(hint) or (hint,))[0]
        expected = get_origin(expected) or expected
        if not is_a(value, expected):
            raise FactwhenError(f"{place}: {key!r} must be of type {getattr(expected, '__name__', '')}, not {value!r}")
        if expected in (int, float) and not (value >= 0 if key in _MAY_BE_ZERO else value > 0):
            raise FactwhenError(f"{place}: {key!r} cannot be {value}")
    for key, item in known.items():
        if key not in table and item.default is MISSING and item.default_factory is MISSING:
            raise FactwhenError(f"{place}: {key!r} is missing")
    return kind(**table)


def is_a(value: object, expected: Any) -> bool:
    kinds = (int, float) if expected is float else expected
    return isinstance(value, bool) == (expected is bool) and isinstance(value, kinds)
