"""A table of results joins back to its input."""

import csv
import io
import json
import sys
from dataclasses import replace
from datetime import UTC, datetime

import openpyxl
import pandas
import pytest
from mill_story import STORY
from openpyxl.utils.escape import unescape

import factwhen
from factwhen import Anchor, Document, Event
from factwhen.formats.results import to_line
from factwhen.views.page import write_page
from factwhen.writers import table, xlsx
from factwhen.writers.csv import write_csv
from factwhen.writers.event_rows import COLUMNS

FELL = Document("It fell.", lang="en", events=(Event(3, 7, "fell"),))
INPUT = """\
id,desk,date,text,source
de,a,,Der Zug ist gestern nicht angekommen.,
-12,b,,The mill closed.,
007,c,,Nice weather.,
blank,d,,,
late,e,31/02/2024,It fell.,
cut,f,,It closed, but was not sold
"""


def rows_in(path):
    read = {".csv": pandas.read_csv, ".xlsx": pandas.read_excel}.get(path.suffix)
    frame = read(path, dtype=str) if read else pandas.read_parquet(path)
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


@pytest.fixture
def convert(cli, tmp_path):
    def run(documents, name):
        (tmp_path / "in.jsonl").write_text("".join(map(to_line, documents)), encoding="utf-8")
        status, _, errors = cli("convert", tmp_path / "in.jsonl", "-o", tmp_path / name)
        assert status == 0
        return tmp_path / name, errors

    return run


@pytest.mark.parametrize(("name", "more"), [("a.csv", []), ("a.xlsx", ["--keep-empty"]), ("a.parquet", [])])
def test_a_refused_input_has_a_row_and_one_with_no_event_has_none_unless_asked(cli, tmp_path, name, more):
    (tmp_path / "in.csv").write_text(INPUT)
    assert cli("analyze", tmp_path / "in.csv", "-o", tmp_path / name, *more)[0] == 1
    rows = rows_in(tmp_path / name)
    assert [(row["document"], row["desk"], row["event"], bool(row["error"])) for row in rows] == [
        ("de", "a", None, True),
        ("-12", "b", "closed", False),
        *[("007", "c", None, False)] * len(more),
        ("blank", "d", None, True),
        ("late", "e", None, True),
        ("cut", "f", None, True),
    ]
    assert rows[-2]["error"].endswith(
        "in.csv:6: the date '31/02/2024' is impossible, or in a spelling that is not read"
    )


