"""What becomes of a ranker's beliefs. Here they are written out, so that no weights take part."""

from dataclasses import replace

import numpy as np
import pytest

from factwhen import Anchor, BoundRelation, Document, Relation
from factwhen.anchoring.anchors import date_document
from factwhen.intake import admit
from factwhen.model.loading import read_model
from factwhen.model.riders import Calibration, Ranker
from factwhen.structure.plain import plain_words

EXACT, LOOSE = 0, 1
WRITING = -1


@pytest.fixture(scope="module")
def believe():
    """Every event has the same beliefs: a chance for each date, by its place, and reading."""
    model = read_model("default")

    def run(text, chances, *, date="2024-03-13", trust=9.0, limits=(), event_limit=0, calibration=()):
        def rank(inputs):
            events, dates, _ = inputs["allowed"].shape
            readings = np.full((dates, 2), 1e-9)
            for (i, reading), chance in (chances(dates) if callable(chances) else chances).items():
                readings[i, reading] = chance
            choices = np.log(np.append(readings, max(1e-9, 1 - readings.sum())))
            bounds = np.zeros(dates, dtype=int)
            for i, relation in dict(limits).items():
                bounds[i] = 1 + tuple(BoundRelation).index(relation)
            return {
                "choices": np.tile(choices, (1, events, 1)),
                "stated": np.tile([0, 9], (events, dates, 1)),
                "bounds": np.tile(20 * np.eye(5)[bounds], (events, 1, 1)),
                "event_bounds": np.tile(20 * np.eye(5)[event_limit], (events, len(inputs["tellers"]), 1)),
                "trusted": np.full((dates, 2), trust),
            }

        plain, _ = plain_words(admit(Document(text, lang="en", date=date)))
        result = date_document(plain, next(model.read([plain])), Ranker(rank, Calibration(*calibration)))
        return replace(result, events={event.text: event for event in result.events})

    return run


def test_only_a_likely_date_is_given(believe):
    text = "The barge sank on Monday."
    (anchor,) = believe(text, {(0, EXACT): 0.6}).events["sank"].anchors
    assert (anchor, anchor.confidence, anchor.stated) == (Anchor("2024-03-11", Relation.IS_INCLUDED, 0), 0.6, True)
    assert believe(text, {(0, EXACT): 0.4}).events["sank"].anchors == ()


def test_confidence_allows_for_a_misread_date_and_is_calibrated(believe):
    text = "The barge sank on Monday."
    assert believe(text, {(0, EXACT): 0.9}, trust=np.log(3)).events["sank"].when.confidence == 0.675
    assert believe(text, {(0, EXACT): 0.5}, calibration=(1, np.log(4))).events["sank"].when.confidence == 0.8


def test_a_date_of_another_sentence_is_never_stated(believe):
    events = believe("The barge sank on Monday. Two men swam ashore.", {(0, EXACT): 0.9}).events
    assert [events[word].when.stated for word in ("sank", "swam")] == [True, False]


def test_dates_of_one_day_pool_their_belief_and_a_doubtful_time_gives_its_day(believe):
    text = "The barge sank on Monday at 6 am. It was raised on Monday at 9 pm."
    anchor = believe(text, {(0, EXACT): 0.4, (1, EXACT): 0.3, (1, LOOSE): 0.2}).events["sank"].when
    assert (anchor.value, anchor.timex, anchor.confidence) == ("2024-03-11", 1, 0.9)
    assert (anchor.earliest.isoformat(), anchor.latest.hour) == ("2024-03-11T00:00:00+00:00", 23)
    assert believe(text, {(0, EXACT): 0.6, (1, EXACT): 0.3}).events["sank"].when.value == "2024-03-11T06:00"


def test_the_day_of_writing_anchors_without_a_timex(believe):
    events = believe("Police are investigating.", {(WRITING, LOOSE): 0.9}, date="2024-03-13T09:00:00+01:00").events
    (anchor,) = events["investigating"].anchors
    assert (anchor, anchor.stated) == (Anchor("2024-03-13", Relation.SIMULTANEOUS, None), False)
    assert anchor.latest.isoformat() == "2024-03-13T23:59:59+01:00"


def test_an_undated_text_without_dates_is_not_ranked(believe):
    assert believe("Police are investigating.", None, date=None).events["investigating"].when is None


def test_a_denial_has_a_time_and_no_anchor(believe):
    event = believe("The mill was not sold on Friday.", {(0, EXACT): 0.9}).events["sold"]
    assert (event.anchors, event.denial_time.value, event.when) == ((), "2024-03-08", event.denial_time)


def test_a_fact_has_no_date_that_is_still_to_come(believe):
    events = believe("She said that it will open on 3 June 2030.", {(0, EXACT): 0.9}).events
    assert (events["said"].when, events["open"].when.value) == (None, "2030-06-03")


def test_a_log_may_run_on_past_its_documents_date_but_not_begin_after_it(believe):
    text = "- 2024-03-13 23:50 The pump failed.\n- 2024-03-14 00:20 We replaced it.\n"
    assert believe(text, {(1, EXACT): 0.9}).events["replaced"].when.value == "2024-03-14T00:20"
    assert believe(text, {(1, EXACT): 0.9}, date="2024-03-12").events["replaced"].when is None


def test_a_bound_is_of_its_own_sentence(believe):
    events = believe("They will pay by Friday. They promised.", {}, limits={0: BoundRelation.BEFORE}).events
    assert [(b.relation, b.value, b.timex) for b in events["pay"].bounds] == [("before", "2024-03-15", 0)]
    assert events["promised"].bounds == ()


def test_of_a_date_and_a_bound_that_cannot_both_hold_the_surer_stays(believe):
    text, limits = "They met on 4 March 2020, after 9 March 2020.", {1: BoundRelation.AFTER}
    for date in (0, 1):
        event = believe(text, {(date, EXACT): 0.9}, limits=limits).events["met"]
        assert (event.anchors, len(event.bounds)) == ((), 1)
    event = believe(text, {(0, EXACT): 0.9}, limits={1: BoundRelation.BEFORE}).events["met"]
    assert (len(event.anchors), len(event.bounds)) == (1, 1)


def test_a_bound_that_an_event_sets_needs_its_date(believe):
    text = "She resigned after the vote on Monday."
    (bound,) = believe(text, {(0, EXACT): 0.9}, event_limit=2).events["resigned"].bounds
    assert (bound.relation, bound.value, text[slice(*bound.event)]) == ("after", "2024-03-11", "vote")
    assert bound.confidence == 0.9
    assert believe(text, {}, event_limit=2).events["resigned"].bounds == ()


def test_a_date_counted_from_an_event_is_no_surer_than_that_events(believe):
    text = "The vote was on 3 May 2021. Two days after the vote, she resigned."
    result = believe(text, lambda dates: {(dates - 2, EXACT): 0.8})
    anchor = result.events["resigned"].when
    assert (anchor.value, result.timexes[anchor.timex].type, anchor.confidence) == ("2021-05-05", "DATE", 0.64)
    assert believe(text, {}).timexes[1].value == "P2D"
