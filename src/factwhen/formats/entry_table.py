"""A timeline's entry as a row of a spreadsheet, and as a line of CSV."""

import csv
from collections.abc import Iterable
from datetime import date
from io import StringIO

from factwhen.chronology.rows import Row
from factwhen.formats.cells import as_text, encodable

Cell = str | int | float | date | None

COLUMNS = (
    *("date", "inferred", "statement", "status", "source", "disagreement", "corrected"),
    *("title", "page", "quote", "other_citations", "mentions", "documents"),
    *("first_day", "last_day", "earliest", "date_confidence", "key", "document", "start", "end"),
)
_ANSWERS = {True: "yes", False: "no", None: None}


def cells_of(row: Row) -> list[Cell]:
    entry, (cited, *others) = row.entry, row.citations
    lead, anchor, (first, last) = entry.mentions[0], entry.anchor, row.days
    cells: dict[str, Cell] = {
        "date": row.date,
        "inferred": _ANSWERS[row.inferred],
        "statement": row.what,
        "status": row.status,
        "source": row.source,
        "disagreement": " ".join(row.disagreements),
        "corrected": row.corrected,
        "title": cited.title,
        "page": cited.page,
        "quote": cited.quote,
        "other_citations": " ".join(map(str, others)),
        "mentions": len(entry.mentions),
        "documents": len({own.work for own in entry.mentions}),
        "first_day": first,
        "last_day": last,
        "earliest": anchor.earliest.isoformat() if anchor and anchor.earliest else None,
        "date_confidence": anchor.confidence if anchor else None,
        "key": _ANSWERS[entry.is_key],
        "document": str(lead.work.name),
        "start": lead.event.start,
        "end": lead.event.end,
    }
    return [(encodable(cell) or None) if isinstance(cell := cells[name], str) else cell for name in COLUMNS]


def csv_cells(row: Row) -> list[str]:
    """As a line has them, but for its quotes."""
    return [as_text(cell) if isinstance(cell, str) else "" if cell is None else str(cell) for cell in cells_of(row)]


def _line(cells: Iterable[str]) -> str:
    csv.writer(line := StringIO()).writerow(cells)
    return line.getvalue()


CSV_HEADER = _line(COLUMNS)


def csv_line(row: Row) -> str:
    """With its CRLF. A file has a byte-order mark, then `CSV_HEADER`, and then these."""
    return _line(csv_cells(row))
