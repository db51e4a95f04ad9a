import json
from dataclasses import replace

import pytest
from claim_story import CLAIMS
from mill_story import RANGES, STORY, anchor, bound, event

import factwhen
from factwhen import Anchor
from factwhen.chronology.selection import Selection
from factwhen.formats.results import to_line


def kept(document, **filters):
    (selected,) = factwhen.select(document, **filters)
    return {event.text: event for event in selected.events}


@pytest.mark.parametrize(("filters", "events"), RANGES)
def test_a_range_shows_denials_and_what_bounds_put_in_it(cli, tmp_path, filters, events):
    assert kept(STORY, **filters).keys() == events
    (tmp_path / "a.jsonl").write_text(to_line(STORY), encoding="utf-8")
    options = [f"--{name.replace('_', '-')}={value}" for name, value in filters.items()]
    result = json.loads(cli("convert", tmp_path / "a.jsonl", "--format=jsonl", *options)[1])
    assert {event["text"] for event in result["events"]} == events


def test_an_event_stays_and_loses_its_less_sure_dates():
    events = kept(STORY, min_date_confidence=0.85)
    assert list(events) == [event.text for event in STORY.events]
    assert [name for name, event in events.items() if event.when] == ["closed", "reopen"]
    assert ([bound.value for bound in events["ran"].bounds], events["fell"].bounds) == (["2019"], ())


def test_a_date_of_unknown_confidence_passes_no_threshold():
    old = replace(STORY, events=(event("left", "cn+", anchors=(Anchor("2024"),)),))
    assert [len(kept(old, min_date_confidence=least)["left"].anchors) for least in (None, 0, 0.1)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("anchors", "limits", "years"),
    [
        (["2020"], [("after", "2019"), ("before", "2022")], [2020]),
        (["PAST_REF"], [("after", "2019")], [2019]),
        ([], [("after", "2018"), ("begins", "2020"), ("ends", "2021")], [2020, 2021]),
        ([], [("after", "2022"), ("before", "2019")], [2019, 2022]),
        ([], [("begins", "2019"), ("ends", "XXXX-XX-XX")], [2019]),
    ],
)
def test_which_of_an_events_dates_count(anchors, limits, years):
    dates = {
        "anchors": tuple(anchor(value, None, 0.9) for value in anchors),
        "bounds": tuple(bound(*limit, None, 0.9) for limit in limits),
    }
    document = replace(STORY, events=(event("ran", "cn+", **dates),))
    assert [year for year in range(2017, 2025) if kept(document, since=str(year), until=str(year))] == years


@pytest.mark.parametrize("least", [80, -1, float("nan")])
def test_a_bad_threshold_is_refused_at_once(least):
    with pytest.raises(factwhen.FactwhenError, match="from 0 to 1"):
        factwhen.select([], min_date_confidence=least)


def test_a_job_is_known_by_the_threshold_only_if_it_has_one():
    before = ["('factual',)", "2024-01-01", None, "0.5"]
    assert Selection.of("factual", "2024", None, 0.5, None).settings == before
    assert Selection.of("factual", "2024", None, 0.5, 0.9).settings == [*before, "0.9"]


def test_analyze_takes_the_threshold(cli):
    def anchors(*options):
        result = cli("analyze", "--text", "The mill closed on 8 March 2024.", "--format=jsonl", *options)[1]
        return json.loads(result)["events"][0]["anchors"]

    (found,) = anchors()
    assert anchors(f"--min-date-confidence={found['confidence']}") == [found]
    assert anchors("--min-date-confidence=1") == [found] * (found["confidence"] == 1)


@pytest.mark.parametrize(
    ("statuses", "events"),
    [
        (["happened"], ["ran", "crashed", "denies"]),
        (["Claimed, denied"], ["forged", "fled", "stole"]),
        (["planned", "none"], ["appeal", "may"]),
    ],
)
def test_events_are_kept_by_status(cli, tmp_path, statuses, events):
    assert list(kept(CLAIMS, status=statuses)) == events
    (tmp_path / "a.jsonl").write_text(to_line(CLAIMS), encoding="utf-8")
    result = cli("convert", tmp_path / "a.jsonl", "--format=jsonl", *(f"--status={status}" for status in statuses))[1]
    assert [event["text"] for event in json.loads(result)["events"]] == events


def test_a_factuality_is_no_status():
    with pytest.raises(factwhen.FactwhenError, match="no status 'factual', only happened, claimed"):
        factwhen.select([], status="factual")
