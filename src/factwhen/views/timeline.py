"""One timeline of all the documents, for people: dated events and denials in order, then those with no date."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.table import Column, Table
from rich.text import Text

from factwhen.chronology.entries import Entry
from factwhen.chronology.timeline import timeline
from factwhen.document import Document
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

_OTHER_COLUMNS = 42
_DOCUMENT_COLUMN = 18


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
    sources = [source_cell(entry.document, entry.event) for entry in entries]
    stated = sum(entry.event.statement is not None for entry in entries)
    has_dates, has_words, has_sources, has_documents = any(dates), stated < len(entries), any(sources), len(names) > 1
    room = max(24, width - _OTHER_COLUMNS - widest(dates) - _DOCUMENT_COLUMN * has_documents)
    is_document_below = has_documents and width < WIDE and bool(stated or has_sources)
    has_documents &= not is_document_below
    table = table_of(
        *([Column("When", style="cyan", no_wrap=True)] if has_dates else []),
        Column("Status", no_wrap=True),
        *([Column("Event", overflow="fold", max_width=24)] if has_words else []),
        Column("Statement" if stated else "Context", overflow="fold"),
        *([source_column(width)] if has_sources else []),
        *([Column("Document", overflow="fold", max_width=width // 5 if stated else None)] if has_documents else []),
    )
    for entry, when, source in zip(entries, dates, sources, strict=True):
        colour, name = COLOURS[entry.status], plain(names[id(entry.document)])
        line = statement_cell(entry.document, entry.event, room // 2)
        table.add_row(
            *([when] if has_dates else []),
            Text(entry.status, style=colour),
            *([Text(plain(entry.event.text), style=f"bold {colour}")] if has_words else []),
            line.append(f"\n[{name}]", "dim") if is_document_below else line,
            *([source] if has_sources else []),
            *([Text(name)] if has_documents else []),
        )
    return table
