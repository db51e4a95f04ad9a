"""Offsets in several units: "two weeks and three days ago", "tra un anno e due mesi"."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from factwhen.timex.operations import Beside, Length, Operation, Shift
from factwhen.timex.periods import MONTHS_IN, SECONDS_IN, Unit

Offset = TypeVar("Offset", Shift, Beside)

_SECONDS_IN = {Unit.WEEK: 7 * 86400, Unit.DAY: 86400, **SECONDS_IN}


def summed(operations: Sequence[Operation]) -> list[Operation]:
    """With each length that is part of an offset added to it. The units must go from the longest to the shortest."""
    result: list[Operation] = []
    for operation in operations:
        result.append(operation)
        while len(result) > 1 and (both := _sum(*result[-2:])):
            result[-2:] = [both]
    return result


def _sum(first: Operation, second: Operation) -> Operation | None:
    match first, second:
        case Length(unit, count), Shift(follows_story=False) if count and second.count:
            return _with(second, unit, count if second.count > 0 else -count)
        case Length(unit, count), Beside(weekday=None) if count:
            return _with(second, unit, count if second.count > 0 else -count)
        case Shift(follows_story=True), Length(unit, count) if count and count % 1 == 0 and first.count:
            return _with(replace(first, unit=unit, count=int(count)), first.unit, first.count)
    return None


def _with(offset: Offset, longer: Unit, count: float) -> Offset | None:
    if longer.rank >= offset.unit.rank or Unit.WEEKEND in (longer, offset.unit):
        return None
    if longer in MONTHS_IN and offset.unit not in MONTHS_IN:
        return replace(offset, months=offset.months + round(count * MONTHS_IN[longer]))
    sizes = MONTHS_IN if longer in MONTHS_IN else _SECONDS_IN
    return replace(offset, count=offset.count + round(count * sizes[longer] / sizes[offset.unit]))
