"""Warnings from readers, which do not know the name of the file that they read."""

import warnings
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

_MOST = 50
"""Of one file, whose every record could have keys of its own to remark on."""
_reading: ContextVar[tuple[str | None, set[str]] | None] = ContextVar("reading", default=None)


def remark(message: str) -> None:
    """Within `remarking`, it names the file and is made once."""
    if not (reading := _reading.get()):
        warnings.warn(message, stacklevel=2)
        return
    place, made = reading
    if message not in made and len(made) < _MOST:
        made.add(message)
        if place is not None:
            warnings.warn(f"{place}: {message}", stacklevel=2)


def with_remarks(work: Callable[[], Item]) -> tuple[Item, list[str]]:
    """For a caller that has no terminal to warn on."""
    made: set[str] = set()
    token = _reading.set((None, made))
    try:
        return work(), sorted(made)
    finally:
        _reading.reset(token)


def remarking(place: str, items: Iterator[Item]) -> Iterator[Item]:
    """The place holds only while an item is being read, as the caller may be reading several files by turns."""
    made: set[str] = set()
    while True:
        token = _reading.set((place, made))
        try:
            item = next(items)
        except StopIteration:
            return
        finally:
            _reading.reset(token)
        yield item
