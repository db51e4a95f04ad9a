"""The grammar of time expressions, shared by every language: rules turn runs of symbols into operations.

`parser.py` describes the patterns.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from factwhen.document import TimexType
from factwhen.timex.operations import (
    Around,
    Beside,
    Clock,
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
    Shift,
    Vague,
    Zone,
)
from factwhen.timex.periods import MONTHS_IN, SECONDS_IN, Unit

Operations = list[Operation]
Rule = tuple[str, Callable[..., Sequence[Operation] | None]]

_HALF = {Unit.YEAR: (Unit.MONTH, 12), Unit.HOUR: (Unit.MINUTE, 60), Unit.DECADE: (Unit.YEAR, 10)}


def rules_for(found_as: TimexType, *, guesses: bool) -> list[Rule]:
    return [
        *(_DURATION_FIRST if found_as == TimexType.DURATION else []),
        *_RULES,
        *_BY_TYPE[found_as],
        *(_GUESSES.get(found_as, []) if guesses else []),
        *_MODIFIERS,
    ]


def _offset(count: float, unit: str, half: bool | None, sign: int, *, from_earlier_date: bool = False) -> Operations:
    count += 0.5 if half else 0
    step, size = _HALF[Unit(unit)] if count % 1 and unit in _HALF else (Unit(unit), 1)
    if step in (Unit.DECADE, Unit.CENTURY):  # "two decades ago" names a year, roughly, and not the decade
        step, size = Unit.YEAR, MONTHS_IN[step] // 12
    return [Shift(step, sign * round(count * size), from_earlier_date)]


def _from_earlier(count: float, unit: str, half: bool | None, sign: int) -> Operations | None:
    return _offset(count, unit, half, sign, from_earlier_date=True) if sign else None


def _beside(count: float | None, unit: str, sign: int) -> Operations:
    """Without a count, "the week after Easter" is a whole week."""
    if unit == Unit.WEEKEND:
        return [Beside(Unit.DAY, sign * round(count or 1), weekday=5), Around(Unit.WEEKEND)]
    if count is None:
        return [Beside(Unit(unit), sign), *([Around(Unit(unit))] if unit != Unit.DAY else [])]
    return [Beside(op.unit, op.count) for op in _offset(count, unit, None, sign) if isinstance(op, Shift)]


def _in(count: float, unit: str, half: bool | None) -> Operations:
    return [replace(op, follows_story=True) for op in _offset(count, unit, half, 1) if isinstance(op, Shift)]


def _zone(offset: int | str | bool) -> Operations:
    """Words such as "local time" and "o'clock" stand where a zone does, and name none."""
    return [] if offset is True else [Zone(offset)]


def _around(unit: str) -> Operations | None:
    return [Around(Unit(unit))] if unit in (Unit.WEEK, Unit.WEEKEND) else None


def _week(number: int, unit: str = Unit.WEEK) -> Operations | None:
    return [IsoWeek(number)] if unit == Unit.WEEK and number and number <= 53 else None


def _nth(n: int, weekday: int) -> Operations | None:
    return [Nth(Unit.DAY, n, weekday)] if n <= 53 else None


def _night(code: str, _: bool, __: int | None, day: int, month: int | None, *closing: int) -> Operations | None:
    """As in "la notte tra il 5 e il 6 marzo". Across New Year, a year that follows would not be the first day's."""
    month = month or closing[-1]
    return [PartOfDay(code), InYear(Unit.DAY, month, day)] if month <= closing[-1] else None


def _feast(code: int | str, unit: str | None = None) -> Operations | None:
    """The lexicon's code is month * 100 + day, `easter/days` or `country/name/days`."""
    if unit not in (None, Unit.DAY, Unit.WEEK, Unit.WEEKEND):
        return None
    around = _around(unit or Unit.DAY) or []
    if isinstance(code, int):
        return [InYear(Unit.DAY, *divmod(code, 100)), *around]
    *name, days = code.replace("_", " ").split("/")
    return [FromEaster(int(days)) if name == ["easter"] else Holiday(name[0], name[1], int(days)), *around]


def _weekdays_away(n: float, weekday: int, sign: int) -> Operations:
    return [InWeek(weekday), Pick(sign), Beside(Unit.WEEK, sign * (round(n) - 1))]


def _years_away(unit: Unit, month: int, n: float, sign: int) -> Operations:
    return [InYear(unit, month), Pick(sign), Beside(Unit.YEAR, sign * (round(n) - 1))]


