"""From operations to a TIMEX3 value: each operation narrows the period that the longer ones before it have fixed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta

from factwhen.document import TimexType
from factwhen.timex.feasts import day_of
from factwhen.timex.operations import (
    Around,
    Beside,
    Clock,
    Dating,
    Every,
    FromEaster,
    Holiday,
    InMonth,
    InWeek,
    InYear,
    IsoWeek,
    Length,
    Nth,
    Numbered,
    Operation,
    PartOfDay,
    Pick,
    Recurring,
    Shift,
    Vague,
    Zone,
    dating_of,
    first_of,
)
from factwhen.timex.periods import ERA, MONTHS_IN, SECONDS_IN, Period, Unit, nth_weekday
from factwhen.timex.values import duration, hour_of, offset_suffix, set_value, time_of_day, unresolved, zone_suffix

_YEARS_AHEAD = 15
"""A two-digit year lies at most this far after the date that it is read from."""
_UNDATED_YEAR = 2020
_DAWN = 6
_LONGEST_YEAR = 366


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    today: date | None
    """The document's date."""
    now: datetime | None = None
    """The same with its time, if it has one."""
    earlier: Period | None = None
    """The date that the text has reached, which "two days later" counts from."""
    earlier_moment: datetime | None = None
    """The same with its clock time, if it has one."""
    in_story: bool = False
    """Whether "in June" and "at noon" are read from `earlier` too, as in a history."""
    same_day: date | None = None
    """The day that a bare time of day belongs to, if not the document's."""
    direction: int = 0
    """Whether "Friday" is the one before the date that it is read from (-1), or the one after (1).

    With 0 it is the one nearest to the document's date, or the one in the week of `earlier`.
    """


@dataclass(frozen=True, slots=True)
class Resolved:
    type: TimexType
    value: str
    period: Period | None = None


def resolve(operations: Sequence[Operation], context: Context) -> Resolved | None:
    """None where the operations say nothing of time. A date that does not exist, or lacks a reference, gets X's."""
    dating = dating_of(operations)
    lengths = [op for op in operations if isinstance(op, Length)]
    clock, pick = first_of(operations, Clock), first_of(operations, Pick)
    part = first_of(operations, PartOfDay)
    if clock and (beside := first_of(operations, Beside)) and beside.unit in SECONDS_IN:
        return resolve(_moved(operations, clock, part, beside), context)
    time = time_of_day(clock, part)
    if first_of(operations, Every):
        value = set_value(dating, lengths, time)
        return Resolved(TimexType.SET, value) if value else None
    if not dating and not time:
        if lengths:
            return Resolved(TimexType.DURATION, duration(lengths))
        vague = first_of(operations, Vague)
        return Resolved(TimexType.DATE, vague.value) if vague else None

    if not dating and pick:  # "this morning", "la notte prima"
        dating = [Shift(Unit.DAY, pick.order, pick.from_earlier_date)]
    match dating, part:
        # "Tonight at 1 am" is tomorrow, unless it is over.
        case [Shift(Unit.DAY, count) as shift], PartOfDay("NI") if _is_small_hour_of_the_night(operations):
            dating = [replace(shift, count=count + (count != 0 or context.direction >= 0))]
    try:
        if not time and (moment := _moment(dating, context)):
            value = moment.isoformat(timespec="minutes")[:16] + offset_suffix(moment.utcoffset())
            return Resolved(TimexType.TIME, value, Period(Unit.DAY, moment.date()))
        period = _period(dating, operations, context)
    except (ValueError, OverflowError):
        period = None
    if period and period.unit != Unit.DAY:
        return Resolved(TimexType.DATE, period.value, period)
    if clock and (zone := first_of(operations, Zone)):
        time += zone_suffix(zone, period)
    day = period.value if period else unresolved(dating)
    return Resolved(TimexType.TIME if time else TimexType.DATE, day + time, period)


