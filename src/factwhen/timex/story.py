"""Where a text has got to in time: the dates that its next expression may be read from."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from enum import Enum, auto
from typing import NamedTuple

from factwhen.timex.expressions import Expression, Need
from factwhen.timex.operations import Clock, first_of
from factwhen.timex.periods import Period, Unit
from factwhen.timex.resolution import Context, Resolved, resolve


class Role(Enum):
    """Why a date is kept in mind. Unless its name says otherwise, it is the last of its kind."""

    LAST = auto()
    SECOND_LAST = auto()
    THIRD_LAST = auto()
    DAY = auto()
    DAY_BEFORE_THAT = auto()
    CLOCK = auto()
    STAMP = auto()
    DATED_STAMP = auto()
    HEADING = auto()
    DECLARED = auto()
    OPENS_CLAUSE = auto()
    WITH_YEAR = auto()
    FIRST_DAY = auto()
    COMMONEST_DAY = auto()
    NEXT_DAY = auto()
    NEXT_WITH_YEAR = auto()


class Reached(NamedTuple):
    """The date of the expression of this index, with its clock time if it has one."""

    place: int
    period: Period
    moment: datetime | None


class Story:
    """One message's dates, as far as they have been read."""

    def __init__(self, expressions: Sequence[Expression], written: str | None) -> None:
        self.expressions = expressions
        self.today = date.fromisoformat(written[:10]) if written else None
        self.now = datetime.fromisoformat(written) if written and "T" in written else None
        self.kept: dict[Role, Reached] = {}
        self.told: Counter[Period] = Counter()
        """How often each period has come up so far."""
        self._guesses = [self._guess(i) for i in range(len(expressions))]
        sure = [guess for guess in self._guesses if guess and expressions[guess.place].need == Need.ERA]
        self.named = Counter(guess.period for guess in sure)
        """The periods that the whole text gives with their year."""
        self.years = Counter(guess.period.start.year for guess in sure)
        self.needs = Counter(expression.need for expression in expressions)
        self.old_dates = sum(n for year, n in self.years.items() if not self.today or year < self.today.year - 1)
        self.entries = sum(e.layout.is_stamp and e.need != Need.DAY for e in expressions)
        """How many dates open an entry, as in a diary."""
        days = [g for g in self._guesses if g and g.period.unit == Unit.DAY and expressions[g.place].need != Need.DAY]
        self._next = {
            Role.NEXT_DAY: _following(days, len(expressions)),
            Role.NEXT_WITH_YEAR: _following(sure, len(expressions)),
        }

    def _guess(self, i: int) -> Reached | None:
        """An expression's date before its turn has come, as if all were behind the day of writing."""
        return reached(i, resolve(self.expressions[i].operations, Context(today=self.today, direction=-1)))

    def around(self, i: int) -> dict[Role, Reached]:
        """The dates kept in mind, and those that follow the expression of this index."""
        return self.kept | {role: found for role, following in self._next.items() if (found := following[i])}

    def reach(self, i: int, resolved: Resolved | None) -> None:
        if not (here := reached(i, resolved)):
            return
        expression, kept = self.expressions[i], self.kept
        layout, is_day, is_dated = expression.layout, here.period.unit == Unit.DAY, expression.need != Need.DAY
        self._push(here, Role.LAST, Role.SECOND_LAST, Role.THIRD_LAST)
        self.told[here.period] += 1
        if is_day:
            self._push(here, Role.DAY, Role.DAY_BEFORE_THAT)
            kept.setdefault(Role.FIRST_DAY, here)
            if self.told[here.period] >= self.told[kept.get(Role.COMMONEST_DAY, here).period]:
                kept[Role.COMMONEST_DAY] = here
        roles = {
            Role.CLOCK: first_of(expression.operations, Clock) is not None,
            Role.STAMP: layout.is_stamp,
            Role.DATED_STAMP: layout.is_stamp and is_dated,
            Role.HEADING: layout.is_heading and is_dated,
            Role.DECLARED: layout.is_declared,
            Role.OPENS_CLAUSE: layout.opens_clause,
            Role.WITH_YEAR: expression.need == Need.ERA,
        }
        kept.update({role: here for role, holds in roles.items() if holds})

    def _push(self, here: Reached, *roles: Role) -> None:
        """Keep the last few periods that differ."""
        others = [self.kept[role] for role in roles if role in self.kept and self.kept[role].period != here.period]
        self.kept.update(zip(roles, [here, *others], strict=False))


def reached(i: int, resolved: Resolved | None) -> Reached | None:
    if not (resolved and resolved.period):
        return None
    has_clock = re.fullmatch(r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):.+", resolved.value)
    return Reached(i, resolved.period, datetime.fromisoformat(resolved.value) if has_clock else None)


def _following(dates: Sequence[Reached], count: int) -> list[Reached | None]:
    """For each expression, the first of these that comes after it."""
    found: list[Reached | None] = []
    for later in dates:
        found += [later] * (later.place - len(found))
    return found + [None] * (count - len(found))