def _opening(n: int, count: float | None, unit: str) -> Operations | None:
    """The first or last units of a period. Unless they have a name, the value is the period's, as in TIMEX3."""
    named = {3: Unit.QUARTER, 6: Unit.HALF}.get(int(count or 0)) if unit == Unit.MONTH else None
    return None if abs(n) != 1 else _part_of_year(n, named) if named else []


def _nth_of(n: int, unit: str) -> Operations | None:
    """A unit that is a date only if what it is counted in follows."""
    if unit == Unit.MONTH and 0 < abs(n) <= 12:
        return [InYear(Unit.MONTH, n if n > 0 else 13 + n)]
    if unit == Unit.DAY:
        return [InMonth(n, of_any_period=True)] if n else None
    return _week(n, unit) if n > 5 else _ordinal_unit(n, unit)


def _vaguely(sign: int) -> Operations:
    return [Vague("PAST_REF" if sign < 0 else "FUTURE_REF")]


def _part_of_year(n: int, unit: str) -> Operations | None:
    months = MONTHS_IN.get(Unit(unit), 12)
    if not 1 < months < 12 or abs(n) * months > 12 or n == 0 or unit == Unit.SEASON:
        return None
    return [InYear(Unit(unit), (n - 1) * months + 1 if n > 0 else 13 + n * months)]


def _part_of_short_year(unit: str, n: float, year: int) -> Operations | None:
    part = _part_of_year(int(n), unit)
    return part and [*part, Numbered(Unit.YEAR, year, short=True)]


def _day_of(n: int, unit: str, month: int) -> Operations | None:
    return [InYear(Unit.DAY, month, n)] if unit == Unit.DAY and 0 < n <= 31 else None


def _ordinal_unit(n: int, unit: str, era: int | None = None) -> Operations | None:
    if unit == Unit.CENTURY and n > 0:
        return [Numbered(Unit.CENTURY, (n - 1) * 100, before_christ=era == -1)]
    if unit in (Unit.WEEK, Unit.WEEKEND) and 0 != n <= 5:
        # A week belongs to the month that holds its Thursday, as ISO weeks do to their year.
        return [Nth(Unit(unit), n, 3 if unit == Unit.WEEK else 5)]
    return _part_of_year(n, unit)


def _decade(year: int) -> Operations | None:
    if year % 10:
        return None
    is_century = year >= 1000 and year % 100 == 0 and year != 2000
    return [Numbered(Unit.CENTURY if is_century else Unit.DECADE, year, short=year < 100)]


def _clock(time: int | tuple[int, ...], meridiem: int | None = None, minutes: int = 0) -> Operations:
    hour, minute, *second = (time, 0) if isinstance(time, int) else time
    if meridiem is not None and hour <= 12:
        hour = hour % 12 + meridiem
    total = hour * 60 + minute + minutes
    hour, minute = divmod(total if total == 1440 else total % 1440, 60)
    return [Clock(hour, minute, next(iter(second), None), is_exact=meridiem is not None)]


def _minutes_from(_: bool | None, minutes: int, sign: int, hour: int, meridiem: int | None) -> Operations | None:
    """Unlike "25 to 3 pm", "10 to 11 pm" is a range."""
    is_a_time = sign > 0 or (minutes > 12 and meridiem is not None)
    return _clock(hour, meridiem, sign * minutes) if is_a_time else None


def _beside_a_clock(
    count: float, unit: str, sign: int, hour: int | None = None, meridiem: int | None = None
) -> Operations | None:
    clock = _clock(hour, meridiem) if hour is not None else []
    return [*_beside(count, unit, sign), *clock] if unit in SECONDS_IN else None


def _the_unit(unit: str) -> Operations:
    if unit == Unit.DAY:  # "shares ended the day lower" is of the day in hand
        return [Shift(Unit.DAY, 0, from_earlier_date=True)]
    return [InWeek(5, Unit.WEEKEND) if unit == Unit.WEEKEND else Shift(Unit(unit), 0, follows_story=True)]


def _length(count: float | None, unit: str, half: bool | None = None) -> Operations:
    return [Length(Unit(unit), count + 0.5 if count is not None and half else count)]


_A_DATE = "monthday|month|weekday|day|feast|order"
_A_CLOCK = "at|clock|hour|o_clock"

