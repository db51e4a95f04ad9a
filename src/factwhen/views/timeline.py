"""One timeline of all the documents, for people: dated events and denials in order, then those with no date."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.table import Column, Table
from rich.text import Text

from factwhen.chronology.timeline import Entry, Status, timeline
from factwhen.document import Document
from factwhen.views.terminal import console_on, in_context, plain, table_of, when_cell, widest

_COLOURS = {Status.HAPPENED: "green", Status.PLANNED: "blue", Status.UNCERTAIN: "yellow", Status.DENIED: "red"}
_OTHER_COLUMNS = 42
_SOURCE_COLUMN = 18


def write_timeline(documents: Iterable[Document], out: TextIO) -> None:
    documents = list(documents)
    names = {id(d): f"#{number}" if d.id is None else str(d.id) for number, d in enumerate(documents, 1)}
    whole = timeline(documents)
    console = console_on(out)
    console.print("Timeline", style="bold")
    console.print(_entries(whole.in_order, names, console.width) if whole.in_order else "No dated events.")
    shown = set(map(id, whole.in_order))
    denied = [entry for entry in whole.denied if id(entry) not in shown]
    for title, entries in (("Undated", whole.undated), ("Denied, undated", denied)):
        if entries:
            console.print(f"\n{title}", style="bold")
            console.print(_entries(entries, names, console.width))


def _entries(entries: Sequence[Entry], names: dict[int, str], width: int) -> Table:
    dates = [when_cell(entry.document, entry.event, width) for entry in entries]
    has_dates, has_sources = any(dates), len(names) > 1
    room = max(24, width - _OTHER_COLUMNS - widest(dates) - _SOURCE_COLUMN * has_sources)
    table = table_of(
        *([Column("When", style="cyan", no_wrap=True)] if has_dates else []),
        Column("Status", no_wrap=True),
        Column("Event", overflow="fold", max_width=24),
        Column("Context", overflow="fold"),
        *([Column("Document", overflow="fold")] if has_sources else []),
    )
    for entry, when in zip(entries, dates, strict=True):
        colour = _COLOURS[entry.status]
        table.add_row(
            *([when] if has_dates else []),
            Text(entry.status, style=colour),
            Text(plain(entry.event.text), style=f"bold {colour}"),
            in_context(entry.document, entry.event, room // 2),
            *([Text(plain(names[id(entry.document)]))] if has_sources else []),
        )
    return table
