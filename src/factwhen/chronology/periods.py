"""The days on which an event's dates and bounds put it."""

from datetime import date as Date

from factwhen.document import Anchor, Bound, BoundRelation, Event

_OPENING = (BoundRelation.AFTER, BoundRelation.BEGINS)


def periods_of(event: Event) -> list[tuple[Date, Date]]:
    """The first and last day of its anchors, or of its denial's time; or else of what its bounds say.

    An open span would reach into every later or earlier range, so its bounds count only for their own dates.
    """
    if own := [days for date in (*event.anchors, event.denial_time) if date and (days := _days(date))]:
        return own
    first, last = limits_of(event)
    if first and last and first <= last:
        return [(first, last)]
    return [days for bound in event.bounds if (days := _days(bound))]


def limits_of(event: Event) -> tuple[Date | None, Date | None]:
    """The first and the last day that its bounds allow. None is an open end."""
    dated = [(bound.relation in _OPENING, days) for bound in event.bounds if (days := _days(bound))]
    return (
        max((first for opens, (first, _) in dated if opens), default=None),
        min((last for opens, (_, last) in dated if not opens), default=None),
    )


def _days(date: Anchor | Bound) -> tuple[Date, Date] | None:
    return (date.earliest.date(), date.latest.date()) if date.earliest and date.latest else None
