"""One row an event, as CSV."""

import csv
import warnings
from typing import TextIO

from factwhen.formats.cells import as_text
from factwhen.writers.table import Table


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
