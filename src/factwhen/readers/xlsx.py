"""An Excel workbook of documents."""

import warnings
from io import BufferedReader
from itertools import chain, islice

from factwhen.errors import needs_extra, reading
from factwhen.readers.fields import Columns, Records
from factwhen.readers.headers import HEADER_WITHIN, header_among, plain, records_under
from factwhen.readers.streams import check_zip, seekable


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
            rows = enumerate(([unescape(c) if type(c) is str else c for c in plain(row)] for row in sheet.values), 1)
            top = list(islice(rows, HEADER_WITHIN)) or [(1, [])]
            number, header = top[header_among([cells for _, cells in top], columns)]
            headers.append([str(cell) for cell in header if cell is not None])
            if columns.has_text(headers[-1]):
                for place, record in records_under(header, chain(top[number:], rows), columns):
                    yield f"{sheet.title}!{place}" if len(sheets) > 1 else place, record
    if not any(map(columns.has_text, headers)):
        columns.in_table(max(headers, key=len, default=[]))  # which says what is missing
