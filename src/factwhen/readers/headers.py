"""What the readers of tables share: finding the header, and making records of the rows under it."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from factwhen.errors import FactwhenError
from factwhen.readers.fields import Columns, Records, from_cells
from factwhen.readers.json import finite

Row = tuple[int, Sequence[Any] | FactwhenError]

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


def records_under(header: Sequence[Any], rows: Iterable[Row], columns: Columns) -> Records:
    names = ["" if cell is None else str(cell).strip() for cell in header]
    found = columns.in_table([name for name in names if name])
    if twice := [name for name in found.values() if names.count(name) > 1]:
        raise FactwhenError(f"two columns are called {twice[0]!r}")
    keys = [name if name and name not in names[:i] else f"column_{i + 1}" for i, name in enumerate(names)]
    for number, row in rows:
        if isinstance(row, FactwhenError):
            yield str(number), row
            continue
        shown = ["" if cell is None else str(cell).lstrip("\ufeff").strip() for cell in row]
        if any(shown[len(names) :]):
            yield (
                str(number),
                FactwhenError(f"{len(row)} cells under a header of {len(names)}; a text lacks its quotes"),
            )
        elif any(shown) and shown != names:
            padded = zip(keys, names, chain(row, [None] * len(keys)), strict=False)
            yield str(number), record_of({key: cell for key, name, cell in padded if name or cell}, found)


def record_of(cells: dict[str, Any], found: dict[str, str]) -> dict[str, Any] | FactwhenError:
    try:
        return from_cells(cells, found)
    except FactwhenError as error:
        return error


def plain(value: Any) -> Any:
    """As JSON can hold it."""
    return json.loads(json.dumps(value, default=_spelt), parse_constant=finite)


def _spelt(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return re.sub("T00:00:00$", "", value.isoformat()) if hasattr(value, "isoformat") else str(value)
