"""What a time expression means, before any reference date is known: a few calendar operations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from factwhen.timex.periods import Unit


@dataclass(frozen=True, slots=True)
class Numbered:
    """A year, decade or century by its first year: "1874". With `short` the century is left open: "'74", "the 80s"."""

    unit: Unit
    year: int
    short: bool = False
    before_christ: bool = False


@dataclass(frozen=True, slots=True)
class Shift:
    """The period so many units from the document's date ("last week") or from an earlier date ("two days later")."""

    unit: Unit
    count: int
    from_earlier_date: bool = False
    follows_story: bool = False
    """True where either may be meant: "the end of the year", "in two days"."""
    months: int = 0
    """Those to go first, in "a year and two days ago"."""


NEXT_DAY = Shift(Unit.DAY, 1, from_earlier_date=True)


@dataclass(frozen=True, slots=True)
class InYear:
    """A period that comes once a year, by its first month: "March", "the third quarter"; with `day`, "5 March"."""

    unit: Unit
    month: int
    day: int = 1


@dataclass(frozen=True, slots=True)
class FromEaster:
    days: int


@dataclass(frozen=True, slots=True)
class Holiday:
    """So many days from a country's movable holiday, by the name that the `holidays` library gives it."""

    country: str
    name: str
    days: int = 0


@dataclass(frozen=True, slots=True)
class IsoWeek:
    """A week by its number in the year, or for -1 the last."""

    number: int


@dataclass(frozen=True, slots=True)
class Nth:
    """The nth week, weekend or such weekday of a month or a longer period; from its end if n is negative."""

    unit: Unit
    n: int
    weekday: int


@dataclass(frozen=True, slots=True)
class InMonth:
    """A day of the month, counted from its end if negative."""

    day: int
    of_any_period: bool = False
    """True for "the 40th day", which may also be a year's or a quarter's."""


@dataclass(frozen=True, slots=True)
class InWeek:
    """A weekday (Monday is 0), or the weekend that starts on it."""

    weekday: int
    unit: Unit = Unit.DAY


Recurring = InYear | FromEaster | Holiday | IsoWeek | Nth | InMonth | InWeek


@dataclass(frozen=True, slots=True)
class Pick:
    """Which occurrence of a recurring period is meant: the last (-1), this (0) or the next (1)."""

    order: int
    from_earlier_date: bool = False


@dataclass(frozen=True, slots=True)
class Beside:
    """So many units from the date that the rest of the expression names: "the day after Christmas"."""

    unit: Unit
    count: int
    months: int = 0
    weekday: int | None = None
    """The only days that count, in "the Monday after Christmas"."""


@dataclass(frozen=True, slots=True)
class Around:
    """The longer period that holds the date that the rest names: "the week of 4 March", "Easter weekend"."""

    unit: Unit


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minute: int = 0
    second: int | None = None
    is_exact: bool = False
    """False where "in the evening" may still add twelve hours."""


@dataclass(frozen=True, slots=True)
class Zone:
    """Minutes east of UTC, or the IANA name of a zone whose offset depends on the day."""

    offset: int | str


@dataclass(frozen=True, slots=True)
class PartOfDay:
    code: str


@dataclass(frozen=True, slots=True)
class Vague:
    value: str


@dataclass(frozen=True, slots=True)
class Length:
    """A duration; `count` is None for "a few" and "several"."""

    unit: Unit
    count: float | None


@dataclass(frozen=True, slots=True)
class Every:
    """Turns the rest of the expression into a set."""


Dating = Numbered | Shift | Recurring
Operation = Dating | Pick | Beside | Around | Clock | Zone | PartOfDay | Vague | Length | Every

Kind = TypeVar("Kind")


def first_of(operations: Sequence[Operation], kind: type[Kind]) -> Kind | None:
    return next((operation for operation in operations if isinstance(operation, kind)), None)


def dating_of(operations: Sequence[Operation]) -> list[Dating]:
    """The operations that fix a date, in the order in which they apply."""
    return sorted((operation for operation in operations if isinstance(operation, Dating)), key=rank)


def rank(operation: Dating) -> float:
    """Operations apply from the longest period to the shortest, and the definite before the indefinite."""
    match operation:
        case Numbered(unit):
            return unit.rank - 0.2
        case Shift(unit):
            return unit.rank
        case InYear(unit):
            return (Unit.MONTH if unit == Unit.DAY else unit).rank - 0.1
        case FromEaster() | Holiday() | IsoWeek():
            return Unit.MONTH.rank - 0.1
        case InWeek():
            return Unit.DAY.rank + 0.5
    return Unit.WEEK.rank - 0.1
