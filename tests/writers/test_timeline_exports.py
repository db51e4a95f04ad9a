import csv
import json
from datetime import datetime
from io import StringIO

import docx
import openpyxl
import pytest
from depot_files import CASE, correction, document, records, save, save_corrections, told
from lxml import html
from markdown_it import MarkdownIt

import factwhen
from factwhen.chronology.rows import rows_of
from factwhen.formats.entries import entry_line
from factwhen.formats.entry_table import CSV_HEADER, csv_line
from factwhen.writers import xlsx

AWKWARD = "=1+1 | \\| <b>a</b> &amp; *b* _c_ `d` [e](f) ![g](h) ~~i~~ www.j.example http://k.example l@m.example $n$"
ODD = document("odd", "It fell.", told("fell", "happened", AWKWARD), title=AWKWARD)


@pytest.fixture
def export(cli, tmp_path, merge):
    def write(suffix, documents=CASE, *options):
        path = tmp_path / f"out.{suffix}"
        assert cli("timeline", save(tmp_path / "in.jsonl", documents), "-o", path, *options) == (0, "", "")
        return path

    return write


def table_in(path):
    """Each format's rows of text, without the header."""
    if path.suffix == ".csv":
        return list(csv.reader(StringIO(path.read_bytes().decode("utf-8-sig"))))[1:]
    if path.suffix == ".xlsx":
        return [[str(cell or "") for cell in row] for row in openpyxl.load_workbook(path).active.values][1:]
    if path.suffix == ".docx":
        return [[cell.text for cell in row.cells] for table in docx.Document(path).tables for row in table.rows[1:]]
    page = html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(path.read_text("utf-8")))
    return [[cell.text_content() for cell in row] for row in page.xpath("//tbody/tr")]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "docx", "md"])
def test_every_export_has_the_whole_row(export, suffix, tmp_path):
    change = correction(records(factwhen.timeline(CASE))["crashed"], status="claimed")
    path = export(suffix, CASE, "--corrections", save_corrections(tmp_path / "c.json", change))
    forged, burned, crashed = map(" ".join, table_in(path))
    wanted = (
        "8 March 2024",
        "Dunn forged the receipts",
        "claimed",
        "denied by His lawyer",
        "Complaint",
        "on Friday.",
        "anything.",
    )
    assert [words for words in wanted if words not in forged] == []
    assert "11 March 2024, evening" + (" yes" if suffix in ("csv", "xlsx") else " (inferred)") in burned
    assert ("TEV" in burned, "unnamed" in crashed, "Reviewed: status corrected." in crashed) == (False, True, True)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "docx", "md"])
def test_a_text_stays_text(export, suffix):
    (row,) = table_in(export(suffix, [ODD]))
    assert "'" * (suffix == "csv") + AWKWARD in row


def test_markdown_holds_no_markup_of_a_text(export):
    text = export("md", [ODD]).read_text("utf-8")
    assert html.fromstring(MarkdownIt().enable("table").render(text)).xpath("//td/*") == []
    assert [bare for bare in ("www.", "http:", "l@") if bare in text] == []


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "docx", "md", "jsonl", "txt"])
def test_what_a_format_cannot_hold_does_not_stop_it(cli, tmp_path, suffix, merge):
    record = {"schema": 2, "id": "\ud800", "text": "It\x01 fell.", "timexes": [], "meta": {"title": "A\x0b\x1b\udc00"}}
    (tmp_path / "in.jsonl").write_text(json.dumps(record | {"events": [{"start": 4, "end": 8, "status": "happened"}]}))
    assert cli("timeline", tmp_path / "in.jsonl", "-o", tmp_path / f"out.{suffix}") == (0, "", "")
    assert suffix in ("jsonl", "txt") or "fell" in " ".join(table_in(tmp_path / f"out.{suffix}")[0])


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "docx", "md"])
def test_a_timeline_with_no_entry_is_still_a_file(export, suffix):
    assert table_in(export(suffix, CASE, "--since", "2030")) == []


def test_the_lines_that_a_page_embeds_are_the_files(export):
    rows = list(rows_of(factwhen.timeline(CASE)))
    assert export("csv").read_bytes().decode() == "\ufeff" + CSV_HEADER + "".join(map(csv_line, rows))
    assert export("jsonl").read_bytes().decode() == "".join(map(entry_line, rows))


def test_jsonl_leads_back_to_the_words(export):
    forged, _, crashed = map(json.loads, export("jsonl").read_text("utf-8").splitlines())
    texts = {own.id: own.text for own in CASE}
    assert [texts[own["document"]][own["start"] : own["end"]] for own in forged["mentions"]] == ["forged"] * 2
    assert [(own["status"], own["page"]) for own in forged["mentions"]] == [("claimed", 3), ("denied", None)]
    assert (forged["when"]["value"], forged["periods"], crashed["when"]) == ("2024-03-08", [["2024-03-08"] * 2], None)


def test_a_workbook_is_laid_out_for_reading(export):
    sheet = openpyxl.load_workbook(export("xlsx", [*CASE, ODD])).active
    cells = dict(zip((cell.value for cell in sheet[1]), sheet[2], strict=True))
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet.print_title_rows) == ("A2", "A1:U5", "$1:$1")
    assert (cells["First day"].value, cells["Page"].value, cells["Quote"].alignment.wrap_text) == (
        datetime(2024, 3, 8),
        3,
        True,
    )
    assert "f" not in {cell.data_type for row in sheet for cell in row}


def test_rows_past_a_sheets_limit_go_on_in_another(export, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    assert [sheet.max_row for sheet in openpyxl.load_workbook(export("xlsx"))] == [3, 2]


def test_a_word_file_is_ready_to_print_and_says_nothing_of_its_making(export):
    first = export("docx").read_bytes()
    made = docx.Document(path := export("docx", CASE[::-1]))
    (section,), about = made.sections, made.core_properties
    assert (path.read_bytes(), section.page_width > section.page_height) == (first, True)
    assert [len(table._tbl.xpath("w:tr[1]/w:trPr/w:tblHeader")) for table in made.tables] == [1, 1]
    assert (about.title, about.author, about.created, about.comments) == ("Timeline", "", None, "")
    assert [own.text for own in made.paragraphs if own.style.name == "Heading 1"] == ["Dated", "Undated"]