def _moved(operations: Sequence[Operation], clock: Clock, part: PartOfDay | None, beside: Beside) -> list[Operation]:
    """With "20 minutes to 2 pm" as a plain clock time. Hours after midnight are on the day that is named."""
    hour = hour_of(clock, part) % (24 if beside.count > 0 else 25)
    seconds = (hour * 60 + clock.minute) * 60 + (clock.second or 0) + beside.count * SECONDS_IN[beside.unit]
    days, seconds = divmod(seconds, 86400)
    second = seconds % 60 if clock.second is not None or beside.unit == Unit.SECOND else None
    rest = [operation for operation in operations if operation not in (clock, beside)]
    moved = Clock(seconds // 3600, seconds // 60 % 60, second, is_exact=True)
    return [*rest, moved, *([Beside(Unit.DAY, days)] if days else [])]


def _is_small_hour_of_the_night(operations: Sequence[Operation]) -> bool:
    """As in "ieri notte alle 2", where the day names the night; not in "ieri alle 2 di notte"."""
    match [operation for operation in operations if isinstance(operation, PartOfDay | Clock)]:
        case [PartOfDay(), Clock(hour)]:
            return hour < _DAWN
        case [Clock(hour), PartOfDay()]:  # "at 1 am tonight", "alle 2 della notte scorsa"
            return hour < _DAWN and isinstance(operations[-1], PartOfDay | Pick) and isinstance(operations[0], Clock)
    return False


def _moment(dating: Sequence[Dating], context: Context) -> datetime | None:
    """The end of an offset in hours or less, if the clock time that it counts from is known."""
    shift = first_of(dating, Shift)
    if not (shift and shift.unit in SECONDS_IN and shift.count and len(dating) == 1):
        return None
    start = context.earlier_moment if _reads_earlier(shift, None, context) else context.now
    return start and start + relativedelta(months=shift.months, seconds=shift.count * SECONDS_IN[shift.unit])


def _period(dating: Sequence[Dating], operations: Sequence[Operation], context: Context) -> Period | None:
    period = _locate(dating, first_of(operations, Pick), context) if dating else _day_in_hand(context)
    if period is None:
        return None
    before_christ = period.before_christ
    for operation in dating[1:]:
        period = _narrow(period, operation, context)
    if beside := first_of(operations, Beside):
        period = _step_from(period, beside)
    if (around := first_of(operations, Around)) and period.unit.rank > around.unit.rank:
        # A Monday's weekend is the one that it prolongs.
        day = period.start - timedelta(days=around.unit == Unit.WEEKEND and period.start.weekday() == 0)
        period = Period.around(day, around.unit)
    if before_christ and period.start.year >= ERA:
        return Period(period.unit, period.start.replace(year=period.start.year - ERA + 1))
    return replace(period, before_christ=before_christ)


def _day_in_hand(context: Context) -> Period | None:
    if context.in_story and context.earlier and not context.same_day:
        return context.earlier if context.earlier.unit == Unit.DAY else None
    day = context.same_day or context.today
    return Period(Unit.DAY, day) if day else None


def _narrow(period: Period, operation: Dating, context: Context) -> Period:
    match operation:
        case _ if period.unit in (Unit.DAY, Unit.DECADE, Unit.CENTURY):
            return period
        case Shift(unit, from_earlier_date=True) if unit in MONTHS_IN:  # "the same month of last year"
            day = context.earlier.start if context.earlier else context.today
            return Period.around(date(period.start.year, day.month, 1), unit) if day else period
        case Shift() | Numbered():
            return period
        case _ if _cycle(operation) == period.unit:
            return _occurrence(operation, period.start)
        case InMonth(of_any_period=True) | Nth() if period.unit in MONTHS_IN:
            return _counted(operation, period)  # "the last day of 2019"
    return period  # "a Monday in 2019" is no particular Monday


def _step_from(period: Period, beside: Beside) -> Period:
    if beside.weekday is not None:
        edge = period.end + timedelta(days=1) if beside.count > 0 else period.start - timedelta(days=1)
        return Period(Unit.DAY, nth_weekday(Period(Unit.DAY, edge), beside.weekday, beside.count))
    period = replace(period, start=period.start + relativedelta(months=beside.months))
    if (
        beside.unit in MONTHS_IN
        and period.unit in (Unit.DAY, Unit.MONTH, Unit.SEASON)
        and period.unit.rank > beside.unit.rank
    ):
        return Period(period.unit, period.start + relativedelta(months=beside.count * MONTHS_IN[beside.unit]))
    if period.unit == Unit.DAY and beside.unit == Unit.WEEK:
        return period.shifted(7 * beside.count)
    return _shift(Shift(beside.unit, beside.count), period.end if beside.count > 0 else period.start)


def _reads_earlier(operation: Dating, pick: Pick | None, context: Context) -> bool:
    """Whether the expression counts from the date that the text has reached, and not from the document's."""
    if context.earlier is None:
        return False
    if isinstance(operation, Shift):
        return operation.from_earlier_date or (operation.follows_story and context.in_story)
    return pick.from_earlier_date if pick else context.in_story


def _locate(dating: Sequence[Dating], pick: Pick | None, context: Context) -> Period | None:
    """The period of the longest operation, which has only the context to go by."""
    operation = dating[0]
    if isinstance(operation, Numbered):
        return _numbered(operation, context)
    earlier = context.earlier if _reads_earlier(operation, pick, context) else None
    if earlier is None:
        if context.today is None:
            return None
        if isinstance(operation, Shift):
            # What happened "three years later" counts from a date that the text has not given.
            is_adrift = operation.from_earlier_date and operation.count > 0 > context.direction
            return None if is_adrift and operation.unit not in SECONDS_IN else _shift(operation, context.today)
        return _choose(dating, context.today, pick, context)
    needs = operation.unit if isinstance(operation, Shift) else _cycle(operation)
    if earlier.unit.rank < needs.rank or (isinstance(operation, InWeek) and earlier.unit.rank < Unit.WEEK.rank):
        if needs in SECONDS_IN and earlier.unit == Unit.DAY:
            return earlier
        return None  # "in 1874 ... two days later" names no day that can be known
    found: Period | None
    if dating == [Shift(Unit.YEAR, -1, from_earlier_date=True)] and earlier.unit == Unit.QUARTER:
        found = earlier.shifted(-4)  # accounts compare a quarter with the same one "a year earlier"
    elif isinstance(operation, Shift):
        found = _shift(operation, earlier.start)
    elif pick and pick.order:
        found = _choose(dating, earlier.end if pick.order > 0 else earlier.start, pick, context)
    elif context.direction:
        found = _choose(dating, earlier.start if context.direction > 0 else earlier.end, pick, context)
    else:
        found = _occurrence(operation, earlier.start)
    return found and replace(found, before_christ=earlier.before_christ)


def _numbered(operation: Numbered, context: Context) -> Period:
    year, earlier = operation.year, context.earlier if context.in_story else None
    if operation.before_christ or (
        earlier and earlier.before_christ and 0 < ERA - earlier.start.year - year + 50 < 100
    ):
        return Period(operation.unit, date(ERA - year - MONTHS_IN[operation.unit] // 12 + 1, 1, 1), before_christ=True)
    if operation.short:
        if earlier and not earlier.before_christ:
            latest = min(earlier.start.year + 50, (context.today.year if context.today else 9900) + _YEARS_AHEAD)
        else:
            latest = context.today.year if context.today else _UNDATED_YEAR
            latest += _YEARS_AHEAD if operation.unit == Unit.YEAR else 0
        year = latest - (latest - year) % 100
    return Period(operation.unit, date(year if operation.unit == Unit.YEAR else max(year, 1), 1, 1))


def _shift(shift: Shift, reference: date) -> Period:
    reference += relativedelta(months=shift.months)
    if shift.unit in SECONDS_IN:  # The hour is unknown, so only whole days move the date.
        return Period(Unit.DAY, reference + timedelta(days=int(shift.count * SECONDS_IN[shift.unit] / 86400)))
    return Period.around(reference, shift.unit).shifted(shift.count)


@lru_cache(maxsize=4096)
def _occurrences(operation: Recurring, cycle: Period) -> list[Period]:
    found = []
    # 29 February can be eight years away, and a 31st or a fifth Friday several months.
    is_rare = isinstance(operation, InMonth | Nth | IsoWeek) or operation == InYear(Unit.DAY, 2, 29)
    reach = 8 if is_rare else 2 if isinstance(operation, InYear) and operation.unit != Unit.DAY else 1
    for step in range(-reach, reach + 1):
        try:
            found.append(_occurrence(operation, cycle.shifted(step).start))
        except (ValueError, OverflowError):
            continue
    return found


def _choose(dating: Sequence[Dating], reference: date, pick: Pick | None, context: Context) -> Period | None:
    """The occurrence near the reference that "last", "next" or the governing event's direction points to."""
    operation, *rest = dating
    assert isinstance(operation, Recurring)
    cycle = Period.around(reference, _cycle(operation))
    weekday = first_of(rest, InWeek)

    def cost(period: Period) -> tuple[int, ...]:
        narrowed = period
        try:
            for other in rest:  # "the first Monday of March" can be over while March is not
                narrowed = _narrow(narrowed, other, context)
        except (ValueError, OverflowError):
            return (2,)
        days = narrowed.days_from(reference)
        if pick and pick.order:
            return days * pick.order <= 0, abs(days)
        # "Friday 8 March" is the one that falls on a Friday, if that is within a year.
        fits = weekday is not None and period.unit == Unit.DAY and period.start.weekday() == weekday.weekday
        is_not_this = pick is not None and days != 0 and not cycle.start <= period.start <= cycle.end
        return (
            not (fits and abs(days) <= (cycle.end - cycle.start).days),
            days < -_LONGEST_YEAR,  # no direction reaches back to an earlier 29 February
            days * context.direction < 0,
            is_not_this,
            abs(days),
        )

    return min(_occurrences(operation, cycle), key=cost, default=None)


def _cycle(operation: Recurring) -> Unit:
    match operation:
        case InWeek():
            return Unit.WEEK
        case InMonth() | Nth():
            return Unit.MONTH
    return Unit.YEAR


def _occurrence(operation: Recurring, day: date) -> Period:
    """The occurrence in the year, month or week of this day."""
    match operation:
        case InYear(unit, month, number):
            return Period(unit, date(day.year, month, number))
        case FromEaster(days):
            return Period(Unit.DAY, easter(day.year) + timedelta(days=days))
        case Holiday():
            return Period(Unit.DAY, day_of(operation, day.year))
        case IsoWeek(-1):
            return Period.around(date(day.year, 12, 28), Unit.WEEK)
        case IsoWeek(number):
            return Period(Unit.WEEK, date.fromisocalendar(day.year, number, 1))
        case Nth() | InMonth():
            return _counted(operation, Period.around(day, Unit.MONTH))
        case InWeek(weekday, unit):
            return Period(unit, day + timedelta(days=weekday - day.weekday()))


def _counted(operation: Nth | InMonth, whole: Period) -> Period:
    if isinstance(operation, Nth):
        unit, found = operation.unit, nth_weekday(whole, operation.weekday, operation.n)
    else:
        n = operation.day
        unit, found = Unit.DAY, whole.start + timedelta(days=n - 1) if n > 0 else whole.end + timedelta(days=n + 1)
    if not whole.start <= found <= whole.end:
        raise ValueError("the period has too few such days")
    return Period.around(found, unit)
