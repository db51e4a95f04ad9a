"""The study's CSV files, as a program writes them or a spreadsheet saves them."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from factwhen.errors import FactwhenError, at
from factwhen.readers.text import read_text

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 10


def read_sheet(path: Path, columns: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each row's place, and its cells in these columns. Other columns, empty rows and a title are passed over."""
    with path.open("rb") as file, at(str(path)):
        text = read_text(file).text.lstrip("\ufeff")
    try:
        for delimiter in _DELIMITERS:
            reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
            headers = ([cell.strip().lower() for cell in row] for row in islice(reader, _HEADER_WITHIN))
            if header := next((row for row in headers if set(columns) <= set(row)), None):
                break
        else:
            raise FactwhenError(f"{path}: expected a CSV file whose header has {','.join(columns)}")
        if twice := [name for name in columns if header.count(name) > 1]:
            raise FactwhenError(f"{path}:{reader.line_num}: two columns are called {twice[0]}")
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                raise FactwhenError(f"{path}:{reader.line_num}: {len(cells)} cells under a header of {len(header)}")
            if any(cells) and [cell.lower() for cell in cells] != header:
                cells += [""] * len(header)
                yield f"{path}:{reader.line_num}", [cells[header.index(name)] for name in columns]
    except csv.Error as error:
        raise FactwhenError(f"{path}:{reader.line_num}: not CSV: {error}") from error
