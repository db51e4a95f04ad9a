"""Giving each of a document's time expressions its value, in the light of its event and of the dates before it."""

import re
import warnings
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import groupby

from factwhen.document import DateOrder, Document, Timex, TimexType
from factwhen.errors import DateOrderWarning
from factwhen.languages import language_of
from factwhen.languages.language import Language, follows
from factwhen.segmentation import sentences_of
from factwhen.timex.coherence import is_all_read
from factwhen.timex.date_order import agreed, orders_of
from factwhen.timex.direction import direction_of, leaves_room, tense_of
from factwhen.timex.links import STORY_REACH, Governor
from factwhen.timex.operations import Length, Numbered, Operation, first_of
from factwhen.timex.ordinals import in_full
from factwhen.timex.parser import attempt, parse
from factwhen.timex.periods import Unit
from factwhen.timex.ranges import is_range, on_the_day, resolve_range, share
from factwhen.timex.resolution import Context, Resolved, resolve
from factwhen.timex.story import Story, is_deictic, is_history, next_years

_NEAR_DAYS = 7


def resolve_all(document: Document, governors: Sequence[Sequence[Governor]]) -> Iterator[Resolved | None]:
    """One result for each timex. `governors` has, for each, the events that may govern it.

    Where nothing shows whether 03/04/2024 has its day first, a value keeps only what both readings agree on.
    """
    starts = [start for start, _ in sentences_of(document)] if document.timexes else []
    readings = []
    for order in orders_of(document):
        found: dict[int, Resolved | None] = {}
        for message in _messages(document):
            own = replace(document, timexes=tuple(document.timexes[i] for i in message))
            found.update(
                zip(message, _resolve_message(own, [governors[i] for i in message], starts, order), strict=True)
            )
        readings.append([found[i] for i in sorted(found)])
    if readings[0] != readings[-1]:
        warnings.warn(DateOrderWarning(), stacklevel=1)
    return map(agreed, readings[0], readings[-1])


def _messages(document: Document) -> Iterable[list[int]]:
    """The timexes of the document's own words, and those of each message that it quotes."""
    runs = groupby(document.blocks, lambda block: (block.quoted, block.date))
    opening = [next(blocks) for _, blocks in runs]
    messages: dict[int | str | None, list[int]] = defaultdict(list)
    for i, timex in enumerate(document.timexes):
        run = bisect_right(opening, timex.start, key=lambda block: block.start)
        messages[opening[run - 1].date or run if run and opening[run - 1].quoted else None].append(i)
    return messages.values()


def _resolve_message(
    document: Document, governors: Sequence[Sequence[Governor]], starts: Sequence[int], order: DateOrder | None
) -> Iterator[Resolved | None]:
    """The document's timexes are those of one message. `starts` are the sentences'."""
    text, language, timexes = document.text, language_of(document), document.timexes
    written = document.date_at(timexes[0].start)
    today = date.fromisoformat(written[:10]) if written else None
    now = datetime.fromisoformat(written) if written and "T" in written else None
    wordings = in_full(text, language, timexes)
    found = (attempt(w, language, t.type, guesses=True, order=order) for w, t in zip(wordings, timexes, strict=True))
    parses = [list(own.operations) if own.is_sound or own.is_whole else [] for own in found]
    opens_range = [is_range(text, language, *timexes[i : i + 2]) for i in range(len(timexes) - 1)] + [False]
    for i in reversed(range(len(timexes))):
        if opens_range[i]:
            parses[i : i + 2] = share(parses[i], parses[i + 1])
        elif i + 1 < len(timexes) and _is_on_the_day_of(text, language, *timexes[i : i + 2]):
            parses[i] = on_the_day(parses[i], parses[i + 1])
    parses = [operations if is_all_read(operations) else [] for operations in parses]

    history, years = is_history(parses, today), next_years(parses)
    story = Story()
    named: tuple[int, date] | None = None
    year_named_in = None
    ends: list[Resolved | None] = []
    for i, (timex, operations) in enumerate(zip(timexes, parses, strict=True)):
        sentence = bisect_right(starts, timex.start)
        direction, is_firm = direction_of(timex, text, language, governors[i])
        if direction < 0 and is_firm and (length := _time_taken(timex, language)):
            operations = length
        # Outside a history, too, "on 3 May 1998 he left, and came back on 9 May".
        goes_on = sentence == year_named_in and direction < 0
        context = Context(
            today=today,
            now=now,
            earlier=story.period if history else story.last_day_for(operations),
            earlier_moment=story.moment,
            next_year=years[i],
            in_story=(history or goes_on) and not (direction > 0 and is_firm and tense_of(text, language, timex) > 0),
            same_day=_day_in_hand(named, sentence, today, direction),
            direction=direction,
            is_firm=is_firm and not leaves_room(text, language, timex, direction),
        )
        if ends:
            resolved = ends.pop()
        elif opens_range[i]:
            resolved, *ends = resolve_range(operations, parses[i + 1], context)
        else:
            resolved = resolve(operations, context)
        yield resolved
        if resolved and resolved.period:
            is_planned = direction > 0 and is_firm
            is_aside = follows(text, timex, language.lexicon.aside) or (
                history and (is_planned or is_deictic(operations))
            )
            story.reach(resolved, operations, is_aside=is_aside, next_year=years[i] if history else None)
            if first_of(operations, Numbered):
                year_named_in = sentence if resolved.period.unit in (Unit.MONTH, Unit.DAY) else None
            if resolved.period.unit == Unit.DAY and not resolved.period.before_christ:
                named = sentence, resolved.period.start


def _is_on_the_day_of(text: str, language: Language, first: Timex, second: Timex) -> bool:
    """As in "at 2:49 am (7:49 UTC) on Saturday"."""
    return bool(re.compile(language.lexicon.on_the_day).fullmatch(text, first.end, second.start))


def _time_taken(timex: Timex, language: Language) -> list[Operation]:
    """The length that "in three hours" is beside a past event."""
    opener = re.match(rf"(?:{language.lexicon.from_now})\s+", timex.text, re.IGNORECASE)
    operations = parse(timex.text[opener.end() :], language, TimexType.DURATION) if opener else []
    return operations if all(isinstance(operation, Length) for operation in operations) else []


def _day_in_hand(named: tuple[int, date] | None, sentence: int, today: date | None, direction: int) -> date | None:
    """The last day named, if that was in this sentence, or shortly before and near today on the event's side."""
    if named is None:
        return None
    named_in, day = named
    is_on_its_side = today is None or 0 < (day - today).days * direction <= _NEAR_DAYS
    return day if named_in == sentence or (sentence - named_in <= STORY_REACH and is_on_its_side) else None
