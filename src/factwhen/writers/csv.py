"""One row an event, as CSV."""

import csv
import re
import warnings
from typing import TextIO

from factwhen.writers.table import Table

# A spreadsheet in a semicolon locale starts a cell after a semicolon, whatever the quotes.
_FORMULA = re.compile(r"^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ \"]*+[=+\-@])")
_NUMBER = re.compile(r"[+-][0-9]+([.,][0-9]+)*([eE][+-]?[0-9]+)?%?")


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula. A number with a sign is none."""
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)


def write_csv(table: Table, out: TextIO) -> None:
    writer, has_warned = csv.writer(out), False
    writer.writerow(map(as_text, table.columns))
    for row in table.rows:
        cells = [as_text(cell) if isinstance(cell, str) else cell for cell in row]
        if cells[0] != row[0] and not has_warned:
            has_warned = True
            advice = "to join on such ids, write .xlsx, .parquet or .jsonl"
            warnings.warn(
                f"the id {row[0][:60]!r} gets an apostrophe, as it looks like a formula; {advice}", stacklevel=2
            )
        writer.writerow(cells)
