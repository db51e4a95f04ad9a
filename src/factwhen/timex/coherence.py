"""Whether operations name one time, or parts of several."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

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
    Shift,
    Vague,
    Zone,
    dating_of,
    first_of,
)
from factwhen.timex.periods import MONTHS_IN, SECONDS_IN, Unit


def is_all_read(operations: Sequence[Operation]) -> bool:
    """Whether one value can answer for every operation. It may hold what is vaguer than itself: "a Monday in 2019"."""
    if first_of(operations, Every):
        return _is_one_set([op for op in operations if not isinstance(op, Every)])
    if operations and all(isinstance(op, Length) for op in operations):
        units = [op.unit for op in operations if isinstance(op, Length)]
        return all(longer.rank < shorter.rank for longer, shorter in pairwise(units))
    dating = dating_of(operations)
    idle: tuple[type, ...] = () if first_of(operations, Clock) else (Zone,)
    match dating:
        case [Numbered(Unit.DECADE | Unit.CENTURY), InYear(Unit.HALF)]:
            idle += (InYear,)  # "the second half of the 1980s"
        case [Numbered(), _, *_] | [Shift(), InWeek()]:  # "lo scorso 5 marzo 2023"
            idle += (Pick,)
        case [Shift(Unit.YEAR), Shift(unit, 0, from_earlier_date=True)] if unit in MONTHS_IN:
            return len(operations) == 2  # "the same month of last year"
    if not first_of(operations, Beside) and (longer := [op for op in dating if not isinstance(op, InWeek)]):
        idle += (InWeek, PartOfDay) if _unit(longer[-1]) in MONTHS_IN else ()
    return is_one_time([op for op in operations if not isinstance(op, idle)])


def _is_one_set(operations: Sequence[Operation]) -> bool:
    length, rest = first_of(operations, Length), [op for op in operations if not isinstance(op, Length)]
    if not length or not rest:
        return len(operations) == 1 or is_one_time(operations)
    return length.count == 1 and is_one_time(rest)  # "every day at 8"


def is_one_time(operations: Sequence[Operation]) -> bool:
    """No part is said twice, and each narrows the one before, as a month does a year and an hour does a day."""
    others = Counter(type(operation) for operation in operations if not isinstance(operation, Dating))
    if max(others.values(), default=1) > 1 or (others.keys() & {Length, Vague} and len(operations) > 1):
        return False
    dating = dating_of(operations)
    if Zone in others and Clock not in others:
        return False
    if others.keys() & {Clock, PartOfDay} and (Around in others or (dating and _unit(dating[-1]) != Unit.DAY)):
        return False
    if (beside := first_of(operations, Beside)) and not (Clock in others if beside.unit in SECONDS_IN else dating):
        return False
    if Pick in others and (isinstance(dating[0], Numbered | Shift) if dating else PartOfDay not in others):
        return False
    return bool(dating or others.keys() - {Beside, Around}) and all(_narrows(*pair) for pair in pairwise(dating))


def _unit(operation: Dating) -> Unit:
    match operation:
        case FromEaster() | Holiday() | InMonth():
            return Unit.DAY
        case IsoWeek():
            return Unit.WEEK
    return operation.unit


def _narrows(longer: Dating, shorter: Dating) -> bool:
    unit = _unit(longer)
    match shorter:
        case InYear() | FromEaster() | Holiday() | IsoWeek():
            return unit == Unit.YEAR
        case InMonth(of_any_period=False):
            return unit == Unit.MONTH
        case InMonth() | Nth():
            return unit in MONTHS_IN and unit.rank >= Unit.YEAR.rank
        case InWeek():
            return unit == Unit.WEEK or (unit == Unit.DAY and not isinstance(longer, InWeek | Shift))
    return False
