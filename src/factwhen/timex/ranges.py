"""Ranges: two time expressions whose ends lend each other what they leave out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from factwhen.document import Timex
from factwhen.languages.language import Language
from factwhen.timex.coherence import is_one_time
from factwhen.timex.operations import (
    Clock,
    InMonth,
    InWeek,
    InYear,
    Numbered,
    Operation,
    PartOfDay,
    Pick,
    Recurring,
    Shift,
    Zone,
    dating_of,
    first_of,
)
from factwhen.timex.periods import Period, Unit
from factwhen.timex.resolution import Context, Resolved, resolve
from factwhen.timex.values import hour_of

Operations = list[Operation]


def is_range(text: str, language: Language, first: Timex, second: Timex) -> bool:
    between = text[first.end : second.start].strip()
    joins = re.fullmatch(language.lexicon.range, between, re.IGNORECASE)
    lists_days = between == "," and re.search(r"\b\d\d?$", first.text) and re.match(r"\d\d?\b", second.text)
    return first.type.can_anchor and second.type.can_anchor and bool(joins or lists_days)


def share(first: Operations, second: Operations) -> tuple[Operations, Operations]:
    """As in "3 to 7 June 2020", "June 3 to 7", "264 to 241 BC", "from 9 to 11 pm tomorrow"."""
    if clock := first_of(second, Clock):
        return _share_times(first, second, clock)
    opening, closing = first_of(first, InYear), first_of(second, InYear)
    year = next((op for op in second if isinstance(op, Numbered) and op.unit == Unit.YEAR), None)
    match first, second:
        case [*_, InMonth(day)], _ if closing and closing.unit == Unit.DAY and day < closing.day:
            return [replace(op, day=day) if op is closing else op for op in second if _is_shared(op)], second
        case [InMonth(day)], [InMonth(last), *rest] if day < last:
            return [*first, *rest], second
        case [Numbered(unit, start) as numbered], _ if year and year.before_christ and start >= year.year:
            return [replace(numbered, before_christ=True)], second
        case [*_, Numbered(Unit.YEAR, start, short=False)], [InMonth(end) | Numbered(Unit.YEAR, end, short=True)]:
            return first, [Numbered(Unit.YEAR, start + (end - start) % 100)]
        case [Numbered(Unit.YEAR, start, short=True)], [InMonth(end)] if end > start:  # '15-'18
            return first, [Numbered(Unit.YEAR, end, short=True)]
        case [Numbered(Unit.DECADE, short=True)], [Numbered(Unit.YEAR, end, short=True)] if end % 10 == 0:
            return first, [Numbered(Unit.DECADE, end, short=True)]  # "gli anni cinquanta e sessanta"
        case [Numbered(unit, start, short=False)], [Numbered(other, end, short=True)] if unit == other:
            return first, [Numbered(unit, start + (end - start) % 100)]
        case _, [InMonth(day), *rest] if opening and opening.unit == Unit.DAY and day > opening.day:
            lent = [op for op in first if _is_shared(op) and not (year and isinstance(op, Numbered))]
            second = [*(replace(op, day=day) if op is opening else op for op in lent), *rest]
            closing = opening
    if opening and closing and not any(isinstance(op, Numbered | Shift | Pick) for op in first):
        back = opening.month > closing.month
        if year:
            first = [*first, replace(year, year=year.year + (back if year.before_christ else -back))]
        elif (shift := first_of(second, Shift)) and shift.unit == Unit.YEAR:
            first = [*first, replace(shift, count=shift.count - back)]
    return first, second


def on_the_day(first: Operations, second: Operations) -> Operations:
    """A clock time that has no day of its own, with that of the expression beside it."""
    is_bare = first_of(first, Clock) and all(isinstance(op, Clock | Zone) for op in first)
    lent = [*first, *(op for op in second if not isinstance(op, Clock | Zone | PartOfDay))]
    return lent if is_bare and is_one_time(lent) else first


def _is_shared(operation: Operation) -> bool:
    return isinstance(operation, InYear | Numbered | Shift | Pick)


def _share_times(first: Operations, second: Operations, closing: Clock) -> tuple[Operations, Operations]:
    match first:
        case [InMonth(hour)] if hour <= 24:
            first = [Clock(hour)]
    if not (opening := first_of(first, Clock)):
        return first, second
    part = first_of(second, PartOfDay)
    if (closing.is_exact or part) and not opening.is_exact and opening.hour + 12 <= hour_of(closing, part):
        first = [replace(op, hour=opening.hour + 12) if op is opening else op for op in first]
    lent: Operations = [op for op in second if isinstance(op, Zone) and not first_of(first, Zone)]
    if not dating_of(first) and not _is_overnight(first, second):
        lent += [op for op in second if not isinstance(op, Clock | Zone | PartOfDay)]
    if opening.hour <= closing.hour and not first_of(first, PartOfDay):
        lent += [op for op in second if isinstance(op, PartOfDay)]
    return [*first, *lent], second


def resolve_range(first: Operations, second: Operations, context: Context) -> tuple[Resolved | None, Resolved | None]:
    """An end without a year lies next to the other, even across New Year. What is to come may have begun."""
    # Bare weekdays, though, lie wholly on their event's side of today.
    has_weekdays = all(_floats(end) and isinstance(dating_of(end)[0], InWeek) for end in (first, second))
    from_its_end = context.direction < 0 if has_weekdays else context.direction > 0
    if from_its_end and not context.in_story and _floats(first) and dating_of(second):
        end = resolve(second, context)
        return _beside(first, end, -1, context), end
    nights = int(_is_overnight(first, second))
    if nights and not dating_of(first) and dating_of(second):
        end = resolve(second, context)
        return resolve(first, replace(context, same_day=_day_beside(end, -1))), end
    start = resolve(first, context)
    if start and start.period and _follows_on(second) and not _follows_on(first):  # "3 May 2010 and the next day"
        return start, resolve(second, replace(context, earlier=start.period))
    if first_of(second, Clock) and not dating_of(second) and (day := _day_beside(start, nights)):
        return start, resolve(second, replace(context, same_day=day))
    return start, _beside(second, start, 1, context) if _floats(second) else resolve(second, context)


def _follows_on(operations: Operations) -> bool:
    return any(isinstance(op, Shift | Pick) and op.from_earlier_date for op in operations)


def _is_overnight(first: Operations, second: Operations) -> bool:
    opening, closing = first_of(first, Clock), first_of(second, Clock)
    if not (opening and closing):
        return False
    return hour_of(closing, first_of(second, PartOfDay)) < opening.hour and (closing.is_exact or opening.hour > 12)


def _day_beside(other: Resolved | None, days: int) -> date | None:
    period = other.period if other else None
    if period is None or period.unit != Unit.DAY:
        return None
    return period.shifted(days).start if date.min < period.start < date.max else period.start


def _floats(operations: Sequence[Operation]) -> bool:
    dating = dating_of(operations)
    return bool(dating) and isinstance(dating[0], Recurring) and not first_of(operations, Pick)


def _beside(operations: Operations, other: Resolved | None, side: int, context: Context) -> Resolved | None:
    period: Period | None = other.period if other else None
    if period is None or period.before_christ:
        return resolve(operations, replace(context, earlier=period, in_story=True) if period else context)
    day = period.start if side > 0 else period.end
    return resolve(operations, replace(context, today=day, in_story=False, direction=side))
