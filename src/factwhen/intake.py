"""Checking a document, and settling its structure, language and date, before the model sees it."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date as Date
from datetime import time
from enum import StrEnum
from functools import cache
from numbers import Integral
from typing import TypeVar

from dateutil.parser import isoparse

from factwhen.document import Block, BlockKind, DateOrder, DateSource, Document, Event, Span
from factwhen.errors import FactwhenError
from factwhen.languages import LANGUAGES
from factwhen.languages.detection import detect_language
from factwhen.languages.italian import ITALIAN
from factwhen.structure.datelines import dateline, front_matter_date, marked_blocks
from factwhen.structure.inference import infer
from factwhen.structure.plain import plain_words

Choice = TypeVar("Choice", bound=StrEnum)

MAX_CHARACTERS = 20_000_000
"""Some six times War and Peace."""
_NAMES = {name: code for code, language in LANGUAGES.items() for name in language.names}


def admit(
    text: str | Document, *, lang: str | None = None, date: str | Date | None = None, date_order: str | None = None
) -> Document:
    """The document as the model needs it. `lang` and `date_order` fill in for those that it lacks.

    `date` takes its place among the document's own dates in the order of `DateSource`.
    """
    document = text if isinstance(text, Document) else Document(text)
    if not isinstance(document.text, str):
        raise FactwhenError(f"a text must be a string, not {type(document.text).__name__}")
    if len(document.text) > MAX_CHARACTERS:
        raise FactwhenError(f"the text has {len(document.text):,} characters; the limit is {MAX_CHARACTERS:,}")
    if surrogate := re.search("[\ud800-\udfff]", document.text):
        raise FactwhenError(f"the text is not valid Unicode at offset {surrogate.start()}")
    events = None if document.events is None else tuple(check_span(event, document.text) for event in document.events)
    given = replace(
        document,
        date=check_date(document.date) if document.date else None,
        date_source=_choice(document.date_source, DateSource, "a date's source"),
        date_order=check_date_order(document.date_order or date_order),
        events=events,
        blocks=_checked_blocks(document),
        unread=tuple(_checked_stretch(span, document.text, "an unread stretch") for span in document.unread),
    )
    document, header_date = infer(given)
    plain = cache(lambda: plain_words(replace(document, events=None))[0])
    own = None if document.lang == "und" else document.lang  # ISO 639's "undetermined"
    document = replace(document, lang=check_language(own or lang or detect_language(plain().text)))

    order = document.date_order or (DateOrder.DAY_FIRST if document.lang == ITALIAN.code else None)
    # A source is asked only if those before it have no date.
    sources: dict[DateSource, Callable[[], str | Date | None]] = {
        DateSource.MAIL_HEADER: lambda: header_date,
        DateSource.OPTION: lambda: date,
        DateSource.FRONT_MATTER: lambda: front_matter_date(document.text, order),
        DateSource.DATELINE: lambda: dateline(plain(), order, marked_blocks(document, given.blocks)),
    }
    if document.date:
        sources[document.date_source or DateSource.RECORD] = lambda: document.date
    for source in DateSource:
        if source in sources and (day := sources[source]()) is not None:
            return replace(document, date=check_date(day), date_source=source)
    return replace(document, date_source=None)


def _checked_blocks(document: Document) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for block in document.blocks:
        if not isinstance(block, Block):
            raise FactwhenError(f"a block must be a Block, not {str(block)[:40]!r}")
        start, end = _checked_stretch((block.start, block.end), document.text, "a block")
        if blocks and start < blocks[-1].end:
            raise FactwhenError(f"the block at {start}..{end} starts before the end of the one before it")
        kind = _choice(block.kind, BlockKind, "a block's kind") or BlockKind.PARAGRAPH
        blocks.append(replace(block, kind=kind, date=check_date(block.date) if block.date else None))
    return tuple(block for block in blocks if block.start < block.end)


def _checked_stretch(span: Span, text: str, name: str) -> Span:
    if not (isinstance(span, tuple | list) and len(span) == 2 and all(isinstance(end, Integral) for end in span)):
        raise FactwhenError(f"{name} needs whole numbers for its start and its end, not {str(span)[:40]}")
    if not 0 <= span[0] <= span[1] <= len(text):
        raise FactwhenError(f"{name} at {span[0]}..{span[1]} lies outside its text of {len(text)} characters")
    return int(span[0]), int(span[1])


def _choice(value: str | None, kind: type[Choice], name: str) -> Choice | None:
    if value not in (None, *kind):
        raise FactwhenError(f"{name} is {' or '.join(kind)}, not {value!r}")
    return kind(value) if value else None


def check_date_order(order: str | None) -> DateOrder | None:
    return _choice(order, DateOrder, "a date order")


def check_span(event: Event, text: str) -> Event:
    """The event with its `text` filled in."""
    if not isinstance(event, Event) or not all(isinstance(offset, Integral) for offset in (event.start, event.end)):
        raise FactwhenError(f"an event must be an Event with whole numbers as offsets, not {event!r}")
    place = f"the event at {event.start}..{event.end}"
    if event.start < 0 or event.end > len(text):
        raise FactwhenError(f"{place} lies outside its text of {len(text)} characters")
    if not text[event.start : max(0, event.end)].strip():
        raise FactwhenError(f"{place} holds no word")
    if event.text and event.text != text[event.start : event.end]:
        found = text[event.start : event.end][:40]
        raise FactwhenError(f"{place} is {found!r}, not {event.text[:40]!r}; offsets count code points")
    return replace(event, text=text[event.start : event.end])


def check_language(lang: str) -> str:
    """The language's code; a region, as in "en-GB", is dropped."""
    code = re.split("[-_]", str(lang).strip().lower())[0]
    code = _NAMES.get(code, code)
    if code not in LANGUAGES:
        raise FactwhenError(f"the language {lang!r} is not supported; factwhen reads English (en) and Italian (it)")
    return code


def check_date(day: str | Date) -> str:
    """The day as YYYY-MM-DD, or a timestamp in ISO 8601 with its zone, if any. Only "today" reads the clock."""
    if day == "today":
        return Date.today().isoformat()
    written = day.isoformat() if isinstance(day, Date) else str(day).strip()
    if not re.fullmatch(r"(\d{4}-\d\d-\d\d|\d{8})([T ]\d[\d:.,]* ?(Z|UTC|GMT|[+-][\d:]+)?)?", written):
        raise FactwhenError(f"the date {written[:40]!r} is not written YYYY-MM-DD or YYYY-MM-DDThh:mm+hh:mm")
    try:
        moment = isoparse(re.sub(r" ?(UTC|GMT)$", "Z", re.sub(r" (?=[Z+-])", "", written)))
    except (ValueError, OverflowError) as error:
        raise FactwhenError(f"the date {written[:40]!r} is impossible: {error}") from error
    # Spreadsheets and pandas write a plain day as its midnight.
    is_day = moment.tzinfo is None and moment.time() == time.min
    return moment.date().isoformat() if is_day else moment.isoformat(timespec="seconds")
