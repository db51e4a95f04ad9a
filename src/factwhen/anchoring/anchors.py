"""From a model's reading of a document to its dated events."""

from collections.abc import Sequence
from dataclasses import replace

from factwhen.anchoring.decoding import ranked, with_likely_bounds
from factwhen.anchoring.scene import Scene, span_of
from factwhen.document import Document, Event
from factwhen.model.model import Reading
from factwhen.model.riders import Ranker
from factwhen.timex.from_events import counted_from_events
from factwhen.timex.reading import read_dates


def date_document(document: Document, reading: Reading, ranker: Ranker | None) -> Document:
    """The document with the reading's events, anchored, and its time expressions, resolved."""
    dated, scene = scene_of(document, reading)
    if not (ranker and scene):
        return replace(dated, events=reading.events)
    events = {span_of(linked): linked.event for linked in scene.events} | dict(ranked(scene, ranker))
    scene, counted = with_counted_dates(scene, reading, [e for span, e in events.items() if span in scene.tellers])
    if counted:
        events.update(ranked(scene, ranker, counted))
    asked = (with_likely_bounds(events[span_of(mention)], events) for mention in reading.mentions)
    return replace(scene.document, events=tuple(asked))


def with_counted_dates(scene: Scene, reading: Reading, events: Sequence[Event]) -> tuple[Scene, dict[int, float]]:
    """The scene in which "two days after the vote" is a date, if the vote has one, and the story goes on from it.

    Each timex that this changes comes with the chance of the date that it rests on.
    """
    if not (counted := counted_from_events(scene.document, events)):
        return scene, {}
    found = replace(scene.document, timexes=tuple(reading.timexes))
    again, _ = read_dates(found, reading.mentions, reading.unasked, [timex for timex, _ in counted.values()])
    chances, chance = {}, 1.0
    for i, (before, after) in enumerate(zip(scene.document.timexes, again.timexes, strict=True)):
        chance = counted[i][1].anchors[0].confidence or 1 if i in counted else chance
        if before != after:
            chances[i] = chance
    return replace(scene, document=again), chances


def scene_of(document: Document, reading: Reading) -> tuple[Document, Scene | None]:
    """The document with its time expressions; and what the ranker reads, unless there is nothing to date."""
    dated, places = read_dates(replace(document, timexes=tuple(reading.timexes)), reading.mentions, reading.unasked)
    if reading.words is None or not reading.mentions:
        return dated, None
    return dated, Scene.of(dated, reading.words, places, reading.mentions, reading.unasked)
