"""A message's time expressions, parsed, with all that is known of each before any has a value."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from factwhen.document import DateOrder, Document, Timex, TimexType
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.timex.coherence import is_all_read
from factwhen.timex.direction import Cues, cues_of
from factwhen.timex.layout import Layout, layouts
from factwhen.timex.links import Governor
from factwhen.timex.operations import (
    NEXT_DAY,
    Clock,
    Every,
    InMonth,
    InWeek,
    InYear,
    Length,
    Numbered,
    Operation,
    PartOfDay,
    Pick,
    Shift,
    dating_of,
    first_of,
)
from factwhen.timex.ordinals import in_full
from factwhen.timex.parser import attempt, parse
from factwhen.timex.periods import Unit
from factwhen.timex.ranges import is_range, on_the_day, share
from factwhen.timex.zones import with_zones


class Need(Enum):
    """What an expression leaves to its context."""

    NOTHING = auto()
    """A length, a set or a vague time."""
    ERA = auto()
    """A date with its year."""
    CENTURY = auto()
    YEAR_OF_A_DAY = auto()
    YEAR = auto()
    MONTH = auto()
    WEEK = auto()
    DAY = auto()
    """A bare time of day."""
    EARLIER_DATE = auto()
    """As in "two days later"."""
    SPEAKERS_DATE = auto()
    """As in "yesterday"."""
    EITHER_DATE = auto()
    """As in "the end of the year"."""


@dataclass(frozen=True, slots=True)
class Expression:
    timex: Timex
    lang: str
    operations: list[Operation]
    need: Need
    opens_range: bool
    sentence: int
    line: int
    layout: Layout
    cues: Cues
    chance: float
    """That it dates an event of its sentence."""


def expressions_of(
    document: Document, governors: Sequence[Sequence[Governor]], starts: Sequence[int], order: DateOrder | None
) -> list[Expression]:
    """The document's timexes are those of one message. `starts` are the sentences'."""
    text, language, timexes = document.text, language_of(document), document.timexes
    wordings = in_full(text, language, timexes)
    found = (attempt(w, language, t.type, guesses=True, order=order) for w, t in zip(wordings, timexes, strict=True))
    parses = [list(own.operations) if own.is_sound or own.is_whole else [] for own in found]
    opens_range = [is_range(text, language, *timexes[i : i + 2]) for i in range(len(timexes) - 1)] + [False]
    for i in reversed(range(len(timexes))):
        if opens_range[i]:
            if i and not opens_range[i - 1] and _is_at(text, language, *timexes[i - 1 : i + 1]):
                parses[i] = on_the_day(parses[i], parses[i - 1])
            parses[i : i + 2] = share(parses[i], parses[i + 1])
        elif i + 1 < len(timexes) and _is_on_the_day_of(text, language, *timexes[i : i + 2]):
            parses[i] = on_the_day(parses[i], parses[i + 1])
    placed = list(layouts(document))
    parses = with_zones(document, [own if is_all_read(own) else [] for own in parses], [own for _, own in placed])

    needs = [*map(_need, parses)]
    for i in range(len(timexes)):
        if opens_range[i] and needs[i] in (Need.DAY, Need.NOTHING) and needs[i + 1] != Need.NOTHING:
            needs[i] = needs[i + 1]  # "from 10 pm to 2 am on Saturday"
    expressions = []
    to_an_event = re.compile(language.lexicon.to_an_event)
    for i, (timex, operations, (line, layout), own) in enumerate(zip(timexes, parses, placed, governors, strict=True)):
        cues = cues_of(timex, text, language, own)
        if timex.type == TimexType.DURATION and operations == [NEXT_DAY] and to_an_event.match(text, timex.end):
            operations = [Length(Unit.DAY, 1)]  # "all'indomani del voto"
        elif cues.likeliest < 0 and not cues.future_words:
            operations = _time_taken(timex, language) or operations
        sentence, chance = bisect_right(starts, timex.start), max((governor.chance for governor in own), default=0)
        need = needs[i] if operations is parses[i] else Need.NOTHING
        expressions.append(
            Expression(timex, language.code, operations, need, opens_range[i], sentence, line, layout, cues, chance)
        )
    return expressions


def _need(operations: Sequence[Operation]) -> Need:
    if first_of(operations, Every):
        return Need.NOTHING
    match next(iter(dating_of(operations)), None), first_of(operations, Pick):
        case Numbered(short=short), _:
            return Need.CENTURY if short else Need.ERA
        case (Shift(from_earlier_date=True), _) | (_, Pick(from_earlier_date=True)):
            return Need.EARLIER_DATE
        case Shift(follows_story=True), _:
            return Need.EITHER_DATE
        case (Shift(), _) | (_, Pick()):
            return Need.SPEAKERS_DATE
        case None, _:
            return Need.DAY if first_of(operations, Clock) or first_of(operations, PartOfDay) else Need.NOTHING
        case InWeek(), _:
            return Need.WEEK
        case InMonth(), _:
            return Need.MONTH
        case InYear(Unit.DAY), _:
            return Need.YEAR_OF_A_DAY
    return Need.YEAR


def _is_on_the_day_of(text: str, language: Language, first: Timex, second: Timex) -> bool:
    """As in "at 2:49 am (7:49 UTC) on Saturday"."""
    return bool(re.compile(language.lexicon.on_the_day).fullmatch(text, first.end, second.start))


def _is_at(text: str, language: Language, first: Timex, second: Timex) -> bool:
    """As in "3 March at 18:00 to 5 March at 9:00"."""
    return bool(re.compile(rf",? (?:(?:{language.lexicon.leads}) )?").fullmatch(text, first.end, second.start))


def _time_taken(timex: Timex, language: Language) -> list[Operation]:
    """The length that "in three hours" is beside a past event."""
    opener = re.match(rf"(?:{language.lexicon.from_now})\s+", timex.text, re.IGNORECASE)
    operations = parse(timex.text[opener.end() :], language, TimexType.DURATION) if opener else []
    return operations if all(isinstance(operation, Length) for operation in operations) else []
