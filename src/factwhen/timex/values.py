"""Writing the parts of a TIMEX3 value that need no reference date: times of day, durations, sets and unknowns."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from dateutil.tz import gettz

from factwhen.timex.operations import Clock, Dating, InMonth, InWeek, InYear, IsoWeek, Length, PartOfDay, Zone
from factwhen.timex.periods import MONTHS_IN, SEASONS, SECONDS_IN, Period, Unit

UNRESOLVED = "XXXX-XX-XX"


def unresolved(dating: Sequence[Dating]) -> str:
    """As much as the words say by themselves, if they leave the year open."""
    match dating:
        case [InYear(Unit.DAY, month, day), *_] if day <= Period(Unit.MONTH, date(2000, month, 1)).end.day:
            return f"XXXX-{month:02}-{day:02}"
        case [InYear(Unit.SEASON, month)]:
            return f"XXXX-{SEASONS[month // 3 - 1]}"
        case [InYear(unit, month)] if unit != Unit.DAY:
            return "XXXX" + Period(unit, date(2000, month, 1)).value[4:]
        case [IsoWeek(number)] if number > 0:
            return f"XXXX-W{number:02}"
        case [InMonth(day)] if day > 0:
            return f"XXXX-XX-{day:02}"
    return UNRESOLVED


def time_of_day(clock: Clock | None, part: PartOfDay | None) -> str:
    if clock is None:
        return f"T{part.code}" if part else ""
    return f"T{hour_of(clock, part):02}:{clock.minute:02}" + ("" if clock.second is None else f":{clock.second:02}")


def hour_of(clock: Clock, part: PartOfDay | None) -> int:
    """On the 24-hour clock."""
    if part is None or clock.is_exact or part.code == "MO":
        return clock.hour
    return clock.hour + 12 * ((6 if part.code == "NI" else 1) <= clock.hour < 12 + (part.code == "NI"))


def duration(lengths: Sequence[Length]) -> str:
    days, times = "", ""
    for length in sorted({length.unit: length for length in lengths}.values(), key=lambda x: x.unit.rank):
        months = MONTHS_IN.get(length.unit, 0)
        size, letter = 1, length.unit[0].upper()
        if months:
            size, letter = (months // 12, "Y") if months >= 12 else (months, "M")
        elif length.unit == Unit.WEEKEND:
            size, letter = 2, "D"
        amount = ("X" if length.count is None else f"{length.count * size:.10g}") + letter
        days, times = (days, times + amount) if length.unit in SECONDS_IN else (days + amount, times)
    return f"P{days}" + (f"T{times}" if times else "")


def set_value(dating: Sequence[Dating], lengths: Sequence[Length], time_part: str) -> str | None:
    match dating:
        case [InWeek(weekday, Unit.DAY), *_]:
            return f"XXXX-WXX-{weekday + 1}{time_part}"
        case [] if lengths and not time_part:
            return duration(lengths[-1:])
    return unresolved(dating) + time_part if dating or time_part else None


def zone_suffix(zone: Zone, day: Period | None) -> str:
    """Empty for a zone with summer time if the day is unknown."""
    if isinstance(zone.offset, int):
        return offset_suffix(timedelta(minutes=zone.offset))
    return offset_suffix(datetime.combine(day.start, time(12), gettz(zone.offset)).utcoffset()) if day else ""


def offset_suffix(offset: timedelta | None) -> str:
    if not offset:
        return "" if offset is None else "Z"
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"{'-' if offset < timedelta() else '+'}{hours:02}:{minutes:02}"
