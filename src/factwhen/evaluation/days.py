"""Whether events get the right day, in whole documents. The system was given the gold events, unless it says not."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from factwhen.document import Anchor, BlockKind, Document, Event, Timex
from factwhen.evaluation.metrics import Counts, overlap, paired_by_overlap
from factwhen.timex.periods import calendar_part
from factwhen.timex.values import UNRESOLVED

CONFIDENT = 0.8
_ZONE = re.compile(r"(?:Z|[+-]\d\d:\d\d)$")
_OPENING = 12
"""A timed item has its time within so many characters of its start, or after its day."""


class Outcome(NamedTuple):
    gold: frozenset[str]
    """The days, or longer periods, that the event is in."""
    given: str | None
    confidence: float


def by_calendar(gold: Document, system: Document, *, has_values: bool) -> Iterator[Outcome]:
    """As `docs/evaluation.md` defines day F1: only anchors count, and only years, months, weeks and days."""

    def value(anchor: Anchor) -> str:
        if has_values or anchor.timex is None:
            return anchor.value
        return next((own.value for own in system.timexes if overlap(own, gold.timexes[anchor.timex])), "")

    for expected, found in zip(gold.events or (), system.events or (), strict=True):
        days = [calendar_part(value(anchor)) for anchor in expected.anchors]
        if None not in days:
            yield _outcome([day for day in days if day], next(iter(found.anchors), None), calendar_part)


def by_any_date(gold: Document, system: Document) -> Iterator[Outcome]:
    """Every date counts, cut at its time of day: also a decade, one with some unknown part, and that of a denial.

    Events match if they overlap, so the system may have found its own.
    """
    for expected, found in _matched(gold, system):
        day = day_of(expected) if expected else None
        yield _outcome([day] if day else [], found.when if found else None, _known_day)


def day_of(event: Event) -> str | None:
    """Its date, or that of its denial, cut at the time of day. A wholly unknown day is none."""
    return _known_day(event.when.value) if event.when else None


def counts_of(outcomes: list[Outcome], least: float = 0) -> Counts:
    given = [outcome for outcome in outcomes if outcome.given and outcome.confidence >= least]
    return Counts(sum(o.given in o.gold for o in given), len(given), sum(bool(o.gold) for o in outcomes))


def timed_items(gold: Document, system: Document, *, with_zone: bool = False) -> Counts:
    """List items and table rows that open with a clock time and have an event at it.

    One is right if such an event has that very time and day, and none has another. A wrong zone is always wrong, and
    a missing one only `with_zone`.
    """
    starts = [block.start for block in system.blocks]
    items: dict[int, list[bool]] = {}
    for expected, found in _matched(gold, system):
        if expected and (date := expected.when) and date.timex is not None and re.search(r"T\d", date.value):
            i, timex = bisect_right(starts, expected.start) - 1, gold.timexes[date.timex]
            block = system.blocks[i]
            opens = block.start <= timex.start < expected.start and _is_lead(gold, block.start, timex)
            if opens and block.kind in (BlockKind.LIST_ITEM, BlockKind.TABLE_ROW):
                own = items.setdefault(i, [])
                if found and found.when and found.when.value != _day(date.value):
                    own.append(found.when.value in (date.value, date.value if with_zone else _ZONE.sub("", date.value)))
    return Counts(sum(bool(own) and all(own) for own in items.values()), len(items), len(items))


def bounds(gold: Document, system: Document) -> Counts:
    """A bound matches on its event, its relation and its day. One that an undated event sets is left out."""
    expected, found = (
        {
            (event.start, bound.relation, _day(bound.value))
            for event in document.events or ()
            for bound in event.bounds
            if not (bound.event and bound.value == UNRESOLVED)
        }
        for document in (gold, system)
    )
    return Counts(len(expected & found), len(found), len(expected))


def stated(gold: Document, system: Document) -> Counts:
    """Of the events that have the right day, those on which both say the same of whether it is stated."""
    pairs = [(a.when, b.when) for a, b in _matched(gold, system) if a and b and a.when and b.when]
    same = [a.stated == b.stated for a, b in pairs if _day(a.value) == _day(b.value)]
    return Counts(sum(same), len(same), len(same))


def _is_lead(gold: Document, start: int, timex: Timex) -> bool:
    before = [other.end for other in gold.timexes if start <= other.start and other.end <= timex.start]
    return sum(map(str.isalnum, gold.text[max(before, default=start) : timex.start])) <= _OPENING


def _outcome(days: list[str], anchor: Anchor | None, cut: Callable[[str], str | None]) -> Outcome:
    return Outcome(frozenset(days), cut(anchor.value) if anchor else None, anchor.confidence or 0 if anchor else 0)


def _matched(gold: Document, system: Document) -> Iterator[tuple[Event | None, Event | None]]:
    return paired_by_overlap(gold.events or (), system.events or ())


def _known_day(value: str) -> str | None:
    return None if _day(value) == UNRESOLVED else _day(value)


def _day(value: str) -> str:
    return value if value.endswith("_REF") else value.partition("T")[0]
