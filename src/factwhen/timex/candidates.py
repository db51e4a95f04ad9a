"""The readings of an expression: from the day of writing or from another date of the text, behind or ahead."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from factwhen.timex.expressions import Expression, Need
from factwhen.timex.operations import InWeek, dating_of
from factwhen.timex.periods import Period, Unit
from factwhen.timex.ranges import resolve_range
from factwhen.timex.resolution import Context, Resolved, resolve
from factwhen.timex.story import Reached, Role, Story

_RECURRING = (Need.YEAR_OF_A_DAY, Need.YEAR, Need.MONTH, Need.WEEK)
_OF_AN_ENTRY = {Role.STAMP, Role.DATED_STAMP, Role.HEADING, Role.DECLARED}
_AHEAD = {Role.NEXT_DAY, Role.NEXT_WITH_YEAR}


class Candidate(NamedTuple):
    ends: tuple[Resolved | None, ...]
    """The expression's value, and that of its range's other end."""
    reference: Reached | None
    """None is the day of writing, or no date at all."""
    roles: frozenset[Role]

    @property
    def values(self) -> tuple[str | None, ...]:
        return tuple(end.value if end else None for end in self.ends)


def candidates_for(story: Story, i: int) -> list[Candidate]:
    """At least one. The first counts from the day of writing."""
    expression = story.expressions[i]
    second = story.expressions[i + 1] if expression.opens_range else None
    found: dict[tuple[Period | None, tuple[str | None, ...]], Candidate] = {}
    for reference, roles, context in _contexts(story, i, expression):
        operations = story.expressions[i].operations
        ends = resolve_range(operations, second.operations, context) if second else (resolve(operations, context),)
        if reference is None or (ends[0] and ends[0].period):
            candidate = Candidate(ends, reference, roles)
            found.setdefault((reference and reference.period, candidate.values), candidate)
    return list(found.values())


def _contexts(
    story: Story, i: int, expression: Expression
) -> Iterator[tuple[Reached | None, frozenset[Role], Context]]:
    need, writing = expression.need, Context(today=story.today, now=story.now)
    if need in (Need.NOTHING, Need.ERA):
        # Only a story before Christ can change a written year.
        last = story.kept.get(Role.LAST)
        yield None, frozenset(), replace(writing, earlier=last.period, in_story=True) if last else writing
        return
    for context in _from_a_speaker(expression, writing):
        yield None, frozenset(), context
    if need != Need.SPEAKERS_DATE:
        yield None, frozenset(), Context(today=None)
    for reference, roles in _references(story, i):
        period = reference.period
        from_it = replace(writing, earlier=period, earlier_moment=reference.moment, in_story=True)
        contexts = [from_it]
        if need == Need.SPEAKERS_DATE:
            # Only an entry's "yesterday" and a quoted one were said on another day.
            was_said_then = roles & _OF_AN_ENTRY or (expression.layout.in_quotation and roles - _AHEAD)
            speaker = Context(today=period.start, now=reference.moment)
            is_a_day = period.unit == Unit.DAY and not period.before_christ
            contexts = list(_from_a_speaker(expression, speaker)) if was_said_then and is_a_day else []
        elif need in _RECURRING:
            contexts += [replace(from_it, direction=direction) for direction in (-1, 1)]
        elif need == Need.DAY and period.unit == Unit.DAY and not period.before_christ:
            contexts += [replace(from_it, same_day=_moved(period.start, days)) for days in (-1, 1)]
        elif need == Need.EARLIER_DATE and not roles - _AHEAD:
            contexts = []
        yield from ((reference, roles, context) for context in contexts)


def _from_a_speaker(expression: Expression, context: Context) -> Iterator[Context]:
    yield from (replace(context, direction=direction) for direction in (0, -1, 1))
    if context.today and expression.need == Need.DAY:
        yield from (replace(context, same_day=_moved(context.today, days)) for days in (-1, 1))
    if (
        context.today
        and expression.need == Need.WEEK
        and InWeek(context.today.weekday()) in dating_of(expression.operations)
    ):
        yield from (replace(context, today=_moved(context.today, days), direction=days) for days in (-1, 1))


def _references(story: Story, i: int) -> Iterator[tuple[Reached, frozenset[Role]]]:
    """Each period once, with all its roles, at its last mention so far or else its next."""
    mentions: dict[Period, dict[Role, Reached]] = defaultdict(dict)
    for role, found in story.around(i).items():
        mentions[found.period][role] = found
    for own in mentions.values():
        nearest = min(own.values(), key=lambda found: (found.place > i, abs(found.place - i)))
        yield nearest, frozenset(own)


def _moved(day: date, days: int) -> date:
    return day + timedelta(days=days) if date.min < day < date.max else day
