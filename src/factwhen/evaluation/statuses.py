"""Whether events get the right status. Only those count that have one in the labels."""

from collections.abc import Iterator

from factwhen.document import Document, Event, Status
from factwhen.evaluation.days import day_of
from factwhen.evaluation.metrics import Counts, Share, paired_by_overlap, paired_events, share_of


def non_facts_held_back(gold: Document, system: Document) -> Share:
    """Of what is claimed, denied, planned or uncertain, what is not shown as happened, or was not found at all."""
    return share_of(shown != Status.HAPPENED for status, shown in _shown(gold, system) if status != Status.HAPPENED)


def facts_shown(gold: Document, system: Document) -> Share:
    """Of what happened, what was found and is shown so."""
    return share_of(shown == Status.HAPPENED for status, shown in _shown(gold, system) if status == Status.HAPPENED)


def accuracy(gold: Document, system: Document) -> Share:
    return share_of(a.status == b.status for a, b in _given(gold, system))


def counts(gold: Document, system: Document, status: Status) -> Counts:
    hits = [(a.status == status, b.status == status) for a, b in _given(gold, system)]
    return Counts(sum(a and b for a, b in hits), sum(b for _, b in hits), sum(a for a, _ in hits))


def with_date(gold: Document, system: Document) -> Share:
    """The same status, and the same day or none on both sides."""
    return share_of(a.status == b.status and day_of(a) == day_of(b) for a, b in _given(gold, system))


def _given(gold: Document, system: Document) -> Iterator[tuple[Event, Event]]:
    return (pair for pair in paired_events([gold], [system]) if pair[0].status)


def _shown(gold: Document, system: Document) -> Iterator[tuple[Status, Status | None]]:
    """Events match if they overlap, so the system may have found its own."""
    for expected, found in paired_by_overlap(gold.events or (), system.events or ()):
        if expected and expected.status:
            yield expected.status, found.status if found else None
