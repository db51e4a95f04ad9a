"""Which column or key is a record's text, date and id, and what a workbook hides."""

import io
import json
import warnings
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from factwhen import FactwhenError, read_documents


@pytest.fixture
def read(tmp_path):
    """The documents of a table, a record or a workbook, and every warning, on one line."""

    def run(content, **options):
        if isinstance(content, openpyxl.Workbook):
            content.save(path := tmp_path / "a.xlsx")
        elif isinstance(content, dict):
            (path := tmp_path / "a.jsonl").write_text(json.dumps(content))
        else:
            (path := tmp_path / "a.csv").write_text(content, encoding="utf-8")
        with warnings.catch_warnings(record=True, action="always") as said:
            return list(read_documents(path, **options)), " ".join(str(each.message) for each in said)

    return run


@pytest.fixture(params=["table", "json"])
def one(request, read):
    def run(record, **options):
        table = f"{';'.join(record)}\n{';'.join(map(str, record.values()))}\n"
        (document,), said = read(record if request.param == "json" else table, **options)
        return document, said

    return run


@pytest.mark.parametrize(
    "name",
    [
        *("published", "created_at", "Date sent", "DATE", "publishedAt", "pubDate", "Publication Date", "timestamp"),
        *("date-published", "created_utc", "Sent", "Data di pubblicazione", "data_invio", "Pubblicato il", "data"),
    ],
)
@pytest.mark.parametrize("value", ["13 March 2024", 1710288000, 45364.0])
def test_the_usual_names_of_a_date(one, name, value):
    document, said = one({"text": "It fell.", name: value})
    assert (document.date[:10], said) == ("2024-03-13", "")


@pytest.mark.parametrize("name", ["updated_at", "Date of birth", "event_date", "modified", "deadline"])
def test_other_dates_are_not_the_documents(one, name):
    assert one({"text": "It fell.", name: "2024-03-13"})[0].date is None


@pytest.mark.parametrize("value", ["yes", 1, True])
def test_a_flag_is_no_date(one, value):
    document, said = one({"text": "It fell.", "published": value, "created_at": "2024-03-13"})
    assert (document.date, said) == ("2024-03-13", "")


def test_a_year_alone_dates_nothing_and_costs_no_record(one):
    document, said = one({"text": "It fell.", "published": "2019"})
    assert (document.date, "'published' are not whole dates" in said) == (None, True)


def test_of_two_dates_that_differ_neither_is_taken_until_one_is_named(one):
    record = {"text": "It fell.", "created_at": "2024-03-01", "published": "2024-03-13"}
    document, said = one(record)
    assert (document.date, "'created_at' and 'published' differ" in said) == (None, True)
    document, said = one(record, date_column="Published")
    assert (document.date, said) == ("2024-03-13", "")
    document, said = one(record | {"created_at": "13/03/2024"})
    assert (document.date[:10], said) == ("2024-03-13", "")


def test_a_column_called_date_wins_and_its_rival_is_named(read):
    (document,), said = read("text,published,Date\nIt fell.,2024-03-13,2024-03-01\n")
    assert (document.date, "taken from 'Date', not 'published'" in said) == ("2024-03-01", True)


def test_a_column_that_is_found_stays_among_the_users_and_can_be_declined(one):
    record = {"text": "It fell.", "published": "2024-03-13", "uuid": "u1"}
    document, _ = one(record)
    assert (document.id, document.meta) == ("u1", {"published": "2024-03-13", "uuid": "u1"})
    document, _ = one(record, date_column="", id_column="")
    assert (document.date, document.id == "u1") == (None, False)


def test_a_choice_between_texts_is_named(one):
    document, said = one({"Content": "It rose.", "Body": "It fell."})
    assert (document.text, "taken from 'Body', not 'Content'" in said) == ("It fell.", True)


def test_a_doubtful_order_is_not_guessed_under_any_name(one):
    with pytest.raises(FactwhenError, match="day and month cannot be told apart"):
        one({"text": "It fell.", "published": "01/02/2024"})


def test_garbled_text_is_mended_unless_events_count_in_it(read, one):
    assert one({"text": "It wasnâ€™t sold."})[0].text == "It wasn’t sold."
    (document,), _ = read({"text": "It wasnâ€™t sold.", "events": [{"start": 12, "end": 16}]})
    assert document.text[12:16] == "sold"


