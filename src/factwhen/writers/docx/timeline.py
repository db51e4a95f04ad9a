"""The document's body: a table for each section, whose header is on every page."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TextIO

from factwhen.chronology.entries import Timeline
from factwhen.chronology.rows import Row, rows_of, scope_of, title_of
from factwhen.writers.docx.package import TEXT_WIDTH, as_xml_text, package

_SHARES = {"Date": 14, "Event": 29, "Status": 8, "Source": 13, "Citation": 36}
_WIDTHS = [TEXT_WIDTH * share // 100 for share in _SHARES.values()]
_SHADE = '<w:shd w:val="clear" w:color="auto" w:fill="E7E6E6"/>'


def write_docx(timeline: Timeline, out: TextIO) -> None:
    out.buffer.write(package(title_of(timeline), "".join(_body(timeline))))


def _body(timeline: Timeline) -> Iterator[str]:
    yield _paragraph(_run(title_of(timeline)), "Title")
    yield _paragraph(_run(scope_of(timeline)))
    for section, rows in groupby(rows_of(timeline), lambda row: row.section):
        yield _paragraph(_run(section), "Heading1")
        yield f'<w:tbl><w:tblPr><w:tblStyle w:val="Timeline"/><w:tblW w:w="{TEXT_WIDTH}" w:type="dxa"/>'
        yield '<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>'
        yield from (f'<w:gridCol w:w="{width}"/>' for width in _WIDTHS)
        yield "</w:tblGrid>"
        yield _table_row(([_run(name, "Strong")] for name in _SHARES), is_header=True)
        yield from (_table_row(_cells(row)) for row in rows)
        yield "</w:tbl>"
    yield _paragraph("")  # Word needs one after a table


def _cells(row: Row) -> list[list[str]]:
    """The runs of each cell's paragraphs."""
    citations = [_run(own.lead_in, "Emphasis") + _run(f": “{own.quote}”") for own in row.citations]
    return [
        [_run(row.when)],
        [_run(row.what), *(_run(note, "Emphasis") for note in row.notes)],
        [_run(row.status)],
        [_run(row.source)],
        [*citations, *[_run(row.also)] * bool(row.also)],
    ]


def _table_row(cells: Iterable[list[str]], *, is_header: bool = False) -> str:
    content = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{_SHADE * is_header}</w:tcPr>'
        f"{''.join(map(_paragraph, paragraphs))}</w:tc>"
        for width, paragraphs in zip(_WIDTHS, cells, strict=True)
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * is_header}</w:trPr>{content}</w:tr>"


def _paragraph(runs: str, style: str = "") -> str:
    return "<w:p>" + f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' * bool(style) + f"{runs}</w:p>"


def _run(words: str, style: str = "") -> str:
    look = f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>' * bool(style)
    return f'<w:r>{look}<w:t xml:space="preserve">{as_xml_text(words)}</w:t></w:r>'
