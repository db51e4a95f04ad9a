"""One row an event, as an Excel workbook."""

import re
from datetime import date
from typing import Any, TextIO

from factwhen.writers.table import Table

MAX_ROWS = 1_048_576
"""Of one sheet, with its header."""
_WIDTHS = {"sentence": 80, "error": 30, "bounds": 30, "statement": 60, "source": 30}
# What XML cannot hold is written _xHHHH_, and so is the underscore of a text that looks like that.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(table: Table, out: TextIO) -> None:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    widths = {name: _WIDTHS.get(name, 15) for name in table.columns}
    sheet, length = new_sheet(book, "Events", widths, MAX_ROWS), 1
    for row in table.rows:
        if length == MAX_ROWS:
            sheet, length = new_sheet(book, "Events", widths, MAX_ROWS), 1
        sheet.append([cell_of(sheet, value) for value in row])
        length += 1
    book.save(out.buffer)


def new_sheet(book: Any, title: str, widths: dict[str, int], length: int) -> Any:
    """With its header, frozen, and a filter over this many rows. `widths` has the columns by name."""
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(f"{title} {len(book.worksheets) + 1}" if book.worksheets else title)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{length}"
    for number, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    header = [_text(sheet, name) for name in widths]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    return sheet


def cell_of(sheet: Any, value: object) -> object:
    """Excel has no day before 1900, and counts that year's first two months wrongly."""
    is_text = isinstance(value, str) or (isinstance(value, date) and value < date(1900, 3, 1))
    return _text(sheet, str(value)) if is_text else value


def _text(sheet: Any, text: str) -> Any:
    """openpyxl would make a formula of "=1+1" and an error of "#N/A". The prefix keeps it text when it is edited."""
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text))
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True
    return cell
