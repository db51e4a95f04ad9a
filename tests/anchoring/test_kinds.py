"""The shipped ranker, on small texts of each kind that it must handle. None was trained on."""

import pytest

import factwhen
from factwhen import Document, Event

LOG = """Incident of 4 February 2021

All times are UTC.

- 23:41 The disk filled up.
- 23:55 Priya deleted the old logs.
- 00:20 The database recovered.
"""
TABLE = """Guasto del 9 ottobre 2019

| Ora | Evento |
|---|---|
| 08:05 | La pompa si ferma |
| 08:40 | Il tecnico sostituisce la valvola |
"""
NEWS = """Ferry runs aground near Oban

A ferry ran aground near Oban on Sunday. A lifeboat rescued its 14 passengers. The ship was built in 1987.
"""
FIRE = "A fire destroyed the depot. The fire broke out on 2 April 2018."
UNSURE = pytest.mark.xfail(strict=True, reason="the ranker is not sure enough of this")


def event_of(analyzer, text, word):
    return next(event for event in analyzer.analyze(text, date="2024-03-13").events if event.text == word)


@pytest.mark.parametrize(
    ("text", "word", "value", "stated"),
    [
        (LOG, "deleted", "2021-02-04T23:55Z", True),
        (LOG, "recovered", "2021-02-05T00:20Z", True),
        (TABLE, "sostituisce", "2019-10-09T08:40", True),
        (NEWS, "ran", "2024-03-10", True),
        (NEWS, "rescued", "2024-03-10", False),
        (NEWS, "runs", "2024-03-10", False),
        (NEWS, "built", "1987", True),
        (
            "## 12 June 2020\n\nThe crane collapsed.\n\n## 15 June 2020\n\nInspectors closed the site.",
            "closed",
            "2020-06-15",
            False,
        ),
        (FIRE, "destroyed", "2018-04-02", False),
        (
            "On Monday the council repaired the road that last Friday's flood had washed away.",
            "repaired",
            "2024-03-11",
            True,
        ),
        ("Il 6 giugno 1944 gli alleati sbarcano. L'8 giugno libereranno Bayeux.", "libereranno", "1944-06-08", True),
        (
            "The vote took place on 3 May 2021. Two days after the vote, the mayor resigned.",
            "resigned",
            "2021-05-05",
            True,
        ),
        (
            "Il voto si è tenuto il 3 maggio 2021. Due giorni dopo il voto, il sindaco si è dimesso.",
            "dimesso",
            "2021-05-05",
            True,
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_anchor(analyzer, text, word, value, stated):
    assert [(anchor.value, anchor.stated) for anchor in event_of(analyzer, text, word).anchors] == [(value, stated)]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The tenant must pay the arrears by 30 April.", "pay", [("before", "2024-04-30")]),
        ("Le domande vanno presentate entro il 30 aprile.", "presentate", [("before", "2024-04-30")]),
        ("She worked at the mill from 1990 to 1995.", "worked", [("begins", "1990"), ("ends", "1995")]),
        ("Ha lavorato in fabbrica dal 1990 al 1995.", "lavorato", [("begins", "1990"), ("ends", "1995")]),
        ("The road has been closed since Monday.", "closed", [("begins", "2024-03-11")]),
        pytest.param(
            "He fled the country after the coup of 11 September 1973.", "fled", [("after", "1973-09-11")], marks=UNSURE
        ),
    ],
)
def test_a_bound_is_no_anchor(analyzer, text, word, expected):
    event = event_of(analyzer, text, word)
    assert [(bound.relation, bound.value) for bound in event.bounds] == expected
    assert not {anchor.value for anchor in event.anchors} & {value for _, value in expected}


@pytest.mark.parametrize(
    ("text", "word"),
    [("The mill was not sold on Friday.", "sold"), ("Venerdì il mulino non è stato venduto.", "venduto")],
)
def test_the_time_of_a_denial(analyzer, text, word):
    event = event_of(analyzer, text, word)
    assert (event.anchors, event.denial_time.value) == ((), "2024-03-08")


def test_an_events_date_does_not_depend_on_which_others_are_asked_about(analyzer):
    found = analyzer.analyze(NEWS, date="2024-03-13").events
    odd = Event(NEWS.index("lifeboat"), NEWS.index("lifeboat") + 8)
    for event in found:
        asked = Document(NEWS, date="2024-03-13", events=(odd, Event(event.start, event.end)))
        again = analyzer.analyze(asked).events[1]
        assert again.anchors == event.anchors
        assert [a.confidence for a in again.anchors] == pytest.approx([a.confidence for a in event.anchors], abs=0.002)


@pytest.mark.parametrize(
    "text", ["She sued under the Civil Rights Act of 1964.", "Ha fatto ricorso ai sensi della legge n. 241 del 1990."]
)
def test_the_year_in_a_laws_name_dates_nothing(analyzer, text):
    events = analyzer.analyze(text, date="2024-03-13").events
    assert events
    assert [event.when.timex for event in events if event.when and event.when.timex is not None] == []


def test_a_log_may_start_after_the_day_in_its_files_name(analyzer, tmp_path):
    path = tmp_path / "2025-07-21-outage.md"
    path.write_text("# Outage\n\n## July 22\n\n- 01:03 The alarm rang.\n- 05:00 Engineers restarted the pump.\n")
    events = analyzer.analyze(next(factwhen.read_documents(path))).events
    assert [event.when.value for event in events if event.text in ("rang", "restarted")] == [
        "2025-07-22T01:03",
        "2025-07-22T05:00",
    ]
