"""A TIMEX3 value as a reader would write it: "11 March 2024, evening"."""

import re
from datetime import date as Date
from functools import lru_cache
from typing import NamedTuple

from factwhen.document import Anchor, Bound, Document
from factwhen.timex.periods import ERA, MONTHS_IN, Period, Unit

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
"""`calendar` has them in the machine's language."""
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SEASONS = {3: "spring", 6: "summer", 9: "autumn", 12: "winter"}
_PARTS_OF_DAY = {"MO": "morning", "MI": "midday", "AF": "afternoon", "EV": "evening", "NI": "night", "DT": "daytime"}
_VAGUE = {"PAST_REF": "in the past", "PRESENT_REF": "at present", "FUTURE_REF": "in the future"}
_CLOCK = re.compile(r"(\d\d)((?::\d\d){0,2})(Z|[+-]\d\d(?::\d\d)?)?", re.ASCII)
_LEAP_YEAR = "2020"
"""It has every day and every week that a date without its year can name."""
_LONGEST_WORDS = 80


class Spoken(NamedTuple):
    words: str
    preposition: str = "in"
    """As in "closed on", and empty where the words need none."""

    @property
    def as_object(self) -> str:
        """As it stands after a preposition."""
        return "the " * bool(re.match(r"week|(first|second|third|fourth) ", self.words)) + self.words

    @property
    def as_phrase(self) -> str:
        return f"{self.preposition} {self.as_object}" if self.preposition else self.words


def spoken_date(date: Anchor | Bound, document: Document, offset: int) -> Spoken:
    """Where the value says too little, the text's own words stand in. `offset` is the event's."""
    if known := spoken(date.value):
        return known
    own = "" if date.timex is None else " ".join(document.timexes[date.timex].text[:_LONGEST_WORDS].split())
    if date.value not in _VAGUE:
        return Spoken(f"“{own}” (date unknown)", "") if own else Spoken("an unknown date", "on")
    written = spoken((document.date_at(offset) or "")[:10])
    words = own.lower() if own and document.lang == "en" else _VAGUE[date.value]
    return Spoken(f"{words} (as of {written.words})" if written else words, "")


@lru_cache(16384)
def spoken(value: str) -> Spoken | None:
    """None for a value that names nothing of the calendar or the clock."""
    day, _, time = value.partition("T")
    known, unknown = _calendar(day)
    hour = _PARTS_OF_DAY.get(time) or _clock(time)
    if not known:
        return Spoken(f"{hour} (day unknown)", "at" if hour[0].isdigit() else "") if hour else None
    return known._replace(words=known.words + f", {hour}" * bool(hour) + f" ({unknown} unknown)" * bool(unknown))


def _clock(time: str) -> str:
    if not (found := _CLOCK.fullmatch(time)):
        return ""
    hour, rest, zone = found.groups()
    return hour + (rest or ":00") + (" UTC" + zone.removeprefix("Z") if zone else "")


def _calendar(value: str) -> tuple[Spoken | None, str]:
    """With the part that is unknown, if one is."""
    if period := Period.of(value) or (re.fullmatch(r"\d{2,3}X+", value) and Period.of(value.rstrip("X"))):
        return _period(period, _year(period)), ""
    if found := re.fullmatch(r"XXXX-WXX-([1-7])", value):
        return Spoken(f"a {_WEEKDAYS[int(found[1]) - 1]}", "on"), "date"
    if found := re.fullmatch(r"XXXX-W(\d\d)", value):
        return Spoken(f"week {int(found[1])}"), "year"
    if found := re.fullmatch(r"(\d{4}|XXXX)-XX-(\d\d)", value):
        year = f" of a month in {found[1]}" * found[1].isdigit()
        return Spoken(f"the {_ordinal(int(found[2]))}{year}", "on"), "month"
    whole = re.sub(r"(-W?XX?)+(-WE)?$", "", value)
    if whole.startswith("XXXX-") and "W" not in whole.removesuffix("WI"):
        period = Period.of(_LEAP_YEAR + whole[4:])
        return _period(period, "") if period else None, "year"
    period = Period.of(whole)
    return _period(period, _year(period)) if period else None, "day"


def _year(period: Period) -> str:
    year = period.start.year
    return f"{ERA - year} BC" if period.before_christ else "AD " * (year < 1000) + str(year)


def _period(period: Period, year: str) -> Spoken:
    """`year` is empty if it is unknown."""
    start, unit = period.start, period.unit
    month, of_year = _MONTHS[start.month - 1], f" {year}" * bool(year)
    match unit:
        case Unit.DAY:
            return Spoken(f"{start.day} {month}{of_year}", "on")
        case Unit.WEEK | Unit.WEEKEND:
            return Spoken(f"{unit} of {start.day} {month}{of_year}", "in" if unit == Unit.WEEK else "on")
        case Unit.MONTH:
            return Spoken(month + of_year)
        case Unit.SEASON:
            runs_on = start.month == 12 and year.isdigit()
            return Spoken(_SEASONS[start.month] + of_year + f"–{(start.year + 1) % 100:02}" * runs_on)
        case Unit.QUARTER | Unit.HALF:
            number = ("first", "second", "third", "fourth")[(start.month - 1) // MONTHS_IN[unit]]
            return Spoken(f"{number} {unit}" + f" of {year}" * bool(year))
        case Unit.THIRD | Unit.BIMESTER:
            return Spoken(f"{month}–{_MONTHS[period.end.month - 1]}{of_year}")
        case Unit.YEAR:
            return Spoken(year)
    return Spoken(_age(period))


def _age(period: Period) -> str:
    """A decade or a century. "The 1900s" could be either, so that decade goes by its years."""
    first = ERA - period.end.year if period.before_christ else period.start.year // 10 * 10
    era = " BC" if period.before_christ else " AD" * (first < 1000)
    if period.unit == Unit.CENTURY:
        return f"the {_ordinal(first // 100 + 1)} century{era}"
    if first % 100:
        return f"the {first}s{era}"
    years = max(first, 1), first + 9
    return "–".join(map(str, years[::-1] if period.before_christ else years)) + era


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def spoken_day(day: Date) -> str:
    period = Period(Unit.DAY, day)
    return _period(period, _year(period)).words
