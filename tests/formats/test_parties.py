"""Status, sources, participants and statements, in and out of files."""

import csv
import json

import jsonschema
import pytest
from claim_story import CLAIMS, SOURCES
from lxml import etree

import factwhen
from factwhen import FactwhenError, Participant, Source
from factwhen.formats.results import from_record, to_line

FACT = {"certainty": "certain", "time": "non_future", "polarity": "positive"}


@pytest.fixture
def saved(tmp_path):
    (path := tmp_path / "claims.jsonl").write_text(to_line(CLAIMS), encoding="utf-8")
    return path


def labelled(**labels):
    return from_record({"text": "It fell.", "events": [{"start": 3, "end": 7, **labels}]}, labelled=True).events[0]


def test_they_follow_the_schema_and_read_back_whole(root, saved):
    record = json.loads(saved.read_bytes())
    jsonschema.validate(record, json.loads((root / "src/factwhen/formats/result.schema.json").read_bytes()))
    assert list(factwhen.read_results(saved)) == [CLAIMS]
    ran, forged, fled, *_ = record["events"]
    assert (ran["status"], ran["source"], ran["participants"]) == ("happened", None, [])
    assert forged["source"] == {"start": 26, "end": 37, "text": "The company"}
    assert fled["source"]["unnamed"] is True
    assert forged["participants"][:2] == [
        {"role": "agent", "start": 43, "end": 45, "text": "he", "name": "Mr. Dunn"},
        {"role": "patient", "start": 53, "end": 65, "text": "the receipts"},
    ]


def test_a_missing_status_is_the_profiles_and_a_null_is_none(released):
    given = ({}, FACT, FACT | {"status": None}, {"status": "claimed"})
    assert [labelled(**labels).status for labels in given] == [None, "happened", None, "claimed"]
    events = [event for document in factwhen.read_results(released / "results.jsonl") for event in document.events]
    assert {event.status for event in events if event.factuality == "factual"} == {"happened"}
    assert not any(event.source or event.participants or event.statement for event in events)


def test_a_label_needs_only_its_offsets():
    event = labelled(source={"start": 0, "end": 2}, participants=[{"role": "patient", "start": 0, "end": 2}])
    assert (event.source, event.participants) == (Source(0, 2, "It"), (Participant("patient", 0, 2, "It"),))


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"status": "factual"}, "one of happened, claimed"),
        ({"statement": 3}, "must be a string"),
        ({"source": "Police"}, "must be an object"),
        ({"source": {"text": "It"}}, "whole numbers"),
        ({"source": {"start": 0, "end": 99}}, "source at 0..99 lies outside"),
        ({"source": {"start": 2, "end": 3}}, "holds no word"),
        ({"source": {"start": 0, "end": 2, "name": "Al", "unnamed": True}}, "cannot both"),
        ({"participants": [{"start": 0, "end": 2}]}, "needs a 'role'"),
        ({"participants": [{"role": "Arg0", "start": 0, "end": 2}]}, "one of agent, patient, place"),
        ({"participants": [{"role": "agent", "start": 0, "end": 2, "text": "He"}]}, "agent at 0..2 is 'It', not 'He'"),
    ],
)
def test_a_bad_label_is_refused_with_its_event(labels, message):
    with pytest.raises(FactwhenError, match=f"the event at 3..7.*{message}"):
        labelled(**labels)


def test_analysis_replaces_those_of_a_given_event(analyzer):
    stale = factwhen.Event(3, 7, status="claimed", source=Source(0, 2, name="Nobody"), statement="Stale")
    given, plain = (factwhen.Document("It fell.", events=(event,)) for event in (stale, factwhen.Event(3, 7)))
    assert analyzer.analyze(given) == analyzer.analyze(plain)


def test_rows_have_them_in_words_and_as_text(cli, saved):
    rows = {row["event"]: row for row in csv.DictReader(cli("convert", saved, "--format=csv")[1].splitlines())}
    assert {word: row["source"] for word, row in rows.items() if row["source"]} == SOURCES | {"appeal": "'=Acme <b>"}
    cells = ["claimed", "Mr. Dunn forged the receipts", "The company", "Mr. Dunn", "the receipts", "Leeds", ""]
    assert list(rows["forged"].values())[-7:] == cells
    assert (rows["may"]["status"], rows["may"]["factuality"]) == ("", "factual")
    assert factwhen.to_dataframe(CLAIMS)["content"].dropna().tolist() == ["that he stole"]


def test_a_new_cat_file_links_events_to_entities_and_keeps_them(cli, saved, tmp_path):
    def participants(path):
        root = etree.parse(path)
        tokens = {token.get("t_id"): token.text for token in root.iter("token")}
        words = {m.get("m_id"): " ".join(tokens[t.get("t_id")] for t in m) for m in root.find("Markables")}
        assert len(root.findall(".//ENTITY_MENTION")) == 3
        return [(e.get("sem_role"), *(words[end.get("m_id")] for end in e)) for e in root.iter("HAS_PARTICIPANT")]

    first, second = tmp_path / "first.xml", tmp_path / "second.xml"
    assert cli("convert", saved, "-o", first)[0] == cli("analyze", first, "-o", second)[0] == 0
    forged = [("Arg0", "forged", "he"), ("Arg1", "forged", "the receipts"), ("Argm-LOC", "forged", "Leeds")]
    assert participants(first) == participants(second) == [*forged, ("Arg0", "fled", "he")]
    scores = map(json.loads, cli("evaluate", "--gold", saved, "--system", first, "--format=jsonl")[1].splitlines())
    assert {
        row["f1"] for row in scores if row.get("measure") in ("factuality value", "anchors") and not row["value"]
    } == {1}
