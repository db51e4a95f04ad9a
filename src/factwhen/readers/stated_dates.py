"""The day that a file states in its metadata or in its name. One that is partial or doubtful is none."""

import re
from datetime import date

from factwhen.document import DateOrder
from factwhen.errors import FactwhenError
from factwhen.intake import check_date
from factwhen.readers.written_dates import read_date
from factwhen.structure.stamps import MONTHS, possible_days, readings_of

_EARLIEST = "1600"
_UNSET = "1970-01-01"
"""What a program writes for a time that it lacks."""
_YEAR, _MONTH = r"(?P<year>(?:19|20)\d\d)", rf"(?P<month>{'|'.join(MONTHS)})"
_DAY, _GAP = r"(?P<day>\d\d?)(?:st|nd|rd|th|[°º])?", r"[ _.,-]{0,2}"
_IN_NAMES = (
    rf"(?<!\d){_YEAR}(?P<gap>[ _.-])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)(?!\d)",
    rf"(?<![^\W_])(?<!\bn\.){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?![^\W_t])",
    rf"(?<!\d)(?P<first>\d\d?)(?P<gap>[ _.-])(?P<second>\d\d?)(?P=gap){_YEAR}(?!\d)",
    rf"(?<!\d){_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}(?!\d)",
    rf"(?<![^\W\d_]){_MONTH}{_GAP}{_DAY}[ _.,-]{{1,2}}{_YEAR}(?!\d)",
    rf"(?<!\d){_YEAR}{_GAP}{_MONTH}{_GAP}{_DAY}(?!\d)",
)
_RANGE_OPENS = re.compile(r"(?<![^\W_])\d\d?(?:[–-]|[ _](?:to|al|e|and)[ _])$")


def stated_day(written: str, order: DateOrder | None) -> str | None:
    """Without its time, whose zone is most often a server's and not the writer's."""
    if not re.search(r"\d", written) or len(written) > 100:
        return None
    try:
        day = check_date(read_date(written, lambda: order))[:10]
    except FactwhenError:
        return None
    return day if day >= _EARLIEST and day != _UNSET else None


def day_in_name(stem: str, order: DateOrder | None) -> str | None:
    """Only if the name holds one whole date, which can be read in one way."""
    days: set[date | None] = set()
    for pattern in _IN_NAMES:
        for found in re.finditer(pattern, stem, re.IGNORECASE):
            ends_a_range = not found[0][:4].isdigit() and _RANGE_OPENS.search(stem, 0, found.start())
            days |= _readings(found.groupdict(), order) | ({None} if ends_a_range else set())
    day = days.pop() if len(days) == 1 else None
    return day.isoformat() if day else None


def _readings(parts: dict[str, str], order: DateOrder | None) -> set[date]:
    if "first" in parts:
        readings = readings_of(int(parts["first"]), int(parts["second"]), order)
    else:
        month = parts["month"]
        readings = [(int(month) if month.isdigit() else MONTHS.get(month.lower(), 0), int(parts["day"]))]
    return possible_days(int(parts["year"]), readings)
