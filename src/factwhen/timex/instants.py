"""The first and last instant of a TIMEX3 value, so that nobody has to parse one to sort or filter by it."""

import re
from datetime import UTC, datetime, time, timedelta

from factwhen.timex.periods import Period

Bounds = tuple[datetime | None, datetime | None]

_SECOND = timedelta(seconds=1)
_PARTS_OF_DAY = {"MO": (0, 12), "MI": (11, 14), "AF": (12, 18), "EV": (17, 24), "NI": (0, 30), "DT": (6, 20)}
"""In hours from the day's start. "Friday night" can be the small hours of Friday or those of Saturday."""
_VALUE = re.compile(
    r"(?P<day>.+?)(?:T(?:(?P<part>[A-Z]{2})|(?P<clock>\d\d(?::\d\d){0,2})(?P<zone>Z|[+-]\d\d:\d\d)?))?", re.ASCII
)


def bounds(value: str, written: str | None = None) -> Bounds:
    """`written` is the document's date. A value without a zone takes the document's, or else UTC.

    A vague reference is bounded by the document's day on one side or both. Durations, sets, values with unknown parts
    and dates before Christ have no bounds.
    """
    if value.endswith("_REF"):
        first, last = bounds(written[:10], written) if written else (None, None)
        return None if value == "PAST_REF" else first, None if value == "FUTURE_REF" else last
    found = _VALUE.fullmatch(value)
    if not found or not (period := Period.of(found["day"])) or period.before_christ:
        return None, None
    zone = datetime.fromisoformat(written).tzinfo if written else None
    try:
        if found["zone"]:
            zone = time.fromisoformat("00:00" + found["zone"]).tzinfo
        first = datetime.combine(period.start, time.min, zone or UTC)
        if found["clock"]:
            fields = [int(field) for field in found["clock"].split(":")]
            first += timedelta(seconds=sum(field * 60 ** (2 - i) for i, field in enumerate(fields)))
            return first, first + timedelta(seconds=60 ** (3 - len(fields))) - _SECOND
        if hours := _PARTS_OF_DAY.get(found["part"]):
            return first + timedelta(hours=hours[0]), first + timedelta(hours=hours[1]) - _SECOND
        return first, datetime.combine(period.end, time(23, 59, 59), first.tzinfo)
    except (ValueError, OverflowError):
        return None, None