_RULES: list[Rule] = [
    # Offsets: "two and a half years ago", "tra tre giorni", "a day later", "some weeks ago".
    ("part hence weekday plus weekday", lambda code, _, weekday, *__: [PartOfDay(code), InWeek(weekday)]),
    ("num units|unit away &day|order", _beside),  # "a year ago last Friday"
    ("monthday filler &order", lambda day, _: [InMonth(day)]),  # "il 20 c.m."
    ("within &year", lambda _: []),
    ("year fiscal", lambda year, _: [Numbered(Unit.YEAR, year)]),
    ("num every weekday away", lambda n, _, weekday, sign: _weekdays_away(n, weekday, sign)),
    ("num weekday away", _weekdays_away),
    ("num seasons away", lambda n, month, sign: _years_away(Unit.SEASON, month, n, sign)),
    ("num nights away", lambda n, _, sign: [Shift(Unit.DAY, sign * round(n)), PartOfDay("NI")]),
    ("num and_a_half units away", lambda n, half, unit, sign: _offset(n, unit, half, sign)),
    ("num units|unit and_a_half? away", _offset),
    ("num and_a_half units beside &end", lambda n, half, unit, sign: _from_earlier(n, unit, half, sign)),
    ("within|hence num and_a_half units", lambda _, n, half, unit: _in(n, unit, half)),
    ("within|hence num units|unit and_a_half? plural? time?", lambda _, n, unit, half, *__: _in(n, unit, half)),
    ("num unit plural time", lambda n, unit, *_: _offset(n, unit, None, 1)),
    ("num units and_a_half? beside|then &end", _from_earlier),
    ("num !of unit and_a_half? beside|then &end", _from_earlier),  # not "il 5 del mese precedente"
    ("unit beside &end", lambda unit, sign: [Shift(Unit(unit), sign, from_earlier_date=True)]),
    (f"num? units|unit beside &{_A_DATE}|o_clock|clock", _beside),
    ("num units|unit ahead|beside hour meridiem? !month", _beside_a_clock),
    (f"num units|unit ahead|beside &{_A_CLOCK}", _beside_a_clock),
    ("num? units|unit skipping &weekday|month|feast", lambda n, unit, sign: [*_beside(n, unit, sign), Pick(sign)]),
    (f"ordinal? weekday beside &{_A_DATE}", lambda n, day, sign: [Beside(Unit.DAY, sign * (n or 1), weekday=day)]),
    ("part beside &month|weekday|feast", lambda code, sign: [PartOfDay(code), Beside(Unit.DAY, sign)]),
    (f"eve &{_A_DATE}", lambda days: [Beside(Unit.DAY, days)]),
    ("feast eve", lambda code, days: [*(_feast(code) or ()), Beside(Unit.DAY, days)]),
    ("num unit &day|weekday", lambda n, unit: _beside(n, unit, 1) if unit == Unit.WEEK else None),  # "a week today"
    ("num ahead|also|either num units away", lambda n, _, most, __, s: _vaguely(s) if n < most else None),
    ("num ahead|also|either num units", lambda n, _, most, unit: _length(most, unit) if n < most else None),
    ("several? units beside &end", lambda _, unit, __: _length(None, unit)),
    ("several unit beside &end", lambda _, unit, __: _length(None, unit)),
    ("several units|unit away", lambda _, unit, sign: _vaguely(sign)),
    ("units away", lambda unit, sign: _vaguely(sign)),
    ("within|hence several units|unit", lambda *_: _vaguely(1)),
    ("unit away", lambda unit, sign: _offset(1, unit, None, sign)),
    ("weekday ordinal &end", lambda weekday, day: [InWeek(weekday), InMonth(day)] if 0 < day <= 31 else None),
    ("weekday !at monthday &at|part|end", lambda weekday, day: [InWeek(weekday), InMonth(day)]),
    # Clock times: "6:25 pm", "ten past four", "alle otto e mezza", "0800 GMT".
    ("at? fraction ahead hour|o_clock meridiem? !month", lambda _, m, sign, hour, pm: _clock(hour, pm, sign * m)),
    ("at? minute ahead hour|o_clock meridiem?", _minutes_from),
    ("at? half_past hour meridiem? !month|units", lambda _, minutes, hour, pm: _clock(hour, pm, minutes)),
    ("at? hour o_clock", lambda _, hour, named: [Clock(named, is_exact=True)] if hour == 12 else None),
    ("at? hour minute meridiem", lambda _, hour, minutes, meridiem: _clock(hour, meridiem, minutes)),
    ("at? clock|hour|military|short_military meridiem", lambda _, time, meridiem: _clock(time, meridiem)),
    ("at? o_clock plus minute !month|units", lambda _, hour, sign, minutes: _clock(hour, None, sign * minutes)),
    ("at? hour|o_clock minutes", lambda _, hour, minutes: _clock(hour, None, minutes)),
    ("at hour plus minute units", lambda _, h, sign, m, unit: _clock(h, None, sign * m) if unit == "minute" else None),
    ("at hour plus !apart minute !month", lambda _, hour, sign, minutes: _clock(hour, None, sign * minutes)),
    ("hour plus minute &part", lambda hour, sign, minutes: _clock(hour, None, sign * minutes)),
    ("at clock|hour &of monthday &end", lambda _, time, day: [*_clock(time), InMonth(day)]),  # "alle 22 dell'11"
    ("at? clock sharp", lambda _, time, __: _clock(time)),
    ("at? clock !units|unit", lambda _, time: _clock(time)),
    ("at? military sharp", lambda _, time, __: _clock(time, 12 * (time[0] >= 12))),
    ("at? military &zone", lambda _, time: _clock(time, 12 * (time[0] >= 12))),
    ("hour zone meridiem", lambda hour, _, meridiem: _clock(hour, meridiem)),
    ("at? hour &zone", lambda _, hour: _clock(hour)),
    ("zone zone", lambda name, offset: _zone(offset if offset is not True else name)),
    ("zone", _zone),
    ("at hour|military !units|unit", lambda _, time: _clock(time)),
    ("hour minute &day|part", lambda hour, minutes: _clock(hour, None, minutes) if minutes >= 10 else None),
    ("hour within? &part", lambda hour, _: _clock(hour)),
    ("o_clock", lambda hour: [Clock(hour, is_exact=True)]),
    # Weeks: "week 12", "2024-W12", "la dodicesima settimana del 2024", "the week of 4 March".
    ("unit week_number !month|units", lambda unit, n: _week(n, unit)),
    ("initial week_number", lambda unit, n: _week(n, unit)),
    ("ordinal !of unit &year", lambda n, unit: _week(n, unit) if n >= -1 else None),
    ("ordinal !of unit &end", lambda n, unit: _week(n, unit) if n > 5 else None),
    ("final unit &year", lambda _, unit: _week(-1, unit)),
    ("unit &monthday|weekday|feast", _around),
    ("unit month monthday", lambda unit, m, d: [InYear(Unit.DAY, m, d), *weeks] if (weeks := _around(unit)) else None),
    # Centuries, decades and years: "XII secolo", "the 1980s", "anni Ottanta", "44 a.C.".
    ("ordinal unit month", _day_of),
    ("ordinal unit &month", lambda _, unit: [] if unit == Unit.HALF else None),  # "the second half of June"
    ("ordinal !of unit &of|year|month", _nth_of),
    ("ordinal !of units &of", lambda n, unit: _nth_of(n, unit) if n > 1 else None),
    ("final !of unit &of|month", lambda _, unit: _nth_of(-1, unit)),
    (
        "roman|ordinal !of unit era?",
        lambda n, unit, era: None if unit.startswith("week") else _ordinal_unit(n, unit, era),
    ),
    ("roman|ordinal !of units era?", lambda n, unit, era: None if unit == Unit.WEEK else _ordinal_unit(n, unit, era)),
    ("decade_prefix year|short_year|num hundreds", lambda _, decade, century: _decade(century + int(decade) % 100)),
    ("fiscal short_year", lambda _, year: [Numbered(Unit.YEAR, year, short=True)]),
    ("month elided", lambda month, year: [InYear(Unit.MONTH, month), Numbered(Unit.YEAR, year, short=True)]),
    ("unit|units roman era?", lambda unit, n, era: _ordinal_unit(n, unit, era) if unit == Unit.CENTURY else None),
    ("hundreds !units", lambda year: [Numbered(Unit.CENTURY, year)]),
    (
        "year|early_year|short_year plural era",
        lambda year, _, era: [Numbered(Unit.DECADE, year, before_christ=era < 0)],
    ),
    ("early_year plural", lambda year, _: _decade(year)),
    ("year|short_year plural", lambda year, _: _decade(year)),
    ("decade_prefix year|short_year|num", lambda _, year: _decade(year)),
    ("spelt tens", lambda century, decade: _decade(century * 100 + decade) if 10 <= century <= 20 else None),
    ("tens", _decade),
    ("num era", lambda year, era: [Numbered(Unit.YEAR, int(year), before_christ=era < 0)]),
    ("era num", lambda era, year: [Numbered(Unit.YEAR, int(year), before_christ=era < 0)]),
    # Lengths: "three days", "a few months", "the past year".
    ("ordinal|opening num? units &of|year", _opening),
    ("final num? units &of|year", lambda _, count, unit: _opening(-1, count, unit)),
    ("ordinal|opening several units &of|year", lambda n, _, unit: _opening(n, None, unit)),
    ("final several units &of|year", lambda *_: []),
    ("stretch|order|then num units", lambda _, n, unit: _length(n, unit)),
    ("stretch|order|then several? units", lambda _, __, unit: _length(None, unit)),
    ("num working units|unit", lambda n, _, unit: _length(n, unit)),
    ("num and_a_half units", lambda n, half, unit: _length(n, unit, half)),
    ("num units and_a_half?", _length),
    ("several units|unit", lambda _, unit: _length(None, unit)),
    ("ordinal &num|several|units|part", lambda n: [] if n == 1 else None),  # "the first nine months"
    ("stretch|order unit and_a_half", lambda _, unit, half: _length(1, unit, half)),
    ("stretch unit", lambda _, unit: _length(1, unit)),
    # Days and months: "5 March 20", "March 5", "the last Friday of March", "Q3".
    (
        "monthday month short_year !meridiem|units|era",
        lambda d, m, y: [InYear(Unit.DAY, m, d), Numbered(Unit.YEAR, y, True)],
    ),
    ("part hence weekday? monthday month? plus weekday? monthday month", _night),
    ("part hence weekday? monthday plus weekday? monthday &end", lambda c, _, __, d, *___: [PartOfDay(c), InMonth(d)]),
    ("part &of monthday &end", lambda code, day: [PartOfDay(code), InMonth(day)]),  # "la mattina del 12"
    ("monthday then &end", lambda day, order: [InMonth(day), Pick(order, from_earlier_date=True)]),
    ("monthday month", lambda day, month: [InYear(Unit.DAY, month, day)]),
    ("month monthday !meridiem|month", lambda month, day: [InYear(Unit.DAY, month, day)]),
    ("month !monthday", lambda month: [InYear(Unit.MONTH, month)]),
    ("final weekday within? &month|unit|order|then|year", lambda _, weekday, __: [Nth(Unit.DAY, -1, weekday)]),
    ("ordinal weekday within? &month|unit|order|then|year", lambda n, weekday, _: _nth(n, weekday)),
    ("final unit &year|order|unit", lambda _, unit: None if unit == Unit.WEEK else _ordinal_unit(-1, unit)),
    ("initial num short_year &end", _part_of_short_year),
    ("initial num", lambda unit, n: _part_of_year(int(n), unit)),
    ("num initial", lambda n, unit: _part_of_year(int(n), unit)),
    ("weekday skipping", lambda weekday, sign: _weekdays_away(2, weekday, sign)),
    ("season skipping", lambda month, sign: _years_away(Unit.SEASON, month, 2, sign)),
    ("weekday", lambda weekday: [InWeek(weekday)]),
    ("month", lambda month: [InYear(Unit.MONTH, month)]),
    ("elided", lambda year: [Numbered(Unit.YEAR, year, short=True)]),  # '98, and the end of 19/05/98
    ("season", lambda month: [InYear(Unit.SEASON, month)]),
    ("feast !of unit", _feast),
    ("feast", _feast),
    ("day", lambda days: [Shift(Unit.DAY, days)]),
    ("part vague &end", lambda code, value: [PartOfDay(code)] if value == "FUTURE_REF" else None),  # "mattina presto"
    ("part", lambda code: [PartOfDay(code)]),
    # A unit with "last", "next" or "following". In "lo scorso mese di marzo" the unit only announces the month.
    ("order unit &month", lambda order, unit: [Pick(order)] if unit == Unit.MONTH else None),
    ("then unit &month", lambda order, unit: [Pick(order, from_earlier_date=True)] if unit == Unit.MONTH else None),
    ("unit|units &month|year", lambda unit: [] if unit in (Unit.YEAR, Unit.MONTH, Unit.DAY) else None),
    ("unit|units &monthday|day|weekday|feast", lambda unit: [] if unit == Unit.DAY else None),
    ("then|order filler", lambda *_: []),  # "the same period of 2019"
    ("order unit", lambda order, unit: [InWeek(5, Unit.WEEKEND), Pick(order)] if unit == Unit.WEEKEND else None),
    ("order unit", lambda order, unit: [Shift(Unit(unit), order)]),
    ("unit order", lambda unit, order: [InWeek(5, Unit.WEEKEND), Pick(order)] if unit == Unit.WEEKEND else None),
    ("unit order", lambda unit, order: [Shift(Unit(unit), order)]),
    ("unit skipping", lambda unit, sign: [Shift(Unit(unit), 2 * sign)]),
    ("then unit", lambda order, unit: [Shift(Unit(unit), order, from_earlier_date=True)]),
    ("unit then", lambda unit, order: [Shift(Unit(unit), order, from_earlier_date=True)]),
    ("every num? units|unit", lambda _, n, unit: [Every(), *_length(n or 1, unit)]),
    ("every", lambda _: [Every()]),
]

