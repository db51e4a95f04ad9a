"""From a model's reading of a document to its dated events."""

from dataclasses import replace

from factwhen.anchoring.decoding import ranked
from factwhen.anchoring.scene import Scene, span_of
from factwhen.document import Document
from factwhen.model.model import Reading
from factwhen.model.ranker import Ranker
from factwhen.timex.reading import read_dates


def date_document(document: Document, reading: Reading, ranker: Ranker | None) -> Document:
    """The document with the reading's events, anchored, and its time expressions, resolved."""
    dated, scene = scene_of(document, reading)
    if not (ranker and scene):
        return replace(dated, events=reading.events)
    events = ranked(scene, ranker)
    return replace(dated, events=tuple(events[span_of(mention)] for mention in reading.mentions))


def scene_of(document: Document, reading: Reading) -> tuple[Document, Scene | None]:
    """The document with its time expressions; and what the ranker reads, unless there is nothing to date."""
    dated, places = read_dates(replace(document, timexes=tuple(reading.timexes)), reading.mentions, reading.unasked)
    if reading.words is None or not reading.mentions:
        return dated, None
    return dated, Scene.of(dated, reading.words, places, reading.mentions, reading.unasked)
