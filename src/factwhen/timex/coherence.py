"""Whether operations name one time, or parts of several."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from factwhen.timex.operations import (
    Beside,
    Clock,
    Dating,
    FromEaster,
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
)
from factwhen.timex.periods import MONTHS_IN, SECONDS_IN, Unit


def is_one_time(operations: Sequence[Operation]) -> bool:
    """No part is said twice, and each narrows the one before, as a month does a year and an hour does a day."""
    others = Counter(type(operation) for operation in operations if not isinstance(operation, Dating))
    if max(others.values(), default=1) > 1 or (others.keys() & {Length, Vague} and len(operations) > 1):
        return False
    dating = dating_of(operations)
    if Zone in others and Clock not in others:
        return False
    if dating and others.keys() & {Clock, PartOfDay} and _unit(dating[-1]) != Unit.DAY:
        return False
    if Pick in others and (isinstance(dating[0], Numbered | Shift) if dating else PartOfDay not in others):
        return False
    return bool(dating or others.keys() - {Beside}) and all(_narrows(*pair) for pair in pairwise(dating))


def _unit(operation: Dating) -> Unit:
    match operation:
        case FromEaster() | InMonth():
            return Unit.DAY
        case IsoWeek():
            return Unit.WEEK
    return operation.unit


def _narrows(longer: Dating, shorter: Dating) -> bool:
    unit = _unit(longer)
    match shorter:
        case InYear() | FromEaster() | IsoWeek() | Nth(month=int()):
            return unit == Unit.YEAR
        case InMonth(n) | Nth(n=n):
            return unit == Unit.MONTH or (abs(n) == 1 and unit in MONTHS_IN)
        case InWeek():
            return unit == Unit.WEEK or (unit == Unit.DAY and not isinstance(longer, InWeek | Shift))
        case Shift(shorter_unit):  # "an hour and ten minutes ago"
            return isinstance(longer, Shift) and unit != shorter_unit and {unit, shorter_unit} <= SECONDS_IN.keys()
    return False
