"""One timeline of all the documents, for people: dated events in order, then undated ones, then denied ones."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.table import Column, Table
from rich.text import Text

from factwhen.chronology.timeline import Entry, Status, timeline
from factwhen.document import Document
from factwhen.views.terminal import console_on, in_context, plain, table_of

_COLOURS = {Status.HAPPENED: "green", Status.PLANNED: "blue", Status.UNCERTAIN: "yellow", Status.DENIED: "red"}
_OTHER_COLUMNS = 52
_SOURCE_COLUMN = 18


def write_timeline(documents: Iterable[Document], out: TextIO) -> None:
    documents = list(documents)
    names = {id(d): f"#{number}" if d.id is None else str(d.id) for number, d in enumerate(documents, 1)}
    whole = timeline(documents)
    console = console_on(out)
    console.print("Timeline", style="bold")
    console.print(_entries(whole.dated, names, console.width) if whole.dated else "No dated events.")
    for title, entries in (("Undated", whole.undated), ("Denied", whole.denied)):
        if entries:
            console.print(f"\n{title}", style="bold")
            console.print(_entries(entries, names, console.width))


def _entries(entries: Sequence[Entry], names: dict[int, str], width: int) -> Table:
    has_dates, has_sources = any(entry.anchor for entry in entries), len(names) > 1
    room = max(24, width - _OTHER_COLUMNS - _SOURCE_COLUMN * has_sources)
    table = table_of(
        *([Column("When", style="cyan", no_wrap=True)] if has_dates else []),
        Column("Status", no_wrap=True),
        Column("Event", overflow="fold", max_width=24),
        Column("Context", overflow="fold"),
        *([Column("Document", overflow="fold")] if has_sources else []),
    )
    for entry in entries:
        colour = _COLOURS[entry.status]
        table.add_row(
            *([Text(plain(entry.anchor.value) if entry.anchor else "")] if has_dates else []),
            Text(entry.status, style=colour),
            Text(plain(entry.event.text), style=f"bold {colour}"),
            in_context(entry.document, entry.event, room // 2),
            *([Text(plain(names[id(entry.document)]))] if has_sources else []),
        )
    return table
