"""Showing a user's text in a terminal."""

import re
import textwrap
from collections.abc import Iterable
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from factwhen.chronology.wording import source_in_words, when_in_words
from factwhen.document import Document, Event, Status

COLOURS = {
    Status.HAPPENED: "green",
    Status.CLAIMED: "magenta",
    Status.PLANNED: "blue",
    Status.UNCERTAIN: "yellow",
    Status.DENIED: "red",
    None: "default",
}
WIDE = 100
"""In fewer columns, the statements need all the room that they can get."""
_WIDTH_IN_A_FILE = 120


def console_on(out: TextIO) -> Console:
    return Console(file=out, highlight=False, width=None if out.isatty() else _WIDTH_IN_A_FILE)


def table_of(*columns: Column) -> Table:
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def when_cell(document: Document, event: Event, console_width: int) -> Text:
    """A line for each date and bound. It is wrapped here, as a table would cut a date in two or drop its marks."""
    lines = (
        line
        for words in when_in_words(document, event)
        for line in textwrap.wrap(plain(words), console_width // 4, break_long_words=False, break_on_hyphens=False)
    )
    return Text("\n".join(lines))


def source_cell(document: Document, event: Event) -> Text:
    return Text(plain(source_in_words(document, event) or ""))


def source_column(console_width: int) -> Column:
    """It wraps and is never cut: half a name could be another's."""
    return Column("Source", overflow="fold", max_width=console_width // 5)


def statement_cell(document: Document, event: Event, reach: int) -> Text:
    """With the event's word emphasised. Without a statement, the words around the event."""
    if event.statement is None:
        return in_context(document, event, reach)
    cell = Text(plain(event.statement))
    if word := re.search(rf"(?<!\w){re.escape(plain(event.text))}(?!\w)", cell.plain, re.IGNORECASE):
        cell.stylize(f"bold {COLOURS[event.status]}", *word.span())
    return cell


def widest(cells: Iterable[Text]) -> int:
    return max((len(line) for cell in cells for line in cell.plain.splitlines()), default=0)


def in_context(document: Document, event: Event, reach: int) -> Text:
    """The event among the whole words near it in its block."""
    text, block = document.text, document.block_at(event.start)
    first, last = (block.start, block.end) if block else (0, len(text))
    start, end = max(first, event.start - reach), min(last, event.end + reach // 2)
    before, after = text[start : event.start], text[event.end : end]
    if start > first and not text[start - 1].isspace():
        before = re.sub(r"^\S+\s", "", before)
    if end < last and not text[end].isspace():
        after = re.sub(r"\s\S+$", "", after)
    before, after = re.split(r"\n\s*\n", before)[-1].lstrip(), re.split(r"\n\s*\n", after)[0].rstrip()
    return Text.assemble((plain(before), "dim"), plain(event.text), (plain(after), "dim"))


def plain(text: str) -> str:
    """On one line, and without the control codes by which a text could steer the terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+", " ", text)
