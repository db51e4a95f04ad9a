"""Tables of documents: CSV and TSV, Excel and Parquet."""

import csv
import json
import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedReader
from itertools import chain, islice
from typing import Any

from factwhen.errors import FactwhenError, needs_extra, reading
from factwhen.formats.json_records import finite
from factwhen.formats.records import Columns, Records, from_cells
from factwhen.formats.streams import MAX_BYTES, UNDECODED, check_zip, encoding_of, lines_of, seekable

Row = tuple[int, Sequence[Any] | FactwhenError]
Line = tuple[int, str | FactwhenError]

HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_PROSE = re.compile(r"[.!?]\W*$|.{40}")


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
    number, delimiter, header = readings[_header_among([cells for *_, cells in readings], columns)]
    rows = _csv_rows(chain(top[number:], lines), delimiter if len(header) > 1 else _NO_DELIMITER, len(header))
    return _records(header, rows, columns)


def _header_among(rows: Sequence[Sequence[Any]], columns: Columns) -> int:
    """The first row that names the text's column. If none does, the first row of several cells, to be reported."""
    cells = [[str(cell) for cell in row if cell not in (None, "")] for row in rows]
    if not (naming := [i for i, row in enumerate(cells) if columns.has_text(row)]):
        return next((i for i, row in enumerate(cells) if row[1:]), 0)
    if cells[naming[0]][1:]:
        return naming[0]
    # A lone "Article" is a title if a wider header follows, but not if prose with ", text," in it does.
    return next((i for i in naming if cells[i][1:] and not any(map(_PROSE.search, cells[i]))), naming[0])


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


def _records(header: Sequence[Any], rows: Iterable[Row], columns: Columns) -> Records:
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
            yield str(number), _row({key: cell for key, name, cell in padded if name or cell}, found)


def _row(cells: dict[str, Any], found: dict[str, str]) -> dict[str, Any] | FactwhenError:
    try:
        return from_cells(cells, found)
    except FactwhenError as error:
        return error


def _plain(value: Any) -> Any:
    """As JSON can hold it."""
    return json.loads(json.dumps(value, default=_spelt), parse_constant=finite)


def _spelt(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return re.sub("T00:00:00$", "", value.isoformat()) if hasattr(value, "isoformat") else str(value)


def read_xlsx(file: BufferedReader, columns: Columns) -> Records:
    """Every sheet that has the text's column."""
    with needs_extra("files", "reading XLSX"):
        import openpyxl
        from openpyxl.utils.escape import unescape

    check_zip(book := seekable(file))
    headers = []
    with reading("XLSX"):
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(book, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs declare every sheet to be one cell
            rows = enumerate(([unescape(c) if type(c) is str else c for c in _plain(row)] for row in sheet.values), 1)
            top = list(islice(rows, HEADER_WITHIN)) or [(1, [])]
            number, header = top[_header_among([cells for _, cells in top], columns)]
            headers.append([str(cell) for cell in header if cell is not None])
            if columns.has_text(headers[-1]):
                for place, record in _records(header, chain(top[number:], rows), columns):
                    yield f"{sheet.title}!{place}" if len(sheets) > 1 else place, record
    if not any(map(columns.has_text, headers)):
        columns.in_table(max(headers, key=len, default=[]))  # which says what is missing


def read_parquet(file: BufferedReader, columns: Columns) -> Records:
    with needs_extra("files", "reading Parquet"):
        from pyarrow import parquet

    with reading("Parquet"):
        table = parquet.ParquetFile(seekable(file), buffer_size=1 << 20, pre_buffer=False)
        found = columns.in_table(table.schema_arrow.names)
        rows = (row for batch in table.iter_batches(64, use_threads=False) for row in batch.to_pylist())
        for number, row in enumerate(map(_plain, rows), 1):
            if any(cell not in (None, "") for cell in row.values()):
                yield str(number), _row(row, found)