_DAY_BEFORE_A_CLOCK: Rule = ("monthday &at", lambda day: [InMonth(day)])
_YEAR: Rule = ("year", lambda year: [Numbered(Unit.YEAR, year)])
_VAGUE: Rule = ("vague &end|plural", lambda value: [Vague(value)])
_LENGTHS: list[Rule] = [("!year num !of unit and_a_half?", _length), ("units", lambda unit: _length(None, unit))]

_DURATION_FIRST: list[Rule] = [
    ("within", lambda _: []),
    ("num part", lambda n, _: _length(n, Unit.DAY)),
    ("order unit &end", lambda order, unit: _length(1, unit) if order else None),  # "over the last year"
]

# What a word means when no rule above took it, by the type that the model saw.
_BY_TYPE: dict[TimexType, list[Rule]] = {
    TimexType.DATE: [
        _DAY_BEFORE_A_CLOCK,
        ("monthday &of", lambda day: [InMonth(day)]),  # "il 15 del mese prossimo"
        *_LENGTHS,
        _YEAR,
        _VAGUE,
    ],
    TimexType.TIME: [
        ("hour plus !apart minute !month", lambda hour, sign, minutes: _clock(hour, None, sign * minutes)),
        _DAY_BEFORE_A_CLOCK,
        *_LENGTHS,
        _YEAR,
        _VAGUE,
    ],
    TimexType.DURATION: [*_LENGTHS, ("unit", lambda unit: _length(1, unit)), _YEAR, _VAGUE],
    TimexType.SET: [("num? units|unit", lambda n, unit: [Every(), *_length(n or 1, unit)]), _YEAR],
}