@pytest.mark.parametrize(
    "row",
    ["The mill closed on Friday, but it was not sold", "It left the U.S., but it came back", "It lost 1,200 jobs."],
)
def test_a_comma_does_not_cut_a_text_in_silence(read, row):
    with pytest.raises(FactwhenError, match=r"a\.csv:2: the text seems to run on into the next cell"):
        read(f"id,text,source\n1,{row}\n")


@pytest.mark.parametrize(
    "table",
    [
        "id, text, source\n1, It fell, wire",
        "id,text,source\n1, It fell, wire",
        'id,text,source\n1,"It fell", wire',
        "id,text,source\n1,It fell., Wire",
        "id,text,source\n1,It fell,the wire",
    ],
)
def test_a_space_after_a_delimiter_is_not_always_a_cut(read, table):
    assert [document.text[:7] for document in read(table)[0]] == ["It fell"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_not_read_and_a_skipped_one_is_named(read, state):
    book = workbook(March=[["text"], ["It fell."]], Private=[["text"], ["He was fired."]], April=[["story"]], Blank=[])
    book["Private"].sheet_state = state
    documents, said = read(book)
    assert [document.text for document in documents] == ["It fell."]
    assert [title for title in book.sheetnames if title in said] == ["April"]
    assert "a.xlsx: the sheet 'April' is passed over" in said


def test_hidden_rows_and_columns_are_left_out_unless_named(read):
    rows = [["ref", "pay", "bonus", "text"], ["a", 1, 2, "It fell."], [], ["b", 3, 4, "He was fired."]]
    book = workbook(March=rows)
    book.active.row_dimensions[4].hidden = True
    book.active.column_dimensions.group("A", "C", hidden=True)
    (document,), said = read(book, id_column="ref")
    assert (document.id, document.text, document.meta) == ("a", "It fell.", {})
    assert "hidden columns are not read: 'pay', 'bonus'" in said
    assert "rows are not read, and it has 1" in said


def test_a_workbook_may_count_its_days_from_1904(read):
    book = workbook(March=[["date", "text"], [43902, "It fell."]])
    book.epoch = CALENDAR_MAC_1904
    assert read(book)[0][0].date[:10] == "2024-03-13"


def test_a_merged_date_serves_each_of_its_rows(read):
    book = workbook(March=[["text", "date"], ["It fell.", "2024-03-13"], ["It rose."], ["It sank."]])
    book.active.merge_cells("B2:B3")
    assert [document.date for document in read(book)[0]] == ["2024-03-13", "2024-03-13", None]


def test_struck_text_in_a_workbook_is_not_read(tmp_path):
    book = workbook(March=[["text"], ["He was fired."], ["It rose."]])
    book.active["A2"].font = Font(strike=True)
    book.save(plain := io.BytesIO())
    # Excel keeps its texts in a part of their own, and openpyxl writes none.
    runs = '<r><t xml:space="preserve">It </t></r><r><rPr><strike/></rPr><t>never </t></r><r><t>rose.</t></r>'
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as target:
        target.writestr("xl/sharedStrings.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>')
        for name in source.namelist():
            part = source.read(name).replace(b'"inlineStr"><is><t>It rose.</t></is>', b'"s"><v>0</v>')
            kind = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
            target.writestr(name, part.replace(b"</Types>", kind.encode()))
    with pytest.warns(UserWarning, match="struck text is not read"):
        assert [document.text for document in read_documents(tmp_path / "a.xlsx")] == ["It rose."]


@pytest.mark.parametrize("missing", ["NA", "N/A", "#N/A", "NULL", "NaT", "-"])
def test_a_mark_for_a_missing_value_is_an_empty_cell(read, missing):
    (document,), said = read(f"id,date,lang,text\nNA,{missing},{missing},It fell.")
    assert (document.id, document.date, document.lang, said) == ("NA", None, None, "")


@pytest.mark.parametrize("unset", ["0001-01-01T00:00:00", "1970-01-01T00:00:00Z"])
def test_a_time_that_was_never_set_dates_nothing(read, unset):
    (document,), said = read({"text": "It fell.", "published_at": unset})
    assert document.date is None
    assert "date nothing" in said
