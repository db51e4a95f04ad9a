"""Whole dates as headers, datelines and logs write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone

from factwhen.document import DateOrder
from factwhen.languages import LANGUAGES
from factwhen.languages.zones import ZONES

MONTHS = {
    form: number
    for language in LANGUAGES.values()
    for number, name in enumerate(language.months, 1)
    for form in (name.lower(), name[:3].lower())
} | {"sept": 9}
_WEEKDAYS = {"tues": 1, "thur": 3, "thurs": 3} | {
    form: number
    for language in LANGUAGES.values()
    for number, name in enumerate(map(str.lower, language.weekdays))
    for form in (name, name[:3], name.replace("ì", "i"), name.replace("ì", "i'"))
}
_OFFSETS = {name.strip(): int(zone.partition("=")[2]) for zone, names in ZONES.items() for name in names.split(",")}
_MONTH, _WEEKDAY, _ZONE = ("|".join(sorted(names, key=len, reverse=True)) for names in (MONTHS, _WEEKDAYS, _OFFSETS))
_ORDINAL = r"(?:st|nd|rd|th|[°º])?"

DATE = re.compile(
    rf"""(?<![\w/.:-])
    (?: (?P<weekday>{_WEEKDAY}) \.? ,? \ )?
    (?: (?P<iso> \d{{4}} (?P<iso_mark>[-/]) \d\d? (?P=iso_mark) \d\d? )
      | (?P<figures> \d\d? (?P<mark>[-/.]) \d\d? (?P=mark) (?:\d{{4}}|\d\d) )
      | (?P<day>\d\d?) {_ORDINAL} (?:\ of)? [ /-] (?P<month>{_MONTH}) \.? ,? [ /-] (?P<year>\d{{4}}|(?<=[/-])\d\d)
      | (?P<month_first>{_MONTH}) \.? \ (?P<day_second>\d\d?) {_ORDINAL} ,? \ (?P<year_last>\d{{4}}) ) (?!\d)
    (?: (?: T | ,? \ (?: (?:at|alle(?:\ ore)?|ore|[-–|·]) \ )? )
        (?P<hour>\d\d?) [:.] (?P<minute>\d\d) (?: [:.] (?P<second>\d\d) (?:\.\d+)? )?
        (?: \ ? (?P<meridiem>[ap]) \.? m \b \.? )?
        (?: \ ? \(? (?P<zone>{_ZONE}) \b )?
        (?: \ ? (?P<sign>[+-]) (?P<hours>1[0-4]|0?\d) (?: :? (?P<minutes>[0-5]\d) )? (?!\d) )?
        (?: (?(zone) \)? ) (?: \ \( [a-z]{{2,5}} \) )? ) )?""",
    re.VERBOSE | re.IGNORECASE,
)
"""A day with its year, and perhaps its time, in a text whose spaces are single."""

_CLOCK = rf"""(?: (?:ore|h\.?) \ \d\d? (?:[:.]\d\d)? | ~? \d\d? (?: :\d\d (?::\d\d(?:[.,]\d+)?)? | (?=\ ?[ap]\.?m\b) ) )
    (?: \ ?[ap]\.?m\b\.? )? (?: \ ?(?:{_ZONE})\b )? (?: [+-]\d\d:?\d\d )?"""
_DAY = rf"""(?: (?:{_WEEKDAY}) \.? ,? \ )?
    (?: \d{{4}}[-/]\d\d?[-/]\d\d? | \d\d?[-/.]\d\d?[-/.]\d{{2,4}} | \d\d?[-/]\d\d?(?=\ \d\d?:|:|\ [-–—]\ )
      | (?: \d\d?{_ORDINAL} \ (?:{_MONTH})\b | (?:{_MONTH}) \.? \ \ ?\d\d?{_ORDINAL}\b ) (?: ,?\ \d{{4}} )? )"""
STAMP = re.compile(
    rf"""[\[(]? (?: (?P<day>{_DAY}) (?: (?:T|,?\ (?:at\ |alle\ )?) (?P<its_clock>{_CLOCK}) )? | (?P<clock>{_CLOCK})
                | (?: (?:(?:{_MONTH})\ )? (?:1\d|20)\d\d | {_WEEKDAY} | \d\d?\.\d\d ) (?=:\s|\ [-–—]\ ) )
    (?!\w) [\])]?""",
    re.VERBOSE | re.IGNORECASE,
)
"""The time or day with which an entry of a log opens."""


def value_of(found: re.Match[str], order: DateOrder | None) -> str | None:
    """A match of `DATE` in ISO 8601. None if it is impossible, or if its day and month could be either way round."""
    days = _days(found, order)
    if len(days) > 1 and found["weekday"]:
        days = {day for day in days if day.weekday() == _WEEKDAYS.get(found["weekday"].lower())}
    if len(days) != 1:
        return None
    with suppress(ValueError):
        if found["hour"]:
            return datetime.combine(min(days), _time(found)).isoformat()
    return min(days).isoformat()


def date_in(text: str, order: DateOrder | None) -> str | None:
    # C's asctime puts the year last.
    found = DATE.search(re.sub(r"(?<=[a-z] )(\d\d?) (\d\d:\d\d:\d\d) (\d{4})", r"\1 \3 \2", " ".join(text.split())))
    return value_of(found, order) if found else None


def _days(found: re.Match[str], order: DateOrder | None) -> set[date]:
    if found["iso"]:
        year, *fields = re.findall(r"\d+", found["iso"])
        readings = [(int(fields[0]), int(fields[1]))]
    elif found["figures"]:
        *fields, year = re.findall(r"\d+", found["figures"])
        readings = readings_of(int(fields[0]), int(fields[1]), order)
    else:
        year, month = found["year"] or found["year_last"], found["month"] or found["month_first"]
        readings = [(MONTHS.get(month.lower(), 0), int(found["day"] or found["day_second"]))]
    # Two figures are read as in POSIX.
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    return possible_days(century + int(year), readings)


def readings_of(first: int, second: int, order: DateOrder | None) -> list[tuple[int, int]]:
    """Two numbers as a month and a day. The order counts only where both could be the month."""
    readings = [(first, second), (second, first)]
    return [readings[order == DateOrder.DAY_FIRST]] if order and max(first, second) <= 12 else readings


def possible_days(year: int, readings: Iterable[tuple[int, int]]) -> set[date]:
    days = set()
    for month, day in readings:
        with suppress(ValueError):
            days.add(date(year, month, day))
    return days


def _time(found: re.Match[str]) -> time:
    hour = int(found["hour"])
    if found["meridiem"] and hour <= 12:
        hour = hour % 12 + 12 * (found["meridiem"].lower() == "p")
    offset = _OFFSETS.get((found["zone"] or "").lower())
    if found["sign"]:
        offset = (int(found["hours"]) * 60 + int(found["minutes"] or 0)) * (-1 if found["sign"] == "-" else 1)
    zone = None if offset is None else timezone(timedelta(minutes=offset))
    return time(hour, int(found["minute"]), int(found["second"] or 0), tzinfo=zone)
