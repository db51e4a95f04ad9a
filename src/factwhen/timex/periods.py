"""Calendar arithmetic: a period is one day, week, month, season and so on."""

import re
from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum


class Unit(StrEnum):
    """From the longest to the shortest."""

    CENTURY = "century"
    DECADE = "decade"
    YEAR = "year"
    HALF = "half"
    THIRD = "third"
    SEASON = "season"
    QUARTER = "quarter"
    BIMESTER = "bimester"
    MONTH = "month"
    WEEK = "week"
    WEEKEND = "weekend"
    DAY = "day"
    HOUR = "hour"
    MINUTE = "minute"
    SECOND = "second"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {unit: rank for rank, unit in enumerate(Unit)}
MONTHS_IN = {
    Unit.CENTURY: 1200,
    Unit.DECADE: 120,
    Unit.YEAR: 12,
    Unit.HALF: 6,
    Unit.THIRD: 4,
    Unit.SEASON: 3,
    Unit.QUARTER: 3,
    Unit.BIMESTER: 2,
    Unit.MONTH: 1,
}
SECONDS_IN = {Unit.HOUR: 3600, Unit.MINUTE: 60, Unit.SECOND: 1}
SEASONS = ("SP", "SU", "FA", "WI")
"""Seasons run for three whole months from March. A winter has the year of its December."""
_PART_OF_YEAR = {Unit.HALF: "H", Unit.THIRD: "Qu", Unit.QUARTER: "Q", Unit.BIMESTER: "B"}  # Qu and B are It-TimeML's
ERA = 8001
"""`date` has no year before 1, so the year n BC is reckoned as `ERA - n`, where the leap years fall alike."""


@dataclass(frozen=True, slots=True)
class Period:
    """Arithmetic that leaves the years 1 to 9999 raises ValueError or OverflowError, as `date` does."""

    unit: Unit
    start: date
    before_christ: bool = False

    @classmethod
    def of(cls, value: str) -> "Period | None":
        """The inverse of `value`; None for a value that names no one period."""
        if not (found := re.fullmatch(r"(BC)?(\d{2,4})(?:-([A-Za-z]*)(\d\d?)?(?:-(\d\d|WE))?)?", value, re.ASCII)):
            return None
        before_christ, digits, letters, number, day = found.groups()
        year = int(digits.ljust(4, "0"))
        unit = {2: Unit.CENTURY, 3: Unit.DECADE, 4: Unit.YEAR}[len(digits)]
        year = ERA - year - MONTHS_IN[unit] // 12 + 1 if before_christ else max(year, 1)
        try:
            if letters is None:
                period = cls(unit, date(year, 1, 1))
            elif letters in SEASONS:
                period = cls(Unit.SEASON, date(year, 3 * SEASONS.index(letters) + 3, 1))
            elif letters == "W":
                unit = Unit.WEEKEND if day == "WE" else Unit.WEEK
                period = cls.around(date.fromisocalendar(year, int(number), 1), unit)
            elif letters:
                unit = {letter: unit for unit, letter in _PART_OF_YEAR.items()}[letters]
                period = cls(unit, date(year, (int(number) - 1) * MONTHS_IN[unit] + 1, 1))
            else:
                period = cls(Unit.DAY if day else Unit.MONTH, date(year, int(number), int(day or 1)))
        except (ValueError, OverflowError, KeyError, TypeError):
            return None
        return replace(period, before_christ=bool(before_christ))

    @classmethod
    def around(cls, day: date, unit: Unit) -> "Period":
        """The period of this unit that holds the day; for a weekend, the one in the day's week."""
        if unit in MONTHS_IN:
            offset = 2 if unit == Unit.SEASON else 0
            months = day.year * 12 + day.month - 1
            return cls(unit, _month_start(months - (months - offset) % MONTHS_IN[unit]))
        if unit in (Unit.WEEK, Unit.WEEKEND):
            return cls(unit, day + timedelta(days=(5 if unit == Unit.WEEKEND else 0) - day.weekday()))
        return cls(Unit.DAY, day)

    def shifted(self, count: int) -> "Period":
        if self.unit in MONTHS_IN:
            months = self.start.year * 12 + self.start.month - 1
            return replace(self, start=_month_start(months + count * MONTHS_IN[self.unit]))
        return replace(self, start=self.start + timedelta(days=count if self.unit == Unit.DAY else 7 * count))

    @property
    def end(self) -> date:
        """The last day."""
        if self.unit not in MONTHS_IN:
            days = {Unit.WEEK: 6, Unit.WEEKEND: 1}.get(self.unit, 0)
            return self.start + min(timedelta(days=days), date.max - self.start)
        # The first century and decade lack their year 0.
        is_short = self.start.year == 1 and MONTHS_IN[self.unit] > 12
        last = _month_start((self.start.year - is_short) * 12 + self.start.month - 2 + MONTHS_IN[self.unit])
        return last.replace(day=monthrange(last.year, last.month)[1])

    def holds(self, other: "Period") -> bool:
        return self.before_christ == other.before_christ and self.start <= other.start and other.end <= self.end

    def days_from(self, day: date) -> int:
        """Negative if the period is over by that day, positive if it is still to come, and 0 if it holds the day."""
        return (min(max(day, self.start), self.end) - day).days

    @property
    def value(self) -> str:
        """As TIMEX3 writes it."""
        year, month = self.start.year, self.start.month
        if self.unit in (Unit.WEEK, Unit.WEEKEND):
            year, week, _ = self.start.isocalendar()
            rest = f"-W{week:02}" + ("-WE" if self.unit == Unit.WEEKEND else "")
        elif self.unit == Unit.SEASON:
            rest = f"-{SEASONS[month // 3 - 1]}"
        elif self.unit in _PART_OF_YEAR:
            rest = f"-{_PART_OF_YEAR[self.unit]}{(month - 1) // MONTHS_IN[self.unit] + 1}"
        else:
            rest = self.start.isoformat()[4 : {Unit.MONTH: 7, Unit.DAY: 10}.get(self.unit, 4)]
        digits = f"{ERA - year if self.before_christ else year:04}"[: {Unit.CENTURY: 2, Unit.DECADE: 3}.get(self.unit)]
        return "BC" * self.before_christ + digits + rest


def _month_start(months: int) -> date:
    return date(months // 12, months % 12 + 1, 1)


def nth_weekday(period: Period, weekday: int, n: int) -> date:
    """The period's nth such weekday (Monday is 0); counted from its end if n is negative."""
    if n < 0:
        return period.end - timedelta(days=(period.end.weekday() - weekday) % 7 - 7 * (n + 1))
    return period.start + timedelta(days=(weekday - period.start.weekday()) % 7 + 7 * (n - 1))


def calendar_part(value: str) -> str | None:
    """A value cut at its time of day, if that leaves a year, a month, a week or a day."""
    day = value.partition("T")[0]
    return day if re.fullmatch(r"\d{4}(-\d\d(-\d\d)?|-W\d\d)?", day) else None
