"""A result with every status and kind of source, written out so that no test of an output depends on a model."""

from dataclasses import replace

from mill_story import anchor, instants

from factwhen import Document, Event, Participant, Role, Source, Status, Timex
from factwhen.corpora.marked import with_label

TEXT = (
    "😀 Mr. Dunn ran the depot. The company says he forged the receipts in Leeds on Friday. He allegedly fled. "
    "Police said that a van crashed. Dunn's lawyer denies that he stole. =Acme <b> will appeal, it added. "
    "He may return."
)


def place(words, after=""):
    start = TEXT.index(words, TEXT.index(after))
    return start, start + len(words), words


def event(word, label, status, statement, source=None, *participants, **dates):
    judged = with_label(Event(*place(word), confidence=0.9, **dates), label)
    return replace(judged, status=status, statement=statement, source=source, participants=participants)


DUNN = Participant(Role.AGENT, *place("he", "says"), name="Mr. Dunn")
CLAIMS = Document(
    TEXT,
    id="depot",
    lang="en",
    date="2024-03-13",
    timexes=(Timex(*place("Friday"), value="2024-03-08", **instants("2024-03-08")),),
    events=(
        event("ran", "cn+ 3", Status.HAPPENED, "Mr. Dunn ran the depot"),
        event(
            "forged",
            "cn+ 0.4",
            Status.CLAIMED,
            "Mr. Dunn forged the receipts",
            Source(*place("The company")),
            DUNN,
            Participant(Role.PATIENT, *place("the receipts")),
            Participant(Role.PLACE, *place("Leeds")),
            anchors=(anchor("2024-03-08", 0, 0.9),),
        ),
        event("fled", "cn+ 1", Status.CLAIMED, "Mr. Dunn fled", Source(*place("allegedly"), unnamed=True), DUNN),
        event("crashed", "cn+ 2.5", Status.HAPPENED, "a van crashed", Source(*place("Police"))),
        event(
            "denies",
            "cn+ 3",
            Status.HAPPENED,
            "Dunn's lawyer denies that he stole",
            None,
            Participant(Role.CONTENT, *place("that he stole")),
        ),
        event("stole", "cn- -2", Status.DENIED, "he stole", Source(*place("Dunn's lawyer"))),
        event(
            "appeal", "cf+ 2", Status.PLANNED, "=Acme <b> will appeal", Source(*place("it", "appeal"), name="=Acme <b>")
        ),
        event("may", "cn+ 3", None, None),
        event("return", "sf+ 1", Status.UNCERTAIN, "He may return"),
    ),
)
SOURCES = {
    "forged": "The company",
    "fled": 'unnamed ("allegedly")',
    "crashed": "Police",
    "stole": "Dunn's lawyer",
    "appeal": "=Acme <b>",
}
SHOWN = [event for event in CLAIMS.events if event.status]
UNJUDGED = Document(TEXT, lang="en", events=(Event(*place("forged"), score=0.4), Event(*place("stole"), score=-2.0)))
"""As a model without a profile layer gives it."""
