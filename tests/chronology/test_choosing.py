from dataclasses import replace

import pytest
from depot_files import document, told

from factwhen import Participant, Role
from factwhen.chronology.choosing import are_key
from factwhen.chronology.mentions import Mention, works_of


def chosen(text, *events):
    """Each event is its word, status, weight, and whether it has an agent. All have the text as their statement."""
    (work,) = works_of(document("d", text, *(told(word, status, text) for word, status, *_ in events)))
    agent = (Participant(Role.AGENT, 0, 2, text[:2]),)
    mentions = [
        Mention(work, replace(event, participants=agent * acts), weight)
        for event, (_, _, weight, acts) in zip(work.document.events, events, strict=True)
    ]
    return [
        own.event.text for own, is_key in zip(mentions, are_key([[own] for own in mentions]), strict=True) if is_key
    ]


@pytest.mark.parametrize(
    ("text", "events", "kept"),
    [
        ("A landslide hit the road", [("landslide", "happened", 0.9, False), ("hit", "happened", 0.8, True)], "hit"),
        (
            "Rain may have loosened it",
            [("Rain", "happened", 0.9, False), ("loosened", "uncertain", 0.5, True)],
            "loosened",
        ),
        (
            "He was convicted of theft",
            [("convicted", "happened", 0.9, True), ("theft", "claimed", 0.6, True)],
            "convicted",
        ),
        ("He denies the theft", [("denies", "happened", 0.4, True), ("theft", "denied", 0.9, True)], "theft"),
        ("It hummed and glowed", [("hummed", "happened", 0.01, True), ("glowed", "happened", 0.05, True)], "glowed"),
    ],
)
def test_one_statement_makes_one_row(text, events, kept):
    assert chosen(text, *events) == [kept]
