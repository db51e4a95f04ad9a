from itertools import product
from pathlib import Path

import pytest

from factwhen import Anchor, Certainty, Document, Event, FactwhenError, Polarity, Relation, Time, Timex, TimexType
from factwhen.evaluation.facta import five_value, score
from factwhen.readers.inputs import Input, read_inputs

TEXT = "a b c d e f g h"
FACT = ("certain", "non_future", "positive")
DENIAL = ("certain", "non_future", "negative")
PLAN = ("certain", "future", "positive")
NONE = (None, None, None)


def event(letter, profile=FACT, *anchors):
    certainty, time, polarity = profile
    start = TEXT.index(letter)
    return Event(start, start + 1, letter, certainty=certainty, time=time, polarity=polarity, anchors=anchors)


def source(*events, id="x", text=TEXT, **fields):
    return Input(f"file:{id}", Document(text, id=id, events=events, **fields), Path("file"))


def rows(scores):
    """Right, system, gold."""
    return {(m.name, m.value): (m.counts.correct, m.counts.system, m.counts.gold) for m in scores.measures}


def test_every_measure_of_factuality_profiling():
    pairs = {
        "a": (FACT, FACT),
        "b": (DENIAL, FACT),
        "c": (PLAN, ("possible", "future", "positive")),  # the right value by a wrong attribute
        "d": (NONE, NONE),
        "e": (NONE, FACT),
        "f": (("underspecified", "non_future", "positive"), ("probable", "non_future", "positive")),  # wrong in 2016
    }
    gold = source(*(event(letter, pair[0]) for letter, pair in pairs.items()), event("g", NONE))
    system = source(event("h", DENIAL), event("h", NONE), *(event(letter, pair[1]) for letter, pair in pairs.items()))
    scores = score([gold], [system])
    assert rows(scores) == {
        ("factuality value", None): (4, 8, 7),  # a, c, d, f. Leaving g out is not a verdict of "no factuality".
        ("factuality value", "factual"): (1, 3, 1),
        ("factuality value", "counterfactual"): (0, 1, 1),
        ("factuality value", "non_factual"): (2, 2, 2),
        ("factuality value", "no factuality"): (1, 2, 3),
        ("certainty", None): (2, 6, 4),  # a, b
        ("certainty", "certain"): (2, 4, 3),
        ("certainty", "probable"): (0, 1, 0),
        ("certainty", "possible"): (0, 1, 0),
        ("certainty", "underspecified"): (0, 0, 1),
        ("time", None): (4, 6, 4),
        ("time", "non_future"): (3, 5, 3),
        ("time", "future"): (1, 1, 1),
        ("time", "underspecified"): (0, 0, 0),
        ("polarity", None): (3, 6, 4),  # a, c, f
        ("polarity", "positive"): (3, 5, 3),
        ("polarity", "negative"): (0, 1, 1),
        ("polarity", "underspecified"): (0, 0, 0),
        ("all three attributes", None): (2, 8, 7),  # a, d
    }
    overall = scores.measures[0].counts
    assert (overall.precision, overall.recall, overall.f1) == pytest.approx((4 / 8, 4 / 7, 8 / 15))
    assert scores.five_values.recall == pytest.approx(3 / 7)  # a, c, d
    assert [(u.kind, [e.text for e in u.events]) for u in scores.unmatched] == [
        ("missing", ["g"]),
        ("extra", ["h", "h"]),
    ]


def test_the_five_values_of_2016():
    values = [five_value(event("a", profile)) for profile in product(Certainty, Time, Polarity)]
    # Of 36 profiles, 18 are non-certain and 6 more are future. Two are the facts, which leaves 10.
    assert [values.count(v) for v in ("factual", "counterfactual", "non_factual", "underspecified")] == [1, 1, 24, 10]
    assert five_value(event("a", ("underspecified", "future", "positive"))) == "non_factual"
    assert five_value(event("a", ("certain", "underspecified", "negative"))) == "underspecified"
    assert five_value(event("a", NONE)) == "no factuality"


def test_probable_is_right_where_the_gold_says_non_certain(root):
    (gold,) = read_inputs(str(root / "examples/facta/porto.xml"), labelled=True)
    system = source(Event(72, 89, certainty="probable"), text=gold.document.text)
    assert rows(score([gold], [system]))["certainty", "non_certain"] == (1, 1, 1)
    paper = source(event("a", ("possible", "future", "positive")))
    assert rows(score([paper], [source(event("a", ("probable", "future", "positive")))]))["certainty", None][0] == 0


def test_anchors_match_on_the_events_extent_and_the_dates_value():
    def to(i, relation=Relation.IS_INCLUDED):
        return Anchor("", relation, i)

    years = (Timex(12, 13, value="2001"), Timex(14, 15, value="2002"), Timex(10, 11, value="2001"))
    fields = {"timexes": (*years, Timex(8, 9, type=TimexType.DURATION, value="P1Y")), "date": "2003-04-05T06:07:00"}
    gold = source(
        event("a", NONE, to(0), to(2)),  # one relation: both dates have one value
        event("b", NONE, to(1)),
        event("c", NONE, Anchor("2003-04-05T06:07")),
        event("d", NONE, to(0)),
        **fields,
    )
    system = source(
        event("a", NONE, to(2, Relation.SIMULTANEOUS)),  # right
        event("b", NONE, to(0), to(3)),  # a wrong value; a duration is no part of the task
        event("c", NONE, Anchor("2003-04-05"), to(1)),  # right, and one too many
        Event(6, 9, anchors=(to(0),)),  # a wrong extent
        **fields,
    )
    scores = score([gold], [system])
    assert (rows(scores), scores.five_values) == ({("anchors", None): (2, 5, 4)}, None)


def test_missing_and_extra_documents_count_and_are_named():
    dated = event("a", FACT, Anchor("2001"))
    gold = [source(dated), source(dated, event("b"), id="lost", text="a b"), source(id="empty", text="z")]
    scores = score(gold, [source(dated, id="more", text="a a"), source(dated), source(dated)])
    assert (rows(scores)["factuality value", None], rows(scores)["anchors", None]) == ((1, 3, 3), (1, 3, 2))
    assert [(u.kind, u.source.document.id, len(u.events), u.is_whole) for u in scores.unmatched] == [
        ("missing", "lost", 2, True),
        ("missing", "empty", 0, True),
        ("extra", "more", 1, True),
        ("extra", "x", 1, True),
    ]


def test_documents_pair_by_text_or_id_whatever_their_spacing():
    gold = [source(Event(2, 7, time="future"), id=None, text="L'aereo va."), source(event("b"), id=7, text="a b")]
    system = [source(event("b"), id="7"), source(Event(2, 8, time="future"), id="in-1", text="L' aereo va .")]
    scores = score(gold, system)
    assert (rows(scores)["time", None], scores.unmatched) == ((2, 2, 2), [])


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (source(text="a b x d"), "file:x: the text differs from that of file:x, .*'abxd' stands for 'abcdefgh'"),
        (source(Event(14, 20)), r"file:x: the event at 14\.\.20 lies outside its text"),
    ],
)
def test_extents_that_cannot_be_compared(system, message):
    with pytest.raises(FactwhenError, match=message):
        score([source(event("a"))], [system])
