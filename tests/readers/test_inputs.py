"""Files as people save them give the same documents as clean ones, or a message that names the cause."""

import csv
import gzip
import io
import json
from datetime import date, datetime

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

from factwhen import FactwhenError, read_documents
from factwhen.readers import streams
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import try_inputs

ROWS = [
    ("a", "2024-03-13", 'Il ponte è crollato; "nessuno" l’ha visto, però.'),
    ("b", "2024-02-01", "The mill closed.\nIt may reopen."),
]
RECORDS = [dict(zip(("id", "date", "text"), row, strict=True)) for row in ROWS]


@pytest.fixture
def read(tmp_path):
    """Each document as (id, date, text), and each error as its message."""

    def run(name, content, **columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [
            str(found).replace(f"{tmp_path}/", "")
            if isinstance(found, FactwhenError)
            else (found.document.id, found.document.date, found.document.text)
            for found in try_inputs(str(tmp_path / name), Columns(**columns))
        ]

    return run


def table(delimiter=",", header=("id", "date", "text"), rows=ROWS):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows([header, *rows])
    return out.getvalue()


def saved(save):
    save(out := io.BytesIO())
    return out.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("News")
    for row in rows:
        sheet.append(row)
    return saved(book.save)


JSONL = "".join(json.dumps(record, ensure_ascii=False) + "\r\n" for record in RECORDS)
SAME = {
    "plain.csv": table(),
    "semicolons.csv": table(";"),
    "tabs.tsv": table("\t"),
    "titled.csv": "sep=;\r\nArticle\r\nExport of March; draft\r\n;;\r\n" + table(";") + ";;\r\n\r\n",
    "italian.csv": table(";", (" ID", "Data ", "Testo"), [(i, f"{d[8:]}/{d[5:7]}/{d[:4]}", t) for i, d, t in ROWS]),
    "american.csv": table(rows=[(i, f"{d[5:7]}/{d[8:]}/{d[2:4]}", t) for i, d, t in ROWS]),
    "joined.csv": table(rows=ROWS[:1]) + table(rows=ROWS[1:]),
    "joined-by-cat.csv": table(rows=ROWS[:1]).encode("utf-8-sig") + table(rows=ROWS[1:]).encode("utf-8-sig"),
    "pandas.csv": table(header=("", "type", "id", "date", "text"), rows=[(0, "article", *row) for row in ROWS]),
    "mac.csv": table().replace("\r\n", "\r"),
    **{f"{code}.csv": table().encode(code) for code in ("utf-8-sig", "utf-16", "utf-32", "cp1252")},
    "packed.csv.gz": gzip.compress(table().encode("cp1252")),
    "lines.jsonl.gz": gzip.compress(JSONL.encode()),
    "lines.json": JSONL,
    "wide.jsonl": JSONL.encode("utf-16"),
    "array.json": json.dumps(RECORDS, indent=2),
    "array": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"count": 2, "articles": RECORDS}, indent=1).encode("utf-16"),
    "table.parquet": saved(
        lambda out: parquet.write_table(
            pyarrow.Table.from_pylist([r | {"date": date.fromisoformat(r["date"])} for r in RECORDS]), out
        )
    ),
    "book.xlsx": workbook(
        [["Title"], [], ["id", "date", "text"], *([i, datetime.fromisoformat(d), t] for i, d, t in ROWS)]
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_one_table_saved_in_many_ways(read, name):
    assert [(i, day[:10], text) for i, day, text in read(name, SAME[name])] == ROWS


def test_named_columns_and_the_rest_as_meta(tmp_path):
    (tmp_path / "a.csv").write_text("ref,Story,when,date,events\n007,It fell.,1 marzo 2024,old,two\n")
    (tmp_path / "a.jsonl").write_text('{"ref": "007", "story": "It fell.", "when": "2024-03-01", "date": "old"}')
    names = {"text_column": "story", "date_column": "when", "id_column": "ref"}
    first, second = read_documents(tmp_path, **names)
    assert (
        (first.id, first.date[:10], first.text)
        == (second.id, second.date, second.text)
        == ("007", "2024-03-01", "It fell.")
    )
    assert (first.meta, second.meta) == ({"input_date": "old", "input_events": "two"}, {"input_date": "old"})


PROSE = "They leaked audio, text, images and video."
ACCENTED_LATE = "".join(f"{number**40:x}\n" for number in range(2000)) + "È caduto.\n"
TEXTS = {
    "prose.csv": (f'id;text\n1;"It fell.\n{PROSE}"\n', {}, [f"It fell.\n{PROSE}"]),
    "column.csv": (f"text\nIt fell.\n{PROSE}\n", {}, ["It fell.", PROSE]),
    "inches.tsv": ('id\ttext\n1\t"We go\n2\tIt is 27"\n', {}, ['"We go', 'It is 27"']),
    "excel.txt": ("id\tstory\r\n1\tIt fell.\r\n".encode("utf-16"), {"text": "story"}, ["It fell."]),
    "data.csv": ("text,data,language\nIt fell.,some,English\n", {"date": ""}, ["It fell."]),
    "escaped.xlsx": (workbook([["text"], ["It fell._x000D_\nIt rose."]]), {}, ["It fell.\r\nIt rose."]),
    "tagged.json": ('{"body": "It fell.", "tags": ["a", "b"]}', {"text": "body"}, ["It fell."]),
    "late.csv.gz": (gzip.compress(f"text\n{ACCENTED_LATE}".encode("cp1252")), {}, ACCENTED_LATE.splitlines()),
}


@pytest.mark.parametrize("name", TEXTS)
def test_texts_that_are_easily_misread(read, name):
    content, columns, texts = TEXTS[name]
    assert [found[2] for found in read(name, content, **columns)] == texts


def test_the_paragraphs_of_a_broken_cell_are_not_taken_for_rows(read):
    *errors, kept = read("a.csv", 'text,id\n"He said "no".\n\nIt fell.\n\nIt rose.",1\nIt sank.,2\n')
    assert ([error[:7] for error in errors], kept) == (["a.csv:2", "a.csv:4", "a.csv:6"], ("2", None, "It sank."))


def test_a_single_column_needs_no_quotes(read):
    texts = [text for _, _, text in read("a.csv", 'text\nIt fell, then rose; twice.\n"Go," she said.\n"A, b"\n')]
    assert texts == ["It fell, then rose; twice.", '"Go," she said.', "A, b"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("13 marzo 2024", "2024-03-13"),
        ("mercoledì 13 marzo 2024, ore 10.30", "2024-03-13T10:30"),
        ("1° giugno 2024", "2024-06-01"),
        ("13-mag-24", "2024-05-13"),
        ("March 3rd, 2024", "2024-03-03"),
        ("Wed, 13 Mar 2024 10:00:00 GMT", "2024-03-13T10:00:00+00:00"),
        ("13.03.2024 09:15 CET", "2024-03-13T09:15:00+01:00"),
        ("Wed Mar 13 2024 16:05:00 GMT+0100 (Central European Time)", "2024-03-13T16:05:00+01:00"),
        ("13/03/2024 23:00-24:00", "2024-03-13T23:00"),
        ("13 03 2024", "2024-03-13"),
        ("2024/03/04", "2024-03-04"),
        ("2024-03-04 10.30", "2024-03-04T10:30"),
        ("3/13/2024 4:05 PM", "2024-03-13T16:05"),
        ("05/05/99", "1999-05-05"),
        ("1710288000000", "2024-03-13"),
    ],
)
def test_date_spellings(read, written, expected):
    ((_, day, _),) = read("a.csv", table(rows=[("a", written, "It fell.")]))
    assert day.startswith(expected)


