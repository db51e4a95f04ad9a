"""The days on which an event's dates and bounds put it."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from datetime import date as Date
from functools import lru_cache
from typing import NamedTuple

from factwhen.document import Anchor, Bound, BoundRelation, Event
from factwhen.timex.instants import bounds
from factwhen.timex.periods import ERA, Period

DAY = 86_400
_OPENING = (BoundRelation.AFTER, BoundRelation.BEGINS)
_ORIGIN = datetime(1, 1, 1, tzinfo=UTC)


class Place(NamedTuple):
    """A period on the line of time, in seconds from the start of the year 1."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first

    def holds(self, other: "Place") -> bool:
        return self.first <= other.first and other.last <= self.last

    def meets(self, other: "Place") -> bool:
        return self.first <= other.last and other.first <= self.last


def place_of(date: Anchor | Bound, written: str | None) -> Place | None:
    """`written` is its document's date, whose zone it may take. "Recently" and "soon" have no place."""
    return None if date.value.endswith("_REF") else _place(date.value, written if "T" in (written or "") else None)


@lru_cache(4096)
def _place(value: str, written: str | None) -> Place | None:
    first, last = bounds(value, written)
    if first and last:
        return Place(*(int((moment - _ORIGIN).total_seconds()) for moment in (first, last)))
    period = Period.of(value.partition("T")[0])
    if not (period and period.before_christ):
        return None
    era = Date(ERA, 1, 1)
    return Place((period.start - era).days * DAY, ((period.end - era).days + 1) * DAY - 1)


def periods_of(event: Event) -> list[tuple[Date, Date]]:
    return periods_in((*event.anchors, event.denial_time), event.bounds)


def periods_in(dates: Iterable[Anchor | None], limits: Sequence[Bound]) -> list[tuple[Date, Date]]:
    """The first and last day of each date; or else of what the bounds say.

    An open span would reach into every later or earlier range, so its bounds count only for their own dates.
    """
    if own := [days for date in dates if date and (days := _days(date))]:
        return own
    first, last = limits_of(limits)
    if first and last and first <= last:
        return [(first, last)]
    return [days for bound in limits if (days := _days(bound))]


def limits_of(limits: Sequence[Bound]) -> tuple[Date | None, Date | None]:
    """The first and the last day that these bounds allow. None is an open end."""
    dated = [(bound.relation in _OPENING, days) for bound in limits if (days := _days(bound))]
    return (
        max((first for opens, (first, _) in dated if opens), default=None),
        min((last for opens, (_, last) in dated if not opens), default=None),
    )


def _days(date: Anchor | Bound) -> tuple[Date, Date] | None:
    return (date.earliest.date(), date.latest.date()) if date.earliest and date.latest else None
