"""A reviewer's work is applied after a rerun, and never to another event."""

from dataclasses import replace

import pytest
from depot_files import (
    BURNED,
    CASE,
    COMPLAINT,
    COMPLAINT_TEXT,
    FORGED,
    REPLY,
    correction,
    document,
    records,
    save_corrections,
    told,
)

import factwhen
from factwhen import CorrectionWarning
from factwhen.chronology import timeline as making
from factwhen.chronology.entries import Difference, Disagreement
from factwhen.chronology.rows import rows_of

pytestmark = pytest.mark.filterwarnings("error::factwhen.CorrectionWarning")


@pytest.fixture
def seen(merge):
    return records(factwhen.timeline(CASE, all=True))


@pytest.fixture
def rerun(tmp_path, merge):
    def run(documents, *corrections, **options):
        return factwhen.timeline(documents, corrections=save_corrections(tmp_path / "c.json", *corrections), **options)

    return run


def marked(timeline):
    return [
        (own.document.id, own.event.start) for entry in timeline.entries if entry.corrected for own in entry.mentions
    ]


def test_each_kind_of_correction(seen, rerun):
    timeline = rerun(
        CASE,
        correction(seen["burned"], date="2023-05-02T14:05", statement="The depot was set alight"),
        correction(seen["forged"], drop=True),
        correction(seen["crashed"], status="claimed"),
        correction(seen["says"], confirm=True),
    )
    assert [(row.when, row.statement, row.status, row.source, row.corrected) for row in rows_of(timeline)] == [
        ("2 May 2023, 14:05", "The depot was set alight", "happened", "", "Reviewed: date and wording corrected."),
        ("", "The company says", "happened", "", "Reviewed: confirmed."),
        ("", "A van crashed", "claimed", "unnamed", "Reviewed: status corrected."),
    ]


@pytest.mark.parametrize(("date", "words"), [("2023", "2023"), ("2023-05", "May 2023"), (None, "")])
def test_a_date_moves_its_entry_and_is_what_a_range_finds(seen, rerun, date, words):
    change = correction(seen["burned"], date=date)
    assert (records(rerun(CASE, change))["burned"]["date"] or "") == words
    assert list(records(rerun(CASE, change, until="2023", min_date_confidence=1))) == ["burned"] * bool(date)


@pytest.mark.parametrize(
    ("word", "status", "sources", "date"),
    [
        ("forged", "denied", ["His lawyer"], "not on 8 March 2024"),
        ("forged", "happened", ["The company"], "8 March 2024"),
    ],
)
def test_a_new_status_keeps_only_those_who_say_so(seen, rerun, word, status, sources, date):
    record = records(rerun(CASE, correction(seen[word], status=status)))[word]
    assert (record["sources"], record["date"], len(record["disagreements"])) == (sources, date, 1)


def test_whoever_affirmed_it_does_not_come_to_deny_it(merge, rerun):
    change = correction(records(factwhen.timeline(COMPLAINT))["forged"], status="denied")
    assert records(rerun(COMPLAINT, change))["forged"]["sources"] == []


def test_a_split_makes_two_entries_and_wins_over_a_confirmation_of_both(seen, rerun):
    split = {"mentions": seen["forged"]["mentions"][1:], "split": True}
    confirm = correction(seen["forged"], confirm=True)
    for corrections in ([confirm, split], [split, confirm]):
        entries = [entry for entry in rerun(CASE, *corrections).entries if entry.event.text == "forged"]
        assert [(e.status, e.corrected, len(e.mentions), e.disagreements) for e in entries] == [
            ("claimed", ("confirmed",), 1, ()),
            ("denied", ("split",), 1, ()),
        ]


def test_two_corrections_of_one_entry_add_up(seen, rerun):
    first, second = correction(seen["burned"], date="2020", status="uncertain"), correction(seen["burned"], date="2021")
    record = records(rerun(CASE, first, second))["burned"]
    assert (record["date"], record["status"]) == ("2021", "uncertain")


@pytest.mark.parametrize("id", [COMPLAINT.id, "moved/renamed.pdf", 12, None])
@pytest.mark.parametrize("opening", ["", "A new opening was written for it. "])
def test_it_follows_its_words_to_another_name_and_offset(seen, rerun, id, opening):
    moved = document(id, opening + COMPLAINT_TEXT, FORGED, BURNED)
    assert marked(rerun([REPLY, moved], correction(seen["burned"], date="2020"))) == [(id, moved.text.index("burned"))]


def test_a_mention_needs_no_more_than_its_five_fields(seen, rerun):
    (mention,) = seen["burned"]["mentions"]
    bare = {key: mention[key] for key in ("document", "start", "end", "text", "quote")}
    moved = document(COMPLAINT.id, f"Earlier. {COMPLAINT_TEXT}", BURNED)
    assert len(marked(rerun(moved, {"mentions": [bare], "confirm": True}))) == 1


def test_it_tells_one_word_from_its_twin_in_the_sentence(merge, rerun):
    merge(lambda mention: mention.event.start)
    text, events = (
        "The mill closed and the depot closed.",
        [told("closed", "happened", after=own) for own in ("mill", "depot")],
    )
    second = records(factwhen.timeline(document("a", text, *events)))["closed"]
    # The first now stands just where the second stood.
    shifted = document("a", "It was a grim week.  " + text, *events)
    assert shifted.events[0].start == second["mentions"][0]["start"]
    assert marked(rerun(shifted, correction(second, date="2020"))) == [("a", shifted.events[1].start)]