def test_the_order_of_day_and_month_is_shown_by_the_column_or_given(read):
    def days(*written, **columns):
        return [
            found if isinstance(found, str) else found[1][:10]
            for found in read("a.csv", table(rows=[("a", w, "x") for w in written]), **columns)
        ]

    message = (
        "a.csv:2: in the date '01/02/2024', day and month cannot be told apart: give --date-order, or write YYYY-MM-DD"
    )
    assert days("01/02/2024") == [message]
    assert days("01/02/2024", order="mdy") == ["2024-01-02"]
    assert days("01/02/2024", "25/02/2024") == ["2024-02-01", "2024-02-25"]
    assert days("01/02/2024", "25/02/2024", "02/25/2024")[0] == message


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (b'x,,"It never closed\n', "a quote is not closed"),
        (b"x,,It fell, twice\n", "4 cells under a header of 3"),
        (b"x,2024-03-13,\n", "the cell 'text' is empty"),
        (b"x,March 2024,It fell.\n", "lacks its day"),
        (b"x,45364,It fell.\n", "a bare number"),
        (b"x,31/02/2024,It fell.\n", "is impossible"),
        (b"x,," + b"It fell. " * 30 + b"\xff\n", "a byte is not in the encoding"),
    ],
)
def test_a_bad_row_costs_only_itself(read, row, message):
    first, error, second = read("a.csv", table(rows=ROWS[:1]).encode() + row + table(rows=ROWS[1:]).encode()[14:])
    assert [first, second] == ROWS
    assert error.startswith("a.csv:3: ")
    assert message in error


def test_what_comes_before_the_damage_is_kept(read):
    *kept, error = read("a.json", json.dumps(RECORDS, indent=1)[:-20])
    assert (kept, error[:19]) == (ROWS[:1], "a.json: broken JSON")
    lines = "".join(json.dumps({"text": f"It fell {number} times."}) + "\n" for number in range(50_000))
    *kept, error = read("a.jsonl.gz", gzip.compress(lines.encode())[:-1000])
    assert len(kept) > 45_000
    assert error.startswith("a.jsonl.gz: damaged gzip")


REFUSED = {
    "a.csv": ("id,story\n1,It fell.\n", "no column 'text' among 'id', 'story'; name one with --text-column"),
    "twice.csv": ("text,text\na,b\n", "two columns are called 'text'"),
    "bare.csv": ("id,text\n", "the table has no rows"),
    "empty.csv": ("", "the input is empty"),
    "tags.json": ('{"body": "It fell.", "tags": ["a", "b"]}', "no 'text' among the keys ['body', 'tags']"),
    "a.xlsx": (workbook([["id", "story"], [1, "It fell."]]), "no column 'text' among 'id', 'story'"),
    "a.parquet": (b"PAR1 and no more", "damaged, or not Parquet"),
    "deep.jsonl": ('{"text": "x", "a": ' + "[" * 150 + "]" * 150 + "}", "nested too deeply (the limit is 100)"),
    "bomb.jsonl.gz": (gzip.compress(b"\n" * 3_000_000), "200 times its size"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(read, monkeypatch, name):
    monkeypatch.setattr(streams, "UNCHECKED_BYTES", 1_000_000)
    content, cause = REFUSED[name]
    (message,) = read(name, content)
    assert message.startswith(f"{name}:")
    assert cause in message


def test_an_overlong_line_costs_only_itself(read, monkeypatch):
    monkeypatch.setattr(streams, "MAX_BYTES", 1000)
    error, *kept = read("a.jsonl", json.dumps({"text": "x" * 5000}) + "\n" + JSONL)
    assert (error, kept) == ("a.jsonl:1: the line is over the limit of 1,000 characters", ROWS)
