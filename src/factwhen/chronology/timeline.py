"""The events of one or many documents, in order of date."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from factwhen.document import Anchor, Document, Event, Status
from factwhen.errors import FactwhenError
from factwhen.timex.instants import bounds
from factwhen.timex.periods import Period


@dataclass(frozen=True, slots=True)
class Entry:
    """An event with its document. `anchor` is its date, if it has one: for a denial, the time that is denied."""

    document: Document
    event: Event
    status: Status
    anchor: Anchor | None


@dataclass(frozen=True, slots=True)
class Timeline:
    """`dated` is in order of time. `undated` and `denied` are in the order of their documents.

    Each entry is in one of those three. A claim is in `dated` or `undated`, with its status.
    `in_order` is `dated` with the denials that have a date in their places.
    """

    dated: tuple[Entry, ...]
    undated: tuple[Entry, ...]
    denied: tuple[Entry, ...]
    in_order: tuple[Entry, ...] = ()


def timeline(documents: Document | Iterable[Document]) -> Timeline:
    """Order the events of analysed documents. Mentions without a status refer to no situation, and are left out."""
    placed: list[tuple[tuple[bool, timedelta, timedelta], Entry]] = []
    undated: list[Entry] = []
    denied: list[Entry] = []
    for document in [documents] if isinstance(documents, Document | str) else documents:
        if not isinstance(document, Document) or document.events is None:
            raise FactwhenError("a timeline needs analysed documents: call analyze or pipe first")
        for event in document.events:
            if event.status is None:
                continue
            dates = filter(None, (*event.anchors, event.denial_time))
            places = ((place, date) for date in dates if (place := _place(date, document)))
            place, anchor = next(places, (None, event.when))
            entry = Entry(document, event, event.status, anchor)
            if place:
                placed.append((place, entry))
            if entry.status == Status.DENIED:
                denied.append(entry)
            elif not place:
                undated.append(entry)
    in_order = tuple(entry for _, entry in sorted(placed, key=lambda pair: pair[0]))
    dated = tuple(entry for entry in in_order if entry.status != Status.DENIED)
    return Timeline(dated, tuple(undated), tuple(denied), in_order)


def _place(anchor: Anchor, document: Document) -> tuple[bool, timedelta, timedelta] | None:
    """A key that sorts by the start, and the longer period first. "Recently" and "soon" have no place."""
    origin = datetime(1, 1, 1, tzinfo=UTC)
    first, last = bounds(anchor.value, document.date)
    if first and last:
        return True, first - origin, first - last
    period = Period.of(anchor.value.partition("T")[0])
    return (False, period.start - origin.date(), period.start - period.end) if period and period.before_christ else None
