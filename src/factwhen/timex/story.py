"""Where a text has got to in time, and whether its dates are read from there or from the day of writing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from factwhen.timex.operations import InWeek, InYear, Numbered, Operation, Pick, Shift, dating_of, first_of
from factwhen.timex.periods import Period, Unit
from factwhen.timex.resolution import Resolved

_LIVING_MEMORY = 30
_OLD_DATES_A_RECENT_ONE = 2
_LEAD = 2
"""News has a day of the week among this many first dates, however much background follows."""


def is_history(parses: Sequence[Sequence[Operation]], today: date | None) -> bool:
    """Whether a text's dates are mostly old ones. News says "yesterday", "last year" and "on Friday"."""
    if any(_is_of_this_week(operations, today) for operations in parses[:_LEAD]):
        return False
    old = recent = 0.0
    for operations in parses:
        match dating_of(operations):
            case [Numbered(year=year, short=False, before_christ=before_christ), *rest]:
                age = _LIVING_MEMORY if today is None or before_christ else today.year - year
                if age <= 0:
                    recent += 0.5
                elif age > 1:  # News, too, mentions a year in passing.
                    old += 1 if rest or age >= _LIVING_MEMORY else 0.5
            case [InWeek()] if not first_of(operations, Pick):
                recent += 1
            case _:
                recent += is_deictic(operations)
    return old >= max(1, _OLD_DATES_A_RECENT_ONE * recent)


def _is_of_this_week(operations: Sequence[Operation], today: date | None) -> bool:
    match dating_of(operations):
        case [InWeek()]:
            return not first_of(operations, Pick)
        case [Shift(Unit.DAY, -1 | 1, from_earlier_date=False)]:
            return True
        case [InYear(Unit.DAY, month, day)] if today:  # a dateline
            return month == today.month and today.day - day in (0, 1)
    return False


def is_deictic(operations: Sequence[Operation]) -> bool:
    """Whether the expression can only count from the time of speaking."""
    return any(
        isinstance(op, Shift | Pick) and not op.from_earlier_date and not getattr(op, "follows_story", False)
        for op in operations
    )


def next_years(parses: Sequence[Sequence[Operation]]) -> list[int | None]:
    """For each expression, the first year that a later one names."""
    years: list[int | None] = [None]
    for operations in reversed(parses):
        named = first_of(operations, Numbered)
        years.append(named.year if named and named.unit == Unit.YEAR else years[-1])
    return years[-2::-1]


@dataclass(slots=True)
class Story:
    period: Period | None = None
    moment: datetime | None = None
    day: Period | None = None
    """The last single day that it reached."""

    def last_day_for(self, operations: Sequence[Operation]) -> Period | None:
        """In news, "the next day" passes over a year or a month that was named since the last day."""
        dating = dating_of(operations)
        counts_days = not dating or (isinstance(dating[0], Shift) and dating[0].unit.rank >= Unit.DAY.rank)
        return (self.day if counts_days else None) or self.period

    def reach(
        self, resolved: Resolved, operations: Sequence[Operation], *, is_aside: bool, next_year: int | None
    ) -> None:
        """Move on to a date. After an aside ("since 1918", "the year before") a story goes on from where it was."""
        period = resolved.period
        looks_back = any(isinstance(op, Shift) and op.from_earlier_date and op.count < 0 for op in operations)
        if period is None or looks_back:
            return
        if self.period and next_year:  # a leap of years that the next date takes back
            here, there = self.period.start.year, period.start.year
            is_aside |= abs(next_year - here) <= 1 and abs(next_year - there) > 2
            is_aside |= here == next_year != there and first_of(operations, Numbered) is not None
        is_wide = period.unit in (Unit.DECADE, Unit.CENTURY)
        if self.period and (is_aside or is_wide or (period.unit != Unit.DAY and period.holds(self.period))):
            return
        self.day = period if period.unit == Unit.DAY else self.day
        has_clock = re.fullmatch(r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):.+", resolved.value)
        self.period, self.moment = period, datetime.fromisoformat(resolved.value) if has_clock else None
