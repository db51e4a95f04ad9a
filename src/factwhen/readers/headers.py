"""What the readers of tables share: finding the header, and making records of the rows under it."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from factwhen.errors import FactwhenError
from factwhen.readers.fields import BadRecord, Columns, Records, from_cells
from factwhen.readers.json import finite


@dataclass(frozen=True)
class BadRow:
    """Of its `cells`, those from the text's on may be out of their places."""

    cause: str
    cells: Sequence[Any] = ()


Row = tuple[int, Sequence[Any] | BadRow]

HEADER_WITHIN = 50
_PROSE = re.compile(r"[.!?]\W*$|.{40}")


def header_among(rows: Sequence[Sequence[Any]], columns: Columns) -> int:
    """The first row that names the text's column. If none does, the first row of several cells, to be reported."""
    cells = [[str(cell) for cell in row if cell not in (None, "")] for row in rows]
    if not (naming := [i for i, row in enumerate(cells) if columns.has_text(row)]):
        return next((i for i, row in enumerate(cells) if row[1:]), 0)
    if cells[naming[0]][1:]:
        return naming[0]
    # A lone "Article" is a title if a wider header follows, but not if prose with ", text," in it does.
    return next((i for i in naming if cells[i][1:] and not any(map(_PROSE.search, cells[i]))), naming[0])


def names_of(header: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in header]


def records_under(header: Sequence[Any], rows: Iterable[Row], columns: Columns) -> Records:
    names = names_of(header)
    found = columns.in_table(names)
    if twice := [name for name in found.values() if names.count(name) > 1]:
        raise FactwhenError(f"two columns are called {twice[0]!r}")
    keys = [name if name and name not in names[:i] else f"column_{i + 1}" for i, name in enumerate(names)]

    def named(cells: Sequence[Any]) -> dict[str, Any]:
        padded = zip(keys, names, chain(cells, [None] * len(keys)), strict=False)
        return {key: cell for key, name, cell in padded if name or cell not in (None, "")}

    for number, row in rows:
        if not isinstance(row, BadRow):
            shown = ["" if cell is None else str(cell).lstrip("\ufeff").strip() for cell in row]
            if not any(shown[len(names) :]):
                if any(shown) and shown != names:
                    yield str(number), record_of(named(row), found, columns)
                continue
            row = BadRow(f"{len(row)} cells under a header of {len(names)}; a text lacks its quotes", row)
        before_the_text = named(row.cells[: names.index(found["text"])])
        yield str(number), BadRecord(row.cause, from_cells(before_the_text, found, columns))


def record_of(cells: dict[str, Any], found: dict[str, str], columns: Columns) -> dict[str, Any] | FactwhenError:
    record = from_cells(cells, found, columns)
    return record if (record["text"] or "").strip() else BadRecord(f"the cell {found['text']!r} is empty", record)


def plain(value: Any) -> Any:
    """As JSON can hold it."""
    return json.loads(json.dumps(value, default=_spelt), parse_constant=finite)


def _spelt(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return re.sub("T00:00:00$", "", value.isoformat()) if hasattr(value, "isoformat") else str(value)
