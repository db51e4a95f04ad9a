"""JSON that holds each distinct value once, however often it is used. `unpacking.js` reads it.

It is one list. An item is a plain value; or `{"literal": ...}` for a number that JavaScript would print otherwise; or a
list of the places of earlier items: first that of its keys, or of null if it has none, and then those of its values.
"""

import json
from collections.abc import Hashable
from typing import Any

_LARGEST_EXACT = 2**53


class Packed(int):
    """The place of a value, which may stand for it in another."""


class Pool:
    def __init__(self) -> None:
        self._items: list[object] = [None]
        self._places: dict[Hashable, Packed] = {None: Packed(0)}
        self._keys: dict[tuple[str, ...], Packed] = {}

    def add(self, value: Any) -> Packed:
        if type(value) is Packed:
            return value
        key: Hashable = value
        if isinstance(value, dict):
            if (names := tuple(value)) not in self._keys:
                self._keys[names] = self.add(names)
            key = value = (self._keys[names], *map(self.add, value.values()))
        elif isinstance(value, (list, tuple)):
            key = value = (0, *map(self.add, value))
        elif isinstance(value, (int, float)):
            key = type(value).__name__, value  # Python takes 1, 1.0 and True for one key
        if (place := self._places.get(key)) is None:
            place = self._places[key] = Packed(len(self._items))
            self._items.append({"literal": repr(value)} if _is_misprinted(value) else value)
        return place

    def as_json(self) -> str:
        """The last value that was added is the whole."""
        return json.dumps(self._items, ensure_ascii=False, separators=(",", ":"))


def _is_misprinted(value: object) -> bool:
    if isinstance(value, float):
        return value.is_integer() or "e" in repr(value)
    return isinstance(value, int) and abs(value) > _LARGEST_EXACT
