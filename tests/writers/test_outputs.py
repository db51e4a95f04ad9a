import csv
import json
from dataclasses import replace
from datetime import date

import jsonschema
import pandas
import pytest
from lxml import html

import factwhen
from factwhen import Document, FactwhenError
from factwhen.writers.csv import as_text
from factwhen.writers.event_rows import COLUMNS

TEXTS = ["=1+1 The mill closed on Friday. It was not sold, but it may reopen in June.", "Il ponte è crollato nel 2018."]


@pytest.fixture(scope="module")
def documents(analyzer):
    given = [Document(TEXTS[0], id="@a", meta={"by": "A"}), Document(TEXTS[1])]
    # The text gives the denial no time, so any is the ranker's guess. `mill_story` has one that is stated.
    results = analyzer.pipe(given, date="2024-03-13", explain=True)
    return [replace(d, events=tuple(replace(event, denial_time=None) for event in d.events)) for d in results]


@pytest.fixture
def results(documents, tmp_path):
    from factwhen.formats.results import to_line

    (tmp_path / "results.jsonl").write_text("".join(map(to_line, documents)), encoding="utf-8")
    return tmp_path / "results.jsonl"


def test_saved_results_load_back_whole(documents, results):
    loaded = list(factwhen.read_results(results))
    assert loaded == documents
    assert loaded[0].events[0].anchors[0].earliest == documents[0].events[0].anchors[0].earliest is not None


def test_results_follow_the_published_schema(root, results):
    schema = json.loads((root / "src/factwhen/formats/result.schema.json").read_bytes())
    record = json.loads(results.read_text(encoding="utf-8").splitlines()[0])
    jsonschema.validate(record, schema)
    assert record["events"][0].keys() == schema["$defs"]["Event"]["properties"].keys()
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record | {"events": [record["events"][0] | {"factuality": "true"}]}, schema)


def test_results_from_before_confidence_still_load(root):
    documents = list(factwhen.read_results(root / "tests/writers/schema-1.jsonl"))
    assert [(event.text, event.factuality, event.confidence) for event in documents[0].events] == [
        ("closed", "factual", None)
    ]


def test_an_input_is_not_taken_for_a_result(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "It fell."}')
    with pytest.raises(FactwhenError, match=r"a\.jsonl:1: this is no result"):
        list(factwhen.read_results(tmp_path / "a.jsonl"))


def test_csv_is_one_row_an_event_and_holds_no_formula(cli, results):
    status, _, errors = cli("convert", results, "-o", results.with_suffix(".csv"))
    assert (status, "the id '@a' gets an apostrophe" in errors) == (0, True)
    assert results.with_suffix(".csv").read_bytes().startswith(b"\xef\xbb\xbfdocument,")
    with results.with_suffix(".csv").open(encoding="utf-8-sig", newline="") as file:
        closed, sold, _, crollato = csv.DictReader(file)
    assert (closed["document"], closed["sentence"]) == ("'@a", "'=1+1 The mill closed on Friday.")
    assert (closed["when"], closed["timex"], closed["meta"]) == ("2024-03-08", "Friday", '{"by": "A"}')
    assert (sold["factuality"], sold["cues"].split(", ")[0]) == ("counterfactual", "not")
    assert float(sold["score"]) < 0
    assert (crollato["document"], crollato["first_day"], crollato["last_day"]) == ("#2", "2018-01-01", "2018-12-31")


@pytest.mark.parametrize(
    ("cell", "safe"),
    [
        ("-1+1", "'-1+1"),
        (" =A1", "' =A1"),
        ("\t1", "'\t1"),
        ("a;=A1", "a;'=A1"),
        ("a = b", "a = b"),
        ("-12", "-12"),
        ("+1.5", "+1.5"),
        ("-12-3", "'-12-3"),
    ],
)
def test_formulas(cell, safe):
    assert as_text(cell) == safe


def test_a_long_field_is_not_repeated_whole_on_every_row(documents):
    with pytest.warns(UserWarning, match="the column 'page' is cut at 2,000 characters"):
        frame = factwhen.to_dataframe(replace(documents[0], meta={"page": "x" * 9000, "n": 1}))
    assert frame["page"][0] == "x" * 2000 + "…"
    assert json.loads(frame["meta"][0]) == {"page": "x" * 500 + "…", "n": 1}


def test_parquet_and_the_dataframe_agree(cli, documents, results):
    assert cli("convert", results, "-o", results.with_suffix(".parquet")) == (0, "", "")
    saved, frame = pandas.read_parquet(results.with_suffix(".parquet")), factwhen.to_dataframe(documents)
    assert list(saved.columns) == list(frame.columns) == [*COLUMNS, "by"]
    assert saved["score"].tolist() == frame["score"].tolist()
    assert (saved["document"][0], saved["first_day"][0]) == ("@a", date(2024, 3, 8))
    assert frame[frame["first_day"] < "2020"]["event"].tolist() == ["crollato"]
    assert factwhen.to_dataframe([]).dtypes.equals(frame.dtypes[:-1])


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"factuality": "factual"}, ["closed", "crollato"]),
        ({"factuality": "counterfactual,non-factual"}, ["sold", "reopen"]),
        ({"since": "2024"}, ["closed", "reopen"]),
        ({"since": "2018-08-14", "until": "2024-03"}, ["closed", "crollato"]),
        ({"until": "2024-03-07"}, ["crollato"]),
    ],
)
def test_filters(cli, documents, results, filters, kept):
    assert [event.text for d in factwhen.select(documents, **filters) for event in d.events] == kept
    options = [f"--{name}={value}" for name, value in filters.items()]
    assert [row[1] for row in csv.reader(cli("convert", results, "--format=csv", *options)[1].splitlines())][1:] == kept


def test_the_filter_by_confidence(documents):
    confidences = sorted(event.confidence for document in documents for event in document.events)
    kept = [e.confidence for d in factwhen.select(documents, min_confidence=confidences[-1]) for e in d.events]
    assert set(kept) == {confidences[-1]} != set(confidences)


@pytest.mark.parametrize(
    "filters",
    [{"factuality": "true"}, {"since": "2024-13"}, {"since": "2025", "until": "2024"}, {"min_confidence": 80}],
)
def test_a_bad_filter_is_refused_at_once(filters):
    with pytest.raises(FactwhenError):
        factwhen.select([], **filters)


def test_a_document_draws_itself_and_its_markup_stays_text(analyzer):
    text = 'It was not sold <img src=x onerror="alert(1)"> &amp; it closed in 1921.'
    drawn = html.fromstring(analyzer.analyze(text)._repr_html_())
    assert {element.tag for element in drawn.iter()} == {"div", "span", "sup"}
    (title,) = drawn.xpath("//span[.='sold']/@title")
    assert (title.startswith("status: denied"), "counterfactual\nscore: -" in title) == (True, True)
    assert "".join(drawn[0].xpath(".//text()[not(parent::sup)]")) == text
