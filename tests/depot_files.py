"""Documents for timelines, written out and merged by rule, so that no test depends on what a model finds or merges."""

import json
from dataclasses import replace

import pytest
from mill_story import anchor

from factwhen import Block, Document, Event, Source, Status
from factwhen.chronology import timeline as making
from factwhen.chronology.mentions import Mention
from factwhen.chronology.merging import Group
from factwhen.chronology.rows import rows_of
from factwhen.formats.entries import entry_record
from factwhen.formats.results import to_line


def told(word, status, statement=None, day=None, source=None, *, stated=True, sure=0.9, after=""):
    """An event that finds its own place in a text."""

    def event(text):
        start = text.index(word, text.index(after))
        dates = (anchor(day, None, sure, stated=stated),) if day else ()
        who = source and Source(text.index(source), text.index(source) + len(source), source)
        own = Event(start, start + len(word), word, score=1.0, statement=statement, source=who, anchors=dates)
        return replace(own, status=status and Status(status))

    return event


def document(id, text, *events, date="2024-03-13", title=None, page=None):
    return Document(
        text,
        id=id,
        lang="en",
        date=date,
        events=tuple(event(text) for event in events),
        blocks=(Block(0, len(text), page=page),),
        meta={"title": title} if title else {},
    )


FORGED = told("forged", "claimed", "Dunn forged the receipts", "2024-03-08", "The company")
BURNED = told("burned", "happened", "The depot burned", "2024-03-11TEV", stated=False, sure=0.6)
SAYS = told("says", "happened", "The company says")
COMPLAINT_TEXT = "The company says Dunn forged the receipts on Friday. The depot burned. It may reopen."
COMPLAINT = document(
    "case/complaint.pdf", COMPLAINT_TEXT, SAYS, FORGED, BURNED, told("may", None), title="Complaint", page=3
)
REPLY = document(
    "case/reply.pdf",
    "His lawyer denies that Dunn forged anything. A van crashed.",
    told("forged", "denied", "Dunn forged anything", source="His lawyer"),
    told("crashed", "happened", "A van crashed"),
    date="2024-03-14",
    title="Reply",
)
CASE = [COMPLAINT, REPLY]


@pytest.fixture
def merge(monkeypatch):
    """Mentions merge by their words, or by the key that this is called with. "says" is minor."""

    def by(key):
        def groups_of(works):
            found = {}
            for mention in (Mention(work, event) for work in works for event in work.document.events):
                found.setdefault(key(mention), []).append(mention)
            return [
                Group(own, [], any(each.event.status and each.event.text != "says" for each in own))
                for own in found.values()
            ]

        monkeypatch.setattr(making, "groups_of", groups_of)

    by(lambda mention: mention.event.text)
    return by


def records(timeline):
    """The entries as JSONL has them, by their first mention's words."""
    return {own["mentions"][0]["text"]: own for own in json.loads(json.dumps([*map(entry_record, rows_of(timeline))]))}


def correction(record, **changes):
    """As the page makes one of an entry."""
    seen = {"date": record["when"] and record["when"]["value"], "status": record["status"]}
    return {"mentions": record["mentions"], "seen": seen | {"statement": record["statement"]}} | changes


def save(path, documents):
    path.write_text("".join(map(to_line, documents)), encoding="utf-8")
    return path


def save_corrections(path, *corrections):
    path.write_text(json.dumps({"format": 1, "corrections": corrections}), encoding="utf-8")
    return path