@pytest.mark.parametrize("id", ["other.txt", "news.csv:2"])
def test_the_same_short_sentence_elsewhere_is_another_event(merge, rerun, id):
    hurt = told("hurt", "denied")
    fire = document("news.csv:2", "A depot burned. Nobody was hurt.", hurt)
    change = correction(records(factwhen.timeline(fire))["hurt"], confirm=True)
    crash = document(id, "A lorry sank in. Nobody was hurt.", hurt)
    with pytest.warns(CorrectionWarning):
        assert marked(rerun(crash, change)) == []
    merge(lambda mention: mention.work)
    assert marked(rerun([crash, replace(fire, id="news.csv:3")], change)) == [("news.csv:3", 27)]


def test_one_that_no_longer_fits_is_named_and_the_rest_apply(seen, rerun):
    edited = document(COMPLAINT.id, COMPLAINT_TEXT.replace("depot burned", "depot never burned"), BURNED)
    with pytest.warns(
        CorrectionWarning, match="correction 1 .date. no longer fits “burned” in “The depot burned.”"
    ) as caught:
        timeline = rerun(
            [edited, REPLY], correction(seen["burned"], date="2020"), correction(seen["crashed"], confirm=True)
        )
    assert (len(caught), marked(timeline)) == (1, [(REPLY.id, REPLY.text.index("crashed"))])


@pytest.mark.parametrize(
    "events",
    [[told("depot burned", "denied", "It burned", "2020")], [told("burned", None)], []],
    ids=["another span and verdict", "no situation", "not found"],
)
def test_a_confirmed_entry_reads_as_it_did_whatever_a_newer_model_says(seen, rerun, events):
    (row,) = rows_of(rerun(document(COMPLAINT.id, COMPLAINT_TEXT, *events), correction(seen["burned"], confirm=True)))
    assert (row.date, row.statement, row.status) == ("11 March 2024, evening", "The depot burned", "happened")
    assert row.citations[0].quote == "The depot burned."


def test_a_confirmed_date_is_still_called_inferred_and_is_sure(seen, rerun):
    record = records(rerun(CASE, correction(seen["burned"], confirm=True), min_date_confidence=0.95))["burned"]
    assert (record["when"]["value"], record["when"]["stated"]) == ("2024-03-11TEV", False)


def test_two_events_that_became_one_span_take_neither_correction(seen, rerun):
    joined = document(COMPLAINT.id, COMPLAINT_TEXT, told("says Dunn forged", "happened"))
    with pytest.warns(CorrectionWarning) as caught:
        timeline = rerun(joined, correction(seen["says"], drop=True), correction(seen["forged"], date="2020"))
    assert (len(caught), len(timeline.entries), marked(timeline)) == (2, 1, [])


def test_corrected_entries_stay_apart_when_they_are_merged(seen, merge, rerun):
    merge(lambda mention: mention.event.text in ("burned", "crashed", "says"))
    found = records(
        rerun(CASE, correction(seen["burned"], date="2020"), correction(seen["crashed"], date="2021"), all=True)
    )
    assert [(found[word]["date"], len(found[word]["mentions"])) for word in ("burned", "crashed", "says")] == [
        ("2020", 1),
        ("2021", 1),
        (None, 1),
    ]


def test_an_entry_stays_whole_when_it_is_no_longer_merged_and_takes_no_other(seen, merge, rerun):
    merge(lambda mention: mention.work if mention.document is REPLY else mention)
    found = records(rerun(CASE, correction(seen["forged"], confirm=True)))
    assert ([own["text"] for own in found["forged"]["mentions"]], found["crashed"]["corrected"]) == (["forged"] * 2, [])


def test_new_mentions_join_a_corrected_entry_and_a_new_denial_shows(merge, rerun):
    change = correction(records(factwhen.timeline(COMPLAINT))["forged"], status="happened")
    record = records(rerun(CASE, change))["forged"]
    assert (record["status"], [own["kind"] for own in record["disagreements"]]) == ("happened", ["disputed"])


def test_a_dropped_entry_stays_dropped_but_takes_no_new_denial_along(merge, rerun):
    change = correction(records(factwhen.timeline(COMPLAINT))["forged"], drop=True)
    again = document("later", "The company repeats that Dunn forged them.", FORGED)
    assert [own["status"] for own in records(rerun([*CASE, again], change))["forged"]["mentions"]] == ["denied"]


def test_a_disagreement_with_another_entry_lasts_until_that_is_dropped(seen, rerun, monkeypatch):
    merged = making.groups_of

    def with_rivals(works):
        groups = merged(works)
        rivals = [group for group in groups if group.mentions[0].event.text in ("burned", "crashed")]
        disagreement = Disagreement(Difference.DATE, tuple(group.mentions[0] for group in rivals))
        return [group._replace(elsewhere=[disagreement] * (group in rivals)) for group in groups]

    monkeypatch.setattr(making, "groups_of", with_rivals)
    assert len(records(rerun(CASE, correction(seen["burned"], confirm=True)))["burned"]["disagreements"]) == 1
    assert records(rerun(CASE, correction(seen["crashed"], drop=True)))["burned"]["disagreements"] == []
