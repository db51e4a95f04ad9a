"""A CSV or TSV table of documents."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, islice

from factwhen.errors import FactwhenError
from factwhen.readers.fields import Columns, Records
from factwhen.readers.headers import HEADER_WITHIN, BadRow, Row, header_among, names_of, records_under
from factwhen.readers.streams import MAX_BYTES, decoded, lines_of

Line = tuple[int, str | FactwhenError]

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"


def read_csv(file: BufferedReader, columns: Columns) -> Records:
    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))
    lines = enumerate(map(_legible, lines_of(file, newline="")), 1)
    top = list(islice(lines, HEADER_WITHIN))
    if top and isinstance(top[0][1], FactwhenError):
        raise top[0][1]
    readings = [
        (number, delimiter, _cells(line, delimiter))
        for number, line in top
        if isinstance(line, str) and line.strip()
        for delimiter in _DELIMITERS
    ]
    if not readings:
        raise FactwhenError("the input is empty")
    number, delimiter, header = readings[header_among([cells for *_, cells in readings], columns)]
    names = names_of(header)
    # Where the header has a space after each delimiter, such a space tells nothing.
    is_spaced = f"{delimiter} " in str(top[number - 1][1])
    text_at = None if is_spaced or delimiter not in ",;" else names.index(columns.in_table(names)["text"])
    rows = _csv_rows(chain(top[number:], lines), delimiter if len(header) > 1 else _NO_DELIMITER, len(header), text_at)
    return records_under(header, rows, columns)


def _legible(line: str | FactwhenError) -> str | FactwhenError:
    """Line by line, as a table may have been put together from files in several encodings."""
    if isinstance(line, FactwhenError):
        return line
    return FactwhenError("binary data, not text") if "\0" in line else decoded(line)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _csv_rows(lines: Iterator[Line], delimiter: str, width: int, text_at: int | None) -> Iterator[Row]:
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
        row: list[str] | BadRow | None
        try:
            row = next(csv.reader(feed(taken), delimiter=delimiter, strict=True, skipinitialspace=True), None)
            if delimiter == "\t" and taken[1:] and all(str(line).count("\t") == width - 1 for _, line in taken):
                raise csv.Error("each of these lines is a whole row")
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            row = _unquoted(taken[0][1], delimiter)
        if row is None:
            return
        number, line = taken[0][0], str(taken[0][1])
        has_lone_quote = len(taken) == 1 and line.count('"') % 2
        if isinstance(row, BadRow):
            broken_at = number
        elif broken_at and row and (len(row) != width or has_lone_quote):
            row, broken_at = BadRow(f"this seems to be more of line {broken_at}"), None if has_lone_quote else broken_at
        elif row:
            broken_at = None
            if text_at is not None and len(row) <= width and _runs_on(row, text_at, line, delimiter):
                cause = f"the text seems to run on into the next cell, at {row[text_at + 1][:30]!r}; put it in quotes"
                row = BadRow(cause, row)
        yield number, row


def _runs_on(row: list[str], text_at: int, line: str, delimiter: str) -> bool:
    """Whether a delimiter within an unquoted text cut it short, in a row that has cells to spare for the rest."""
    text, rest = [*row[text_at:], "", ""][:2]
    if not (text and rest) or f"{delimiter} {text}" in line:
        return False
    if f"{text}{delimiter} {rest}" in line:
        return not text.endswith((".", "!", "?")) or (rest[0].islower() and " " in rest)
    is_number = delimiter == "," and text[-1].isdigit() and re.match(r"\d{1,3} [a-z].*[.!?]$", rest)
    return bool(is_number) and f"{text},{rest}" in line


def _unquoted(line: str | FactwhenError, delimiter: str) -> list[str] | BadRow:
    """Tab-separated files and single columns are often written with no quoting, so a text may open with a quote."""
    if isinstance(line, FactwhenError):
        return BadRow(str(line))
    if delimiter in ("\t", _NO_DELIMITER):
        return line.rstrip("\r\n").split(delimiter)
    return BadRow('a quote is not closed, or not doubled as ""', _cells(line, delimiter))
