"""Whether a document's 03/04/2024 has its day or its month first."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from factwhen.document import DateOrder, Document, Timex
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.timex.operations import InWeek, InYear, Numbered, Operation, first_of
from factwhen.timex.parser import parse
from factwhen.timex.periods import Unit
from factwhen.timex.resolution import Resolved

_IN_FIGURES = re.compile(r"(?<![\w/.-])(\d\d?)([/-])(\d\d?)\2(?:\d{4}|\d\d)(?![\w/-]|\.\d)")


def orders_of(document: Document) -> Sequence[DateOrder | None]:
    """The orders in which the document may be read: both, if nothing settles it. None leaves it to each date."""
    language = language_of(document)
    if order := language.lexicon.date_order or document.date_order:
        return [order]
    doubtful = [timex for timex in document.timexes if _is_doubtful(timex, language)]
    if not doubtful:
        return [None]
    # From the strongest kind of evidence to the weakest. One that points both ways leaves the doubt.
    for evidence in (
        _by_figures(document) | _by_weekdays(doubtful, language),
        _by_days_named(document, doubtful, language),
        _by_spelt_dates(document, language),
    ):
        if evidence:
            return sorted(evidence)
    return list(DateOrder)


def agreed(one: Resolved | None, other: Resolved | None) -> Resolved | None:
    """With X's for the numbers on which two readings differ."""
    if one == other or one is None or other is None:
        return one if one == other else None
    ours, theirs = (re.split(r"([\dX]+)", resolved.value) for resolved in (one, other))
    if len(ours) != len(theirs):
        return Resolved(one.type, "XXXX-XX-XX")
    return Resolved(one.type, "".join(a if a == b else "X" * len(a) for a, b in zip(ours, theirs, strict=True)))


def _is_doubtful(timex: Timex, language: Language) -> bool:
    return parse(timex.text, language, timex.type) != parse(timex.text, language, timex.type, DateOrder.DAY_FIRST)


def _by_figures(document: Document) -> set[DateOrder]:
    pairs = [(int(found[1]), int(found[3])) for found in _IN_FIGURES.finditer(document.text)]
    for timex in document.timexes:
        pairs += [(int(a), int(b)) for a, b in re.findall(r"(?<![\d/-])(\d\d?)/(\d\d?)(?![\d/])", timex.text)]
    return {
        DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST
        for first, second in pairs
        if 0 < min(first, second) <= 12 < max(first, second) <= 31
    }


def _by_weekdays(doubtful: Sequence[Timex], language: Language) -> set[DateOrder]:
    evidence: set[DateOrder] = set()
    for timex in doubtful:
        if named := first_of(parse(timex.text, language, timex.type), InWeek):
            fitting = [order for order, day in _readings(timex, language) if day.weekday() == named.weekday]
            evidence.update(fitting if len(fitting) == 1 else ())
    return evidence


def _by_days_named(document: Document, doubtful: Sequence[Timex], language: Language) -> set[DateOrder]:
    """One reading is the day of writing, or a day that the text also gives beyond doubt."""
    written = {document.date, *(block.date for block in document.blocks)}
    days = {date.fromisoformat(day[:10]) for day in written if day}
    days |= {day for timex in set(document.timexes) - set(doubtful) for _, day in _readings(timex, language)}
    return {order for timex in doubtful for order, day in _readings(timex, language) if day in days}


def _by_spelt_dates(document: Document, language: Language) -> set[DateOrder]:
    """Who writes "13 March" also writes 13/03."""
    month = rf"\b(?:{'|'.join(name[:3] for name in language.months)})[a-z]*"
    styles = {
        DateOrder.DAY_FIRST: rf"(?<![\d:])\d\d?(?:st|nd|rd|th)?[ -](?:of )?{month}",
        DateOrder.MONTH_FIRST: rf"(?<!\d[ -]){month}\.? \d\d?(?![\d:])",
    }
    return {
        order
        for order, style in styles.items()
        for timex in document.timexes
        if re.search(style, timex.text, re.IGNORECASE)
    }


def _readings(timex: Timex, language: Language) -> Iterator[tuple[DateOrder, date]]:
    for order in DateOrder:
        if day := _day(parse(timex.text, language, timex.type, order)):
            yield order, day


def _day(operations: Sequence[Operation]) -> date | None:
    day, year = first_of(operations, InYear), first_of(operations, Numbered)
    if day and year and day.unit == Unit.DAY:
        with suppress(ValueError):
            return date(year.year + (2000 if year.year < 50 else 1900) * year.short, day.month, day.day)
    return None
