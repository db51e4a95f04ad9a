"""A timeline as an Excel workbook: the columns of its CSV, laid out for reading and printing."""

from itertools import islice
from typing import Any, TextIO

from factwhen.chronology.entries import Timeline
from factwhen.chronology.rows import rows_of, scope_of, title_of
from factwhen.formats.cells import encodable
from factwhen.formats.entry_table import COLUMNS, cells_of
from factwhen.formats.xml.tree import storable
from factwhen.writers import xlsx

_WIDTHS = {
    **{"date": 24, "statement": 50, "source": 24, "disagreement": 40, "corrected": 16},
    **{
        "title": 28,
        "page": 8,
        "quote": 70,
        "other_citations": 50,
        "earliest": 26,
        "date_confidence": 18,
        "document": 24,
    },
}


def write_xlsx(timeline: Timeline, out: TextIO) -> None:
    import openpyxl
    from openpyxl.styles import Alignment

    book = openpyxl.Workbook(write_only=True)
    book.properties.creator = "factwhen"
    book.properties.title = storable(encodable(title_of(timeline)))
    book.properties.description = scope_of(timeline)
    wrapped, rows, room = Alignment(wrap_text=True, vertical="top"), rows_of(timeline), xlsx.MAX_ROWS - 1
    for first in range(0, len(timeline.entries) or 1, room):
        sheet = _sheet(book, min(room, len(timeline.entries) - first))
        for row in islice(rows, room):
            cells = [xlsx.cell_of(sheet, value) for value in cells_of(row)]
            sheet.append([_aligned(sheet, cell, wrapped) for cell in cells])
    book.save(out.buffer)


def _sheet(book: Any, length: int) -> Any:
    widths = {name.replace("_", " ").capitalize(): _WIDTHS.get(name, 13) for name in COLUMNS}
    sheet = xlsx.new_sheet(book, "Timeline", widths, length + 1)
    sheet.page_setup.orientation = "landscape"
    sheet.print_title_rows = "1:1"
    return sheet


def _aligned(sheet: Any, value: Any, alignment: Any) -> Any:
    from openpyxl.cell import Cell, WriteOnlyCell

    if value is None:
        return None
    cell = value if isinstance(value, Cell) else WriteOnlyCell(sheet, value)
    cell.alignment = alignment
    return cell
