"""The events of one or many documents, in order of date."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from factwhen.document import Anchor, Certainty, Document, Event, Polarity, Time
from factwhen.errors import FactwhenError
from factwhen.timex.instants import bounds
from factwhen.timex.periods import Period


class Status(StrEnum):
    HAPPENED = "happened"
    PLANNED = "planned"
    """Certain, and still to come."""
    UNCERTAIN = "uncertain"
    """Probable, possible or merely supposed, at any time."""
    DENIED = "denied"
    """Said not to have happened, or not to be going to."""


@dataclass(frozen=True, slots=True)
class Entry:
    """An event with its document. `anchor` is None if the event has none."""

    document: Document
    event: Event
    status: Status
    anchor: Anchor | None


@dataclass(frozen=True, slots=True)
class Timeline:
    """`dated` is in order of time. `undated` and `denied` are in the order of their documents."""

    dated: tuple[Entry, ...]
    undated: tuple[Entry, ...]
    denied: tuple[Entry, ...]


def timeline(documents: Document | Iterable[Document]) -> Timeline:
    """Order the events of analysed documents. Mentions without a factuality refer to no situation, and are left out."""
    dated: list[tuple[tuple[bool, timedelta, timedelta], Entry]] = []
    undated: list[Entry] = []
    denied: list[Entry] = []
    for document in [documents] if isinstance(documents, Document | str) else documents:
        if not isinstance(document, Document) or document.events is None:
            raise FactwhenError("a timeline needs analysed documents: call analyze or pipe first")
        for event in document.events:
            if event.factuality is None:
                continue
            placed = [(place, anchor) for anchor in event.anchors if (place := _place(anchor, document))]
            place, anchor = placed[0] if placed else (None, next(iter(event.anchors), None))
            entry = Entry(document, event, _status(event), anchor)
            if entry.status == Status.DENIED:
                denied.append(entry)
            elif place:
                dated.append((place, entry))
            else:
                undated.append(entry)
    dated.sort(key=lambda pair: pair[0])
    return Timeline(tuple(entry for _, entry in dated), tuple(undated), tuple(denied))


def _status(event: Event) -> Status:
    if event.polarity == Polarity.NEGATIVE and event.certainty in (Certainty.CERTAIN, Certainty.PROBABLE):
        return Status.DENIED
    if event.certainty == Certainty.CERTAIN and event.polarity == Polarity.POSITIVE:
        return {Time.NON_FUTURE: Status.HAPPENED, Time.FUTURE: Status.PLANNED}.get(
            event.time or Time.UNDERSPECIFIED, Status.UNCERTAIN
        )
    return Status.UNCERTAIN


def _place(anchor: Anchor, document: Document) -> tuple[bool, timedelta, timedelta] | None:
    """A key that sorts by the start, and the longer period first. "Recently" and "soon" have no place."""
    origin = datetime(1, 1, 1, tzinfo=UTC)
    first, last = bounds(anchor.value, document.date)
    if first and last:
        return True, first - origin, first - last
    period = Period.of(anchor.value.partition("T")[0])
    return (False, period.start - origin.date(), period.start - period.end) if period and period.before_christ else None
