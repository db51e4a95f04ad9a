"""FacTA's corpora mark few links, so its files get only the anchors that their labellers would have marked."""

from dataclasses import replace

from factwhen.document import Anchor, Document

LEAST_CONFIDENCE = 0.5


def facta_anchors(result: Document) -> Document:
    events = (replace(event, anchors=tuple(filter(_is_marked, event.anchors))) for event in result.events or ())
    return replace(result, events=tuple(events))


def _is_marked(anchor: Anchor) -> bool:
    return anchor.confidence is None or anchor.confidence >= LEAST_CONFIDENCE
