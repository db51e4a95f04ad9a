"""Which column of a table, or key in JSON, holds each field of a document."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from factwhen.document import DateOrder
from factwhen.errors import FactwhenError
from factwhen.formats.results import Record
from factwhen.readers.written_dates import read_date

Records = Iterator[tuple[str, Record | FactwhenError]]
"""Each record's place in its file, such as a line's number, with the record or why it cannot be read."""

_USUAL = {
    "text": ("text", "testo", "body", "content", "contenuto", "article", "articolo"),
    "date": ("date", "data"),
    "id": ("id",),
    "lang": ("lang", "language", "lingua"),
}


@dataclass(frozen=True, kw_only=True)
class Columns:
    """What the user calls a record's fields, and how its dates are written."""

    text: str | None = None
    date: str | None = None
    id: str | None = None
    order: DateOrder | None = None

    def has_text(self, names: Iterable[str]) -> bool:
        return _find(names, (self.text,) if self.text else _USUAL["text"]) is not None

    def in_table(self, names: list[str]) -> dict[str, str]:
        """For each field that a table has, its column. Case does not matter, and the usual names need no option."""
        found = {}
        for field, usual in _USUAL.items():
            if (given := getattr(self, field, None)) == "" and field != "text":
                continue
            if (name := _find(names, (given,) if given else usual)) is not None:
                found[field] = name
            elif given or field == "text":
                shown = ", ".join(repr(name[:30]) for name in names[:12])
                raise FactwhenError(f"no column {given or field!r} among {shown}; name one with --{field}-column")
        return found

    def in_json(self) -> dict[str, str]:
        return {field: name for field in ("text", "date", "id") if (name := getattr(self, field))}


def _find(names: Iterable[str], wanted: Iterable[str]) -> str | None:
    names = list(names)
    folded = {name.strip().casefold(): name for name in reversed(names)}
    return next((w if w in names else folded[w.casefold()] for w in wanted if w.casefold() in folded), None)


def renamed(record: Record, columns: dict[str, str]) -> Record:
    """The record under the fields' own names. A key that a named column displaces is kept as `input_KEY`."""
    if "text" in columns and columns["text"] not in record:
        raise FactwhenError(f"no {columns['text']!r} among the keys {list(record)[:8]}")
    rest = {f"input_{k}" if k in columns else k: value for k, value in record.items() if k not in columns.values()}
    return rest | {field: record.get(name) for field, name in columns.items()}


def from_cells(cells: Record, columns: dict[str, str]) -> Record:
    """A table's row, where an empty cell is a missing value and a number may stand for a string."""
    record = renamed(cells, columns)
    if not str(record["text"] or "").strip():
        raise FactwhenError(f"the cell {columns['text']!r} is empty")
    for field in columns:
        if (value := record[field]) is not None and not (field == "id" and type(value) is int):
            record[field] = str(value) if field == "text" else str(value).strip() or None
    for field in _USUAL.keys() & record.keys() - columns.keys():
        record[f"input_{field}"] = record.pop(field)
    if not isinstance(record.get("events", []), list | None):
        record["input_events"] = record.pop("events")
    return record


def with_iso_date(record: Record, order: Callable[[], DateOrder | None]) -> Record:
    written = record.get("date")
    return record | {"date": read_date(written, order)} if type(written) in (str, int) and written else record
