import json

import jsonschema
import pytest
from mill_story import STORY, span

import factwhen
from factwhen import Anchor, Bound, FactwhenError
from factwhen.formats.results import from_record, to_line, to_record


def labelled(timex=None, **labels):
    timexes = [{"start": 3, "end": 7}, {"start": 8, "end": 12, **(timex or {})}]
    record = {"text": "It fell then.", "timexes": timexes, "events": [{"start": 3, "end": 7, **labels}]}
    return from_record(record, labelled=True).events[0]


def test_dates_and_bounds_follow_the_schema_and_read_back_whole(root):
    schema = json.loads((root / "src/factwhen/formats/result.schema.json").read_bytes())
    record = json.loads(to_line(STORY))
    jsonschema.validate(record, schema)
    assert json.loads(to_line(from_record(record, labelled=True))) == record
    events = {event["text"]: event for event in record["events"]}
    (anchor,), (bound,) = events["left"]["anchors"], events["fell"]["bounds"]
    assert (anchor.keys(), bound.keys()) == tuple(schema["$defs"][n]["properties"].keys() for n in ("Anchor", "Bound"))
    assert (anchor["value"], anchor["confidence"], anchor["stated"]) == ("2024-03-08", 0.6, False)
    assert (bound["relation"], tuple(bound["event"].values()), bound["confidence"]) == ("after", span("closed"), 0.55)
    assert (events["sold"]["anchors"], events["sold"]["denial_time"]["value"]) == ([], "2024-03-11")


def test_the_last_releases_anchors_are_neither_stated_nor_inferred(released):
    events = [e for d in factwhen.read_results(released / "results.jsonl") for e in to_record(d)["events"]]
    assert {(a["stated"], a["confidence"]) for event in events for a in event["anchors"]} == {(None, None)}
    assert not any(event["bounds"] or event["denial_time"] for event in events)


def test_a_label_needs_only_its_timex():
    labels = {"anchors": [{"timex": 1}], "denial_time": {"timex": 1}, "bounds": [{"relation": "before", "timex": 1}]}
    for timex, value in (({}, ""), ({"value": "2019"}, "2019")):
        event = labelled(timex, **labels)
        assert (*event.anchors, event.denial_time) == (Anchor(value, timex=1),) * 2
        assert event.bounds == (Bound("before", value, 1),)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"bounds": [{"timex": 0}]}, "a bound needs a 'relation'"),
        ({"bounds": [{"relation": "by"}]}, "one of before, after, begins, ends"),
        ({"bounds": [{"relation": "after", "timex": 2}]}, "a bound names a timex that is not there"),
        ({"bounds": [{"relation": "after", "event": {"start": 3, "end": 99}}]}, "outside its text"),
        ({"denial_time": "2024"}, "must be an object"),
        ({"denial_time": {"timex": -1}}, "names a timex that is not there"),
        ({"anchors": [{"confidence": 80}]}, "outside 0..1"),
        ({"anchors": [{"stated": "no"}]}, "true or false"),
    ],
)
def test_a_bad_label_is_refused(labels, message):
    with pytest.raises(FactwhenError, match=message):
        labelled(**labels)