def test_inputs_without_ids_keep_their_numbers_past_a_refusal(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text('{broken\n{"text": "The mill closed."}\n')
    rows = csv.DictReader(cli("analyze", tmp_path / "a.jsonl", "--format=csv")[1].splitlines())
    assert [row["document"] for row in rows] == [f"{tmp_path}/a.jsonl:1", "#2"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.parquet"])
def test_records_of_differing_keys_and_clashing_names(convert, name):
    metas = [{"Score": "high", "time": "noon"}, {"input_time": "own", "tags": ["a"]}]
    first, second = rows_in(convert([replace(FELL, meta=meta) for meta in metas], name)[0])
    assert list(first)[len(COLUMNS) :] == ["input_Score", "input_input_time", "input_time", "tags"]
    assert [list(row.values())[-4:] for row in (first, second)] == [
        ["high", "noon", None, None],
        [None, None, "own", '["a"]'],
    ]
    assert json.loads(first["meta"]) == metas[0]


def test_a_users_column_keeps_its_type_where_it_has_one():
    metas = [{"n": 1, "x": 1, "ok": True, "mixed": 1, "long": 2**60}, {"x": 0.5, "mixed": "a"}]
    frame = factwhen.to_dataframe([replace(FELL, meta=meta) for meta in metas])
    assert [str(frame[name].dtype) for name in metas[0]] == ["Int64", "float64", "boolean", "string", "string"]
    assert (frame["long"][0], list(frame["mixed"])) == (str(2**60), ["1", "a"])


def test_a_pipe_gets_each_row_as_it_comes_and_a_late_key_is_named():
    out = io.StringIO()

    def documents():
        yield replace(FELL, meta={"desk": "a"})
        assert len(out.getvalue().splitlines()) == 2
        yield replace(FELL, meta={"late": "b"})

    with table.streamed_table(documents(), keep_empty=False) as rows, pytest.warns(match="'late' is only under meta"):
        write_csv(rows, out)
    first, second = csv.DictReader(out.getvalue().splitlines())
    assert (first["desk"], second["meta"]) == ("a", '{"late": "b"}')


def test_the_number_of_columns_has_a_limit(monkeypatch):
    monkeypatch.setattr(table, "MAX_COLUMNS", 2)
    with pytest.warns(UserWarning, match="'k2' is only under meta"):
        frame = factwhen.to_dataframe([replace(FELL, meta={f"k{i}": i}) for i in range(5)])
    assert list(frame)[len(COLUMNS) :] == ["k0", "k1"]


def test_repeated_ids_draw_one_warning(convert):
    documents = [replace(FELL, id=id) for id in (1, "1", None, None, 2, 2)]
    (line,) = convert(documents, "a.jsonl")[1].splitlines()
    assert "the id '1' is not unique (in all, 2 repeat" in line
    with pytest.warns(UserWarning, match="the id '1' is not unique"):
        factwhen.to_dataframe(documents)


def test_in_a_workbook_text_stays_text(convert):
    texts = ["=1+1", "-12", "007", "#N/A", "@a", "a\x08\rb", "_x0041_", "<r>b</r>", "2024-03-13"]
    path, _ = convert([replace(FELL, id=text, meta={"=A1": text}) for text in texts], "a.xlsx")
    header, *rows = openpyxl.load_workbook(path).active.rows
    assert (header[-1].value, header[-1].data_type) == ("=A1", "s")
    for column in (0, -1):
        assert [(unescape(row[column].value), row[column].data_type) for row in rows] == [(t, "s") for t in texts]


def test_a_workbook_holds_old_days_as_text_and_goes_on_in_another_sheet(convert, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 2)
    days = [datetime(year, 3, 17, tzinfo=UTC) for year in (1861, 2024)]
    events = tuple(Event(3, 7, anchors=(Anchor(str(day.date()), earliest=day, latest=day),)) for day in days)
    book = openpyxl.load_workbook(convert([replace(FELL, events=events)], "a.xlsx")[0])
    assert [sheet["G2"].value for sheet in book] == ["1861-03-17", datetime(2024, 3, 17)]


def test_a_rows_sentence_ends_with_its_list_item(analyzer):
    frame = factwhen.to_dataframe(analyzer.analyze("- the mill closed\n- the ferry sank"))
    assert list(frame["sentence"]) == ["the mill closed", "the ferry sank"]


def test_the_page_holds_no_column_that_it_does_not_show():
    write_page(factwhen.timeline(replace(FELL, meta={"salary": "ninety thousand"}), all=True), out := io.StringIO())
    assert [words in out.getvalue() for words in ("It fell.", "salary", "ninety")] == [True, False, False]


def test_a_missing_library_is_named_before_any_work(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    status, _, errors = cli("analyze", "--text", "It fell.", "--model", "nowhere", "-o", tmp_path / "a.xlsx")
    assert (status, "writing xlsx needs openpyxl" in errors) == (1, True)


def test_dates_and_bounds_have_columns_and_when_holds_no_denials_time():
    rows = factwhen.to_dataframe(STORY).set_index("event")
    assert rows["when"].dropna().to_dict() == {"closed": "2024-03-08T09:00", "left": "2024-03-08", "reopen": "2024-06"}
    assert rows["date_stated"].dropna().to_dict() == {"closed": True, "left": False, "sold": True, "reopen": True}
    denial = ["denial_time", "denial_first_day", "denial_last_day", "date_confidence"]
    assert rows.loc["sold", denial].tolist() == ["2024-03-11", *[pandas.Timestamp("2024-03-11")] * 2, 0.8]
    span = [pandas.Timestamp("2019-01-01"), pandas.Timestamp("2021-12-31")]
    assert rows.loc["ran", "bounds":"bounds_confidence"].tolist() == ["from 2019; until 2021", *span, 0.7]
    assert rows.loc["pay", "bounds":"bounds_confidence"].isna().tolist() == [False, True, False, False]


def test_every_kind_of_file_tells_inferred_from_stated_and_unknown(cli, tmp_path):
    unknown = replace(FELL, events=(Event(3, 7, "fell", anchors=(Anchor("2024"),)),))
    documents = [replace(STORY, events=STORY.events[:2]), unknown]
    (tmp_path / "in.jsonl").write_text("".join(map(to_line, documents)), encoding="utf-8")
    for name, read in (("a.csv", pandas.read_csv), ("a.xlsx", pandas.read_excel), ("a.parquet", pandas.read_parquet)):
        assert cli("convert", tmp_path / "in.jsonl", "-o", tmp_path / name) == (0, "", "")
        assert read(tmp_path / name)["date_stated"].astype("boolean").tolist() == [True, False, pandas.NA]
