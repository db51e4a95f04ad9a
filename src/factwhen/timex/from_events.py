"""Lengths that count from an event, and become dates once it has one: "two days after the vote"."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from dateutil.relativedelta import relativedelta

from factwhen.document import Document, Event, Timex, TimexType
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.timex.instants import bounds
from factwhen.timex.lexer import lex
from factwhen.timex.periods import Period, Unit
from factwhen.timex.values import offset_suffix

_UNITS = (Unit.YEAR, Unit.MONTH, Unit.WEEK, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND)
_LENGTH = re.compile(r"P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+(?:\.5)?)H)?(?:(\d+)M)?(?:(\d+)S)?)?")
_PHRASE = re.compile(r"(?:[\w'’-]+\s+){0,6}(?:\w+['’])?")
"""What may stand between "after" and its event."""
_REACH = 40
_SENTENCE_END = re.compile(r"[.!?;]\W*\s|\n\s*\n")
_STEM = 3


def counted_from_events(document: Document, events: Sequence[Event]) -> dict[int, tuple[Timex, Event]]:
    """By its index, each such timex as a date or a time, with the event. `events` are in text order.

    A count that is vague or hedged gives none, nor does an anchor that is less precise than the unit. A timex shows
    no confidence, so the date must be one that the text states: for this mention, or for one of a like word.
    """
    language, found = language_of(document), {}
    stated = {_told(event) for event in events if event.anchors and event.anchors[0].stated is not False}
    for i, timex in enumerate(document.timexes):
        if timex.type != TimexType.DURATION or not (link := _link(document.text, language, timex)):
            continue
        event = _event(document.text, language, link.end(), events)
        sign = -1 if link["before"] else 1
        is_firm = event and event.anchors and _told(event) in stated and not _is_circular(document, timex, event)
        if event and is_firm and (value := _counted(timex, sign, event.anchors[0].value)):
            first, last = bounds(value, document.date_at(timex.start))
            kind = TimexType.TIME if "T" in value else TimexType.DATE
            found[i] = replace(timex, type=kind, value=value, earliest=first, latest=last), event
    return found


def _told(event: Event) -> tuple[str, str]:
    return event.text[:_STEM].lower(), event.anchors[0].value.partition("T")[0]


def _is_circular(document: Document, timex: Timex, event: Event) -> bool:
    """In "on Monday, three days after the crash", Monday is not the crash's."""
    own = None if event.anchors[0].timex is None else document.timexes[event.anchors[0].timex]
    return bool(own and own.end <= timex.start and not _SENTENCE_END.search(document.text, own.end - 1, timex.start))


def _link(text: str, language: Language, timex: Timex) -> re.Match[str] | None:
    for hedge in re.compile(language.lexicon.inexact, re.IGNORECASE).finditer(
        text, max(0, timex.start - _REACH), timex.end
    ):
        if hedge.end() >= timex.start:
            return None
    if any("working" in symbol for symbol in lex(timex.text, language).symbols):  # whose holidays, nothing says
        return None
    return re.compile(language.lexicon.to_an_event).match(text, timex.end)


def _event(text: str, language: Language, start: int, events: Sequence[Event]) -> Event | None:
    """The first one, unless its phrase or clause has ended: "two days after the feast the mayor resigned"."""
    i = bisect_left(events, start, key=lambda event: event.start)
    if i == len(events) or events[i].start - start > 2 * _REACH:
        return None
    is_another = re.compile(language.lexicon.new_subject).search(text, start, events[i].end)
    # "The anniversary of the crash" is not the crash.
    is_inside = set(re.findall(r"\w+", text[start : events[i].start].lower())) & {*language.lexicon.of}
    return events[i] if _PHRASE.fullmatch(text, start, events[i].start) and not (is_another or is_inside) else None


def _counted(timex: Timex, sign: int, anchor: str) -> str | None:
    length = _LENGTH.fullmatch(timex.value)
    counts = {unit: sign * float(n) for unit, n in zip(_UNITS, length.groups(), strict=True) if n} if length else {}
    if not counts or not (period := Period.of(anchor.partition("T")[0])) or period.before_christ:
        return None
    if counts.keys() == {Unit.HOUR} and counts[Unit.HOUR] % 24 == 0 and not re.search(r"T\d", anchor):
        counts = {Unit.DAY: counts[Unit.HOUR] / 24}
    unit = max(counts, key=lambda unit: unit.rank)
    try:
        years, months, weeks, days, hours, minutes, seconds = (counts.get(own, 0) for own in _UNITS)
        step = relativedelta(years=int(years), months=int(months), days=int(7 * weeks + days))
        step += relativedelta(seconds=int(3600 * hours + 60 * minutes + seconds))
        if unit.rank > Unit.DAY.rank:
            has_seconds = unit == Unit.SECOND
            if not re.search(r"T\d\d:\d\d" + r":\d\d" * has_seconds, anchor):
                return None
            moment = datetime.fromisoformat(anchor) + step
            return moment.isoformat(timespec="seconds")[: 19 if has_seconds else 16] + offset_suffix(moment.utcoffset())
        # "A week before the trial" is a day, and "the week before the trial" a week.
        is_counted = not re.match(r"(?i:the|la)\b|\w+$", timex.text)
        unit = Unit.DAY if unit == Unit.WEEK and period.unit == Unit.DAY and is_counted else unit
        first, last = (Period.around(day + step, unit) for day in (period.start, period.end))
    except (ValueError, OverflowError):
        return None
    return first.value if first == last else None
