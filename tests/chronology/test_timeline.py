from dataclasses import replace

import pytest
from claim_story import CLAIMS
from depot_files import CASE, document, records, told
from mill_story import RANGES, STORY

import factwhen

pytestmark = pytest.mark.usefixtures("merge")


@pytest.fixture
def dated(dated):
    """Each anchor has the value of the timex that its line names."""

    def anchored(line):
        document = dated(line)
        events = (
            replace(event, anchors=tuple(replace(a, value=document.timexes[a.timex].value) for a in event.anchors))
            for event in document.events
        )
        return replace(document, events=tuple(events))

    return anchored


@pytest.fixture
def documents(dated):
    return [
        dated("It may [reopen|sf+ @1] in {May|DATE}; it will be [sold|cf+ @2] {tomorrow|DATE}. It was [old|cn+]."),
        dated("It [burned|cn+ @1] {yesterday|DATE}, nobody [died|cn-], and it will not [move|cf- @2] in {June|DATE}."),
        dated(
            "It was [built|cn+ @1] in {44 BC|DATE}, [planned|cn+ @2] in {50 BC|DATE}, [seen|cn+ @3] {recently|DATE}."
        ),
        dated("[Swimming|none] [began|cn+ @1] in {March 2024|DATE}."),
    ]


def test_events_of_many_documents_are_ordered_marked_and_set_apart(documents):
    timeline = factwhen.timeline(iter(documents))
    assert [(entry.anchor.value, entry.event.text, entry.status) for entry in timeline.dated] == [
        ("BC0050", "planned", "happened"),
        ("BC0044", "built", "happened"),
        ("2024-03", "began", "happened"),
        ("2024-03-12", "burned", "happened"),
        ("2024-03-14", "sold", "planned"),
        ("2024-05", "reopen", "uncertain"),
    ]
    assert [entry.event.text for entry in timeline.undated] == ["old", "seen"]
    assert [entry.event.text for entry in timeline.denied] == ["died", "move"]
    assert timeline.dated[-1].document is documents[0]


def test_times_are_ordered_across_zones(dated):
    document = dated("It [rang|cn+ @1] {today at 9 am EST|TIME}; it [shut|cn+ @2] {today at 2 pm CET|TIME}.")
    assert [entry.event.text for entry in factwhen.timeline(document).dated] == ["shut", "rang"]


@pytest.mark.parametrize("raw", ["It rained.", ["It rained."], [factwhen.Document("It rained.")]])
def test_text_must_be_analysed_first(raw):
    with pytest.raises(factwhen.FactwhenError, match="analysed"):
        factwhen.timeline(raw)


def test_a_denial_has_its_time_and_is_no_dated_fact():
    timeline = factwhen.timeline(STORY)
    assert [entry.event.text for entry in timeline.in_order] == ["left", "closed", "sold", "reopen"]
    assert [entry.event.text for entry in timeline.dated] == ["left", "closed"]
    denied = [(entry.event.text, entry.anchor and entry.anchor.value) for entry in timeline.denied]
    assert denied == [("sold", "2024-03-11"), ("paid", None), ("reopen", "2024-06"), ("died", None)]
    assert [entry.event.text for entry in timeline.undated] == ["pay", "ran", "leaked", "fell", "empty"]


def test_claims_are_dated_or_undated_with_their_status():
    timeline = factwhen.timeline(CLAIMS)
    assert [(entry.event.text, entry.status) for entry in timeline.dated] == [("forged", "claimed")]
    assert [entry.event.text for entry in timeline.undated] == ["ran", "fled", "crashed", "denies", "appeal", "return"]


@pytest.mark.parametrize(("filters", "kept"), RANGES)
def test_a_range_finds_an_entry_as_it_would_its_event(filters, kept):
    assert {*records(factwhen.timeline(STORY, **filters))} == kept


def test_no_filter_turns_a_disputed_entry_into_a_fact():
    fact = document("post", "Dunn forged them on Friday.", told("forged", "happened", day="2024-03-08"))
    assert "forged" not in records(factwhen.timeline([fact, CASE[1]], status="happened"))
    assert records(factwhen.timeline([fact, CASE[1]], since="2024"))["forged"]["status"] == "claimed"


def test_an_unsure_date_gives_way_to_a_sure_one():
    month = document("a", "It burned in March.", told("burned", "happened", day="2024-03"))
    day = document("b", "The depot burned.", told("burned", "happened", day="2024-03-11", stated=False, sure=0.75))
    found = [records(factwhen.timeline([month, day], min_date_confidence=own))["burned"] for own in (0, 0.8, 0.95)]
    assert [own["date"] for own in found] == ["11 March 2024", "March 2024", None]


@pytest.mark.parametrize("filters", [{}, {"status": "happened"}, {"since": "2024"}, {"about": "Dunn"}])
def test_the_count_of_minor_mentions_is_what_all_adds(filters):
    key, every = (factwhen.timeline(CASE, all=own, **filters) for own in (False, True))
    mentions = [sum(len(entry.mentions) for entry in timeline.entries) for timeline in (key, every)]
    assert (key.minor, every.minor) == (mentions[1] - mentions[0], 0)