# A bare number or unit is a date only among known words: "the day", but not "Election Day".
_DAY_OR_UNIT: list[Rule] = [
    ("monthday !order|unit|then|part", lambda day: [InMonth(day)]),
    ("num &part", lambda day: [InMonth(day)] if day in range(2, 32) else None),
    ("monthday order &end", lambda day, order: [InMonth(day), Pick(order)]),
    ("ordinal &order|then", lambda day: [InMonth(day)] if 1 < day <= 31 else None),
    ("&start|of unit", _the_unit),
    ("within unit", lambda _, unit: _the_unit(unit)),
]
_GUESSES: dict[TimexType, list[Rule]] = {
    TimexType.DATE: [
        ("late_year", lambda year: [Numbered(Unit.YEAR, year, short=True)]),
        ("early_year", lambda year: [Numbered(Unit.YEAR, year)]),
        *_DAY_OR_UNIT,
    ],
    TimexType.TIME: [
        ("hour|military", _clock),
        *_DAY_OR_UNIT,
    ],
}

_MODIFIERS: list[Rule] = [
    ("order", lambda order: [Pick(order)]),
    ("then", lambda order: [Pick(order, from_earlier_date=True)]),
    # "The night before" is another night; "earlier Tuesday" and "poco dopo le 20" are not another day.
    ("beside &end", lambda order: [Pick(order, from_earlier_date=True)]),
    # Words that change no value.
    ("&start beside|ahead|hence|hedge", lambda _: []),
    (f"beside|hedge &{_A_CLOCK}", lambda _: []),
    ("article &weekday|month|monthday|part|season|year|day", lambda _: []),
    ("at|within|filler|fiscal|opening", lambda _: []),
    ("spelt &weekday|part", lambda n: [] if n == 1 else None),
    ("vague &vague", lambda _: []),
    ("plural &end", lambda _: []),
]
