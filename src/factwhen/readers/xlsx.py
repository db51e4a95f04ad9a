"""An Excel workbook of documents, as it shows on the screen."""

import re
import warnings
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, islice
from typing import Any
from xml.parsers import expat

from factwhen.errors import FactwhenError, needs_extra, reading
from factwhen.readers.fields import Columns, Records
from factwhen.readers.headers import HEADER_WITHIN, header_among, names_of, plain, records_under
from factwhen.readers.remarks import remark
from factwhen.readers.streams import check_zip, seekable

_MOST_COLUMNS = 16_384
_DAYS_BEFORE_1904 = 1462


def read_xlsx(file: BufferedReader, columns: Columns) -> Records:
    """Every visible sheet that has the text's column."""
    with needs_extra("files", "reading XLSX"):
        import openpyxl

    check_zip(zipped := seekable(file))
    skipped, is_read = {}, False
    with reading("XLSX"):
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(zipped, read_only=True, data_only=True, rich_text=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if hidden := len(book.worksheets) - len(sheets):
            remark(f"hidden sheets are not read, and it has {hidden}")
        for sheet in sheets:
            header, rows = _table(sheet, columns)
            if not columns.has_text(names := names_of(header)):
                skipped[sheet.title] = names
                continue
            is_read = True
            for place, record in records_under(header, rows, columns):
                if book.epoch.year == 1904 and not isinstance(record, FactwhenError):
                    record = _counted_from_1900(record)
                yield f"{sheet.title}!{place}" if len(book.worksheets) > 1 else place, record
    if not is_read:
        columns.in_table(max(skipped.values(), key=len, default=[]))  # which says what is missing
    for title in (title for title, names in skipped.items() if any(names)):
        remark(f"the sheet {title!r} is passed over, as it has no column {columns.text or 'text'!r}")


def _table(sheet: Any, columns: Columns) -> tuple[list[Any], Iterator[tuple[int, list[Any]]]]:
    """The header and the rows under it, without hidden rows, and with hidden columns empty unless they are named."""
    sheet.reset_dimensions()  # some programs declare every sheet to be one cell
    hidden_rows, hidden_columns, merged = _layout(sheet)
    values = enumerate(([_value(cell) for cell in row] for row in sheet.rows), 1)
    filled = ((number, plain(row)) for number, row in values if any(cell is not None for cell in row))
    top = list(islice(filled, HEADER_WITHIN)) or [(1, [])]
    at = header_among([cells for _, cells in top], columns)
    names = names_of(top[at][1])
    asked = [Columns(text=name) for name in (columns.text, columns.date, columns.id) if name]
    hidden_columns -= {i for i, name in enumerate(names) if any(each.has_text([name]) for each in asked)}
    if left_out := [repr(name) for i, name in enumerate(names) if name and i in hidden_columns]:
        remark(f"in the sheet {sheet.title!r}, hidden columns are not read: {', '.join(left_out[:12])}")

    shared = {i for _, i in merged if 0 <= i < len(names) and not columns.has_text([names[i]])}

    def shown(cells: list[Any]) -> list[Any]:
        return [None if i in hidden_columns else cell for i, cell in enumerate(cells)]

    def rows() -> Iterator[tuple[int, list[Any]]]:
        count = 0
        above: dict[int, tuple[int, Any]] = {}
        for number, cells in chain(top[at + 1 :], filled):
            cells += [None] * (len(names) - len(cells))
            for i in shared:  # a date or a source may be merged over the rows of several texts
                if (number, i) in merged:
                    above[i] = merged[number, i], cells[i]
                elif i in above and number <= above[i][0]:
                    cells[i] = above[i][1]
            if number in hidden_rows:
                count += 1
            else:
                yield number, shown(cells)
        if count:
            remark(f"in the sheet {sheet.title!r}, hidden or filtered rows are not read, and it has {count:,}")

    return shown(top[at][1]), rows()


def _value(cell: Any) -> Any:
    """Without what is struck. A part of a text that has no font of its own has the cell's."""
    from openpyxl.utils.escape import unescape

    if cell.value is None:
        return None
    parts = cell.value if isinstance(cell.value, list) else [cell.value]
    is_struck = cell.has_style and cell.font.strike
    kept = [part for part in parts if not (part.font.strike if hasattr(part, "font") else is_struck)]
    if len(kept) < len(parts):
        remark("struck text is not read")
    if not kept:
        return None
    return unescape("".join(map(str, kept))) if isinstance(cell.value, str | list) else cell.value


def _layout(sheet: Any) -> tuple[set[int], set[int], dict[tuple[int, int], int]]:
    """The hidden rows, from 1, and columns, from 0; and the last row of each merged cell, by its row and column.

    openpyxl tells them only of a sheet that it holds in memory.
    """
    from openpyxl.utils import range_boundaries

    merged: dict[tuple[int, int], int] = {}
    rows: set[int] = set()
    spans: list[range] = []
    number = 0

    def note(tag: str, attributes: dict[str, str]) -> None:
        nonlocal number
        is_hidden = attributes.get("hidden") in ("1", "true")
        if tag.endswith(" row"):
            number = int(float(attributes.get("r", number + 1)))
            if is_hidden:
                rows.add(number)
        elif tag.endswith(" col") and is_hidden:
            spans.append(range(max(0, int(attributes["min"]) - 1), min(int(attributes["max"]), _MOST_COLUMNS)))
        elif tag.endswith(" mergeCell"):
            column, first, _, last = range_boundaries(attributes["ref"])
            merged[first or 0, (column or 0) - 1] = last or 0

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = note
    with sheet._get_source() as source:
        parser.ParseFile(source)
    if sum(map(len, spans)) > _MOST_COLUMNS:
        raise FactwhenError(f"damaged: the sheet {sheet.title!r} has columns that overlap")
    return rows, set(chain.from_iterable(spans)), merged


def _counted_from_1900(record: dict[str, Any]) -> dict[str, Any]:
    """A date that is not formatted as one is a count of days, which old Macs start in 1904."""
    is_count = re.fullmatch(r"\d{5}(\.\d+)?", str(record.get("date")))
    return record | {"date": float(record["date"]) + _DAYS_BEFORE_1904} if is_count else record
