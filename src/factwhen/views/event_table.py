"""A coloured table for people: one row an event."""

from collections.abc import Iterable
from typing import TextIO

from rich.table import Column, Table
from rich.text import Text

from factwhen.document import DateSource, Document, Factuality
from factwhen.views.terminal import console_on, in_context, plain, table_of, when_cell, widest
from factwhen.views.verdict import verdict

_COLOURS = {
    Factuality.FACTUAL: "green",
    Factuality.COUNTERFACTUAL: "red",
    Factuality.NON_FACTUAL: "yellow",
    None: "dim",
}
_FOUND_IN = {
    DateSource.MAIL_HEADER: "the mail's header",
    DateSource.FRONT_MATTER: "its front matter",
    DateSource.METADATA: "its metadata",
    DateSource.DATELINE: "its dateline",
    DateSource.FILE_NAME: "the file's name",
}
_OTHER_COLUMNS = 66
_PLAIN_DATE = 10
_LEAST_CONTEXT = 12
_CUES_COLUMN = 20


def write_table(documents: Iterable[Document], out: TextIO) -> None:
    console = console_on(out)
    for number, document in enumerate(documents):
        if number:
            console.print()
        about = (None if document.id is None else str(document.id), document.lang, _dated(document))
        console.print(Text(plain(" · ".join(filter(None, about))), style="bold"), soft_wrap=True)
        console.print(_events(document, console.width) if document.events else "No events.")
        if document.timexes:
            dates = "; ".join(f"{plain(timex.text)} = {timex.value}" for timex in document.timexes)
            console.print(Text(f"Times: {dates}", style="cyan"))


def _dated(document: Document) -> str:
    """A date that was found, and not given, says where."""
    found_in = document.date_source and _FOUND_IN.get(document.date_source)
    return f"{document.date} (from {found_in})" if document.date and found_in else document.date or "undated"


def _events(document: Document, width: int) -> Table:
    """The words around an event get what room is left; a narrow terminal does without them."""
    dates = [when_cell(document, event, width) for event in document.events or ()]
    room = width - _OTHER_COLUMNS
    table = table_of(
        Column("Event", overflow="fold", max_width=24),
        Column("Factuality", overflow="fold"),
        Column("Score", justify="right", no_wrap=True),
        Column("When", style="cyan", no_wrap=True),
    )
    has_cues = any(event.cues is not None for event in document.events or ())
    if has_cues:
        table.add_column("Cues", overflow="fold", max_width=_CUES_COLUMN)
        room -= _CUES_COLUMN
    has_context = room >= _LEAST_CONTEXT
    room = max(_LEAST_CONTEXT, room - max(0, widest(dates) - _PLAIN_DATE))
    if has_context:
        table.add_column("Context")
    for event, when in zip(document.events or (), dates, strict=True):
        colour = _COLOURS[event.factuality]
        table.add_row(
            Text(plain(event.text), style=f"bold {colour}"),
            Text(verdict(event), style=colour),
            "" if event.score is None else f"{event.score:+z.1f}",
            when,
            *([Text(plain(", ".join(cue.text for cue in event.cues or ())))] if has_cues else []),
            *([in_context(document, event, room // 2)] if has_context else []),
        )
    return table
