"""A result with every kind of date, written out so that no test of an output depends on a model's choices."""

from factwhen import Anchor, Bound, BoundRelation, Document, Event, Timex, TimexType
from factwhen.corpora.marked import with_label
from factwhen.timex.instants import bounds

TEXT = (
    "😀 The mill closed on Friday at 9:00. Staff left. It was not sold on Monday. It must pay by 15 March. "
    "It ran from 2019 until 2021. It had leaked since 2019. The roof fell after it closed. It has not paid since 2021. "
    "It will not reopen in June. Nobody died. It is empty."
)


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def instants(value):
    return dict(zip(("earliest", "latest"), bounds(value), strict=True))


def timex(words, value):
    kind = TimexType.TIME if "T" in value else TimexType.DATE
    return Timex(*span(words), words, type=kind, value=value, **instants(value))


def anchor(value, index, confidence, *, stated=True):
    return Anchor(value, timex=index, confidence=confidence, stated=stated, **instants(value))


def bound(relation, value, index, confidence, event=None):
    return Bound(BoundRelation(relation), value, index, event=event, confidence=confidence, **instants(value))


def event(word, label, **dates):
    return with_label(Event(*span(word), word, confidence=0.9, **dates), label)


STORY = Document(
    TEXT,
    id="mill",
    lang="en",
    date="2024-03-13",
    timexes=(
        timex("Friday at 9:00", "2024-03-08T09:00"),
        timex("Monday", "2024-03-11"),
        timex("15 March", "2024-03-15"),
        timex("2019", "2019"),
        timex("2021", "2021"),
        timex("June", "2024-06"),
    ),
    events=(
        event("closed", "cn+", anchors=(anchor("2024-03-08T09:00", 0, 0.95),)),
        event("left", "cn+", anchors=(anchor("2024-03-08", 0, 0.6, stated=False),)),
        event("sold", "cn-", denial_time=anchor("2024-03-11", 1, 0.8)),
        event("pay", "cf+", bounds=(bound("before", "2024-03-15", 2, 0.9),)),
        event("ran", "cn+", bounds=(bound("begins", "2019", 3, 0.9), bound("ends", "2021", 4, 0.7))),
        event("leaked", "cn+", bounds=(bound("begins", "2019", 3, 0.9),)),
        event("fell", "cn+", bounds=(bound("after", "2024-03-08T09:00", 0, 0.55, span("closed")),)),
        event("paid", "cn-", bounds=(bound("begins", "2021", 4, 0.9),)),
        event("reopen", "cf-", anchors=(anchor("2024-06", 5, 0.9),)),
        event("died", "cn-"),
        event("empty", "cn+"),
    ),
)
IN_WORDS = {
    "closed": ["2024-03-08T09:00"],
    "left": ["2024-03-08 (inferred)"],
    "sold": ["not on 2024-03-11"],
    "pay": ["by 2024-03-15"],
    "ran": ["from 2019", "until 2021"],
    "leaked": ["since 2019"],
    "fell": ["after “closed” (2024-03-08T09:00, inferred)"],
    "paid": ["not since 2021"],
    "reopen": ["not in 2024-06"],
    "died": [],
    "empty": [],
}
RANGES = [
    ({"since": "2024-03-11", "until": "2024-03-11"}, {"sold"}),
    ({"since": "2024-03-09"}, {"sold", "pay", "reopen"}),
    ({"since": "2024-03-08", "until": "2024-03-08"}, {"closed", "left", "fell"}),
    ({"since": "2020-01-01", "until": "2020-12-31"}, {"ran"}),
    ({"until": "2019-06-30"}, {"ran", "leaked"}),
    ({"since": "2021-06-01", "until": "2023-12-31"}, {"ran", "paid"}),
    ({"since": "2020-01-01", "until": "2020-12-31", "min_date_confidence": 0.8}, set()),
    ({"since": "2024-03-01", "until": "2024-03-12", "min_date_confidence": 0.8}, {"closed", "sold"}),
    ({"since": "2024-03-01", "until": "2024-03-12", "min_date_confidence": 0.81}, {"closed"}),
]
"""Filters, and the events that pass them."""
