"""A timeline in a terminal. Under each statement stand its source, its notes and its citations."""

import textwrap
from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import TextIO

from rich.text import Text

from factwhen.chronology.entries import Timeline
from factwhen.chronology.rows import Row, rows_of, scope_of, title_of
from factwhen.document import Status
from factwhen.views.terminal import COLOURS, console_on, plain

_GAP = 2
_STATUS = max(map(len, Status)) + _GAP
_DATES = (17, 28)
"""The narrowest column has room for "30 September 2024"."""
_LEAST_EVENT = 20


def write_timeline(timeline: Timeline, out: TextIO) -> None:
    console = console_on(out)
    console.print(Text(plain(title_of(timeline)), "bold"))
    console.print(Text(scope_of(timeline)))
    for section, found in groupby(rows_of(timeline), lambda row: row.section):
        rows = list(found)
        room = min(max(console.width // 4, _DATES[0]), _DATES[1])
        dates = min(room, max(len(row.when) for row in rows))
        console.print(Text(f"\n{section}\n", "bold") + Text("─" * console.width, "not bold"))
        for number, row in enumerate(rows):
            # A table of rich's own measures every cell first, which takes minutes for a large timeline.
            lines = Text("\n").join(_lines(row, dates, console.width))
            console.print(Text("\n" * (number > 0)) + lines, soft_wrap=True)
    if timeline.minor:
        mentions = f"{timeline.minor:,} minor mention" + "s" * (timeline.minor > 1)
        console.print(Text(f"\nfactwhen timeline --all would add {mentions}.", "dim"), soft_wrap=True)


def _lines(row: Row, date_width: int, width: int) -> Iterator[Text]:
    indent = date_width and date_width + _GAP
    room = max(_LEAST_EVENT, width - indent - _STATUS)
    paragraphs = [
        (row.what, "bold"),
        (row.source and f"Source: {row.source}", ""),
        *((note, "italic") for note in row.notes),
        *((str(citation), "dim") for citation in row.citations),
        (row.also, "dim"),
    ]
    event = [(line, style) for words, style in paragraphs for line in _wrapped(words, room)]
    for date, status, words in zip_longest(_wrapped(row.when, date_width or 1), [row.status], event):
        line = Text.assemble(
            ((date or "").ljust(indent), "cyan"),
            ((status or "").ljust(_STATUS), COLOURS[row.entry.status]),
            words or "",
        )
        line.rstrip()
        yield line


def _wrapped(words: str, width: int) -> list[str]:
    return textwrap.wrap(plain(words), width, break_on_hyphens=False)
