"""A table of results: the columns of `event_rows`, and then the user's own."""

import json
import pickle
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, Any

from factwhen.document import Document
from factwhen.formats.cells import encodable
from factwhen.writers.event_rows import COLUMNS, Refusal, Row, rows_of

MAX_COLUMNS = 1000
"""Of the user's. Records whose keys all differ would make a table that grows with the square of their number."""
MAX_CELL = 2000
"""Characters of a user's cell, which every row of its document repeats."""

Cells = dict[str, str | int | float | bool | None]
Part = tuple[list[Row], Cells]
"""An input's rows, and the user's cells that go with each."""


@dataclass(frozen=True)
class Table:
    columns: dict[str, type]
    rows: Iterator[Row]


@contextmanager
def whole_table(outcomes: Iterable[Document | Refusal], *, keep_empty: bool) -> Iterator[Table]:
    """The last record may bring a column or change its type, so the rows wait in a file."""
    kinds: dict[str, set[type]] = {}
    with TemporaryFile() as waiting:
        for rows, cells in _parts(outcomes, keep_empty):
            for key, cell in cells.items():
                if key in kinds or len(kinds) < MAX_COLUMNS:
                    kinds.setdefault(key, set()).update(() if cell is None else [_kind(cell)])
            if rows:
                pickle.dump((rows, cells), waiting)
        waiting.seek(0)
        types = {key: _common(found) for key, found in kinds.items()}
        yield _table(types, _unpickled(waiting), f"a table takes {MAX_COLUMNS:,} of the input's columns")


@contextmanager
def streamed_table(outcomes: Iterable[Document | Refusal], *, keep_empty: bool) -> Iterator[Table]:
    """Its rows come as the results do, so its columns are those of the first result."""
    outcomes, first = iter(outcomes), []
    for outcome in outcomes:
        first.append(outcome)
        if not isinstance(outcome, Refusal):
            break
    keys = [*dict.fromkeys(str(key) for outcome in reversed(first) for key in outcome.meta)][:MAX_COLUMNS]
    why = "a pipe gets the columns of the first record, and a file named with -o gets all"
    yield _table(dict.fromkeys(keys, object), _parts(chain(first, outcomes), keep_empty), why)


def _parts(outcomes: Iterable[Document | Refusal], keep_empty: bool) -> Iterator[Part]:
    cut: set[str] = set()
    for number, outcome in enumerate(outcomes, 1):
        rows, cells = rows_of(outcome, number, keep_empty=keep_empty), _cells(outcome.meta)
        for key, cell in cells.items():
            if isinstance(cell, str) and len(cell) > MAX_CELL:
                cells[key] = f"{cell[:MAX_CELL]}…"
                if rows and key not in cut and len(cut) < MAX_COLUMNS:
                    cut.add(key)
                    message = f"the column {key[:40]!r} is cut at {MAX_CELL:,} characters; JSONL keeps it whole"
                    warnings.warn(message, stacklevel=2)
        yield rows, cells


def _cells(meta: Mapping[str, Any]) -> Cells:
    def cell(value: Any) -> str | int | float | bool | None:
        if value is None or type(value) in (int, float, bool):
            return value  # type: ignore[no-any-return]
        is_nested = isinstance(value, dict | list | tuple)
        return encodable(json.dumps(value, ensure_ascii=False, default=str) if is_nested else str(value))

    return {str(key): cell(value) for key, value in meta.items()}


def _kind(cell: object) -> type:
    """A spreadsheet keeps fifteen digits of a number, and a tweet's id has more."""
    return str if type(cell) is int and abs(cell) >= 10**15 else type(cell)


def _common(kinds: set[type]) -> type:
    return float if kinds == {int, float} else next(iter(kinds)) if len(kinds) == 1 else str


def _unpickled(file: IO[bytes]) -> Iterator[Part]:
    while file.peek():  # type: ignore[attr-defined]
        yield pickle.load(file)


def _table(types: dict[str, type], parts: Iterable[Part], why_left_out: str) -> Table:
    def rows() -> Iterator[Row]:
        has_warned = False
        for own, cells in parts:
            if own and not has_warned and (left_out := [key for key in cells if key not in types]):
                has_warned = True
                warnings.warn(f"{left_out[0][:40]!r} is only under meta: {why_left_out}", stacklevel=2)
            theirs = tuple(
                cell if (cell := cells.get(key)) is None or kind is object else kind(cell)
                for key, kind in types.items()
            )
            yield from (row + theirs for row in own)

    return Table(COLUMNS | dict(zip(_names(types), types.values(), strict=True)), rows())


def _names(keys: Iterable[str]) -> list[str]:
    """A column with the name of one of factwhen's, in any case as SQL has it, becomes `input_NAME`."""
    names = [encodable(key) for key in keys]
    taken = set(names)
    for i, name in enumerate(names):
        if name.casefold() in COLUMNS or name in names[:i]:
            while name in taken:
                name = f"input_{name}"
            taken.add(name)
            names[i] = name
    return names
