"""A CSV or TSV table of documents."""

import csv
from collections import deque
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, islice

from factwhen.errors import FactwhenError
from factwhen.readers.fields import Columns, Records
from factwhen.readers.headers import HEADER_WITHIN, Row, header_among, records_under
from factwhen.readers.streams import MAX_BYTES, UNDECODED, encoding_of, lines_of

Line = tuple[int, str | FactwhenError]

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"


def read_csv(file: BufferedReader, columns: Columns) -> Records:
    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))
    lines = enumerate(lines_of(file, encoding_of(file), newline=""), 1)
    top = list(islice(lines, HEADER_WITHIN))
    readings = [
        (number, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
        for number, line in top
        if isinstance(line, str) and line.strip()
        for delimiter in _DELIMITERS
    ]
    if not readings:
        raise FactwhenError("the input is empty")
    number, delimiter, header = readings[header_among([cells for *_, cells in readings], columns)]
    rows = _csv_rows(chain(top[number:], lines), delimiter if len(header) > 1 else _NO_DELIMITER, len(header))
    return records_under(header, rows, columns)


def _csv_rows(lines: Iterator[Line], delimiter: str, width: int) -> Iterator[Row]:
    """A stray quote costs its own row: the lines that it swallowed are read again."""
    again: deque[Line] = deque()
    broken_at = None

    def feed(taken: list[Line]) -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            if isinstance(line[1], FactwhenError):
                raise csv.Error(line[1])
            yield line[1]

    while True:
        taken: list[Line] = []
        row: list[str] | FactwhenError | None
        try:
            row = next(csv.reader(feed(taken), delimiter=delimiter, strict=True, skipinitialspace=True), None)
            if delimiter == "\t" and taken[1:] and all(str(line).count("\t") == width - 1 for _, line in taken):
                raise csv.Error("each of these lines is a whole row")
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            row = _unquoted(taken[0][1], delimiter)
        if row is None:
            return
        number, has_lone_quote = taken[0][0], len(taken) == 1 and str(taken[0][1]).count('"') % 2
        if isinstance(row, FactwhenError):
            broken_at = number
        elif broken_at and row and (len(row) != width or has_lone_quote):
            row, broken_at = (
                FactwhenError(f"this seems to be more of line {broken_at}"),
                None if has_lone_quote else broken_at,
            )
        elif any(map(UNDECODED.search, row)):
            row = FactwhenError("a byte is not in the encoding of the rest of the file")
        elif row:
            broken_at = None
        yield number, row


def _unquoted(line: str | FactwhenError, delimiter: str) -> list[str] | FactwhenError:
    """Tab-separated files and single columns are often written with no quoting, so a text may open with a quote."""
    if isinstance(line, str) and delimiter in ("\t", _NO_DELIMITER):
        return line.rstrip("\r\n").split(delimiter)
    return line if isinstance(line, FactwhenError) else FactwhenError('a quote is not closed, or not doubled as ""')
