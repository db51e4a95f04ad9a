"""FacTA's corpora mark few links, so its files get only the anchors of the kinds that they mostly mark."""

from dataclasses import replace

from factwhen.document import Anchor, Document

LEAST_CONFIDENCE = 0.6
"""Chosen on MEANTIME's training and dev articles, which the ranker does not learn from."""


def facta_anchors(result: Document) -> Document:
    """Those that the event's own clause states, or that are the day of writing. Labels all stay."""
    events = (replace(event, anchors=tuple(filter(_is_marked, event.anchors))) for event in result.events or ())
    return replace(result, events=tuple(events))


def _is_marked(anchor: Anchor) -> bool:
    if anchor.confidence is None:
        return True
    return anchor.confidence >= LEAST_CONFIDENCE and (bool(anchor.stated) or anchor.timex is None)
