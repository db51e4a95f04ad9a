"""A coloured table for people: one row an event."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.table import Column, Table
from rich.text import Text

from factwhen.document import DateSource, Document, Event
from factwhen.views.terminal import (
    COLOURS,
    WIDE,
    console_on,
    plain,
    source_cell,
    source_column,
    statement_cell,
    table_of,
    when_cell,
    widest,
)
from factwhen.views.verdict import shown_events

_FOUND_IN = {
    DateSource.MAIL_HEADER: "the mail's header",
    DateSource.FRONT_MATTER: "its front matter",
    DateSource.METADATA: "its metadata",
    DateSource.DATELINE: "its dateline",
    DateSource.FILE_NAME: "the file's name",
}
_OTHER_COLUMNS = 32
_LEAST_CONTEXT = 12
_CUES_COLUMN = 20


def write_table(documents: Iterable[Document], out: TextIO) -> None:
    console = console_on(out)
    for number, document in enumerate(documents):
        if number:
            console.print()
        about = (None if document.id is None else str(document.id), document.lang, _dated(document))
        console.print(Text(plain(" · ".join(filter(None, about))), style="bold"), soft_wrap=True)
        if events := shown_events(document):
            console.print(_events(document, events, console.width))
        else:
            console.print("No events" + " with a status; JSONL and CSV have the others" * bool(document.events) + ".")
        if document.timexes:
            dates = "; ".join(f"{plain(timex.text)} = {timex.value}" for timex in document.timexes)
            console.print(Text(f"Times: {dates}", style="cyan"))


def _dated(document: Document) -> str:
    """A date that was found, and not given, says where."""
    found_in = document.date_source and _FOUND_IN.get(document.date_source)
    return f"{document.date} (from {found_in})" if document.date and found_in else document.date or "undated"


def _events(document: Document, events: Sequence[Event], width: int) -> Table:
    """An event without a statement is named, and its context gets what room is left.

    A narrow terminal does without contexts, or without the scores beside statements.
    """
    dates = [when_cell(document, event, width) for event in events]
    sources = [source_cell(document, event) for event in events]
    has_cues = any(event.cues is not None for event in events)
    stated = sum(event.statement is not None for event in events)
    room = width - _OTHER_COLUMNS - widest(dates) - min(widest(sources), width // 5) - _CUES_COLUMN * has_cues

    columns: list[tuple[Column, list[Text]]] = []
    if has_status := any(event.status for event in events):
        columns.append((Column("Status", no_wrap=True), [Text(e.status or "", COLOURS[e.status]) for e in events]))
    if stated < len(events):
        words = [Text(plain(event.text), f"bold {COLOURS[event.status]}") for event in events]
        columns.append((Column("Event", overflow="fold", max_width=24), words))
    if stated or room >= _LEAST_CONTEXT:
        lines = [statement_cell(document, event, max(room, _LEAST_CONTEXT) // 2) for event in events]
        columns.append((Column("Statement" if stated else "Context", overflow="fold"), lines))
    columns.append((Column("When", style="cyan", no_wrap=True), dates))
    if any(sources):
        columns.append((source_column(width), sources))
    if width >= WIDE or not (stated and has_status):
        scores = [Text("" if event.score is None else f"{event.score:+z.1f}") for event in events]
        columns.append((Column("Score", justify="right", no_wrap=True), scores))
    if has_cues:
        cues = [Text(plain(", ".join(cue.text for cue in event.cues or ()))) for event in events]
        columns.append((Column("Cues", overflow="fold", max_width=_CUES_COLUMN), cues))

    table = table_of(*(column for column, _ in columns))
    for row in zip(*(cells for _, cells in columns), strict=True):
        table.add_row(*row)
    return table
