"""One row an event, as CSV."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from factwhen.document import Document
from factwhen.writers.event_rows import COLUMNS, rows_of

# A spreadsheet in a semicolon locale starts a cell after a semicolon, whatever the quotes.
_FORMULA = re.compile(r"^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ \"]*[=+\-@])")


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return _FORMULA.sub("'", cell)


def write_csv(documents: Iterable[Document], out: TextIO) -> None:
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for row in rows_of(documents):
        writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in row])
