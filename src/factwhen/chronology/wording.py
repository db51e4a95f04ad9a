"""An event's dates and bounds in words. The page's `dates.js` words them alike."""

import re

from factwhen.document import Anchor, Bound, BoundRelation, Document, Event, Status, Time
from factwhen.timex.values import UNRESOLVED

_LONGEST_NAME = 24


def when_in_words(document: Document, event: Event) -> list[str]:
    """Its dates, and then its bounds. Those of a denied event open with "not", lest they read as when it happened."""
    dates = (_date(event, date) for date in (*event.anchors, event.denial_time) if date)
    return [*dates, *bounds_in_words(document, event)]


def bounds_in_words(document: Document, event: Event) -> list[str]:
    """A span has one "not": alone, "not until 2021" would say that it began then."""
    begins = any(bound.relation == BoundRelation.BEGINS for bound in event.bounds)
    return [
        "not " * (_is_denied(event) and not (begins and bound.relation == BoundRelation.ENDS))
        + _bound(document, event, bound)
        for bound in event.bounds
    ]


def _is_denied(event: Event) -> bool:
    return event.denial_time is not None or event.status == Status.DENIED


def _date(event: Event, date: Anchor) -> str:
    denial = "not on " if re.match(r"\w{4}-\w\w-\w\w", date.value) else "not in "
    return denial * _is_denied(event) + date.value + " (inferred)" * (date.stated is False)


def _bound(document: Document, event: Event, bound: Bound) -> str:
    lasts = event.time != Time.FUTURE and all(other.relation != BoundRelation.ENDS for other in event.bounds)
    word = {
        BoundRelation.BEFORE: "before" if bound.event else "by",
        BoundRelation.AFTER: "after",
        BoundRelation.BEGINS: "since" if lasts else "from",
        BoundRelation.ENDS: "until",
    }[bound.relation]
    if not bound.event:
        return f"{word} {bound.value}"
    # The date is the other event's, and so not one that the text states for this one.
    name = " ".join(document.text[slice(*bound.event)][:_LONGEST_NAME].split())
    is_news = bound.value not in ("", UNRESOLVED, event.when and event.when.value)
    return f"{word} “{name}”" + f" ({bound.value}, inferred)" * is_news
