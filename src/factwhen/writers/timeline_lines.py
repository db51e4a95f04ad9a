"""A timeline with one line an entry: JSONL and CSV."""

from typing import TextIO

from factwhen.chronology.entries import Timeline
from factwhen.chronology.rows import rows_of
from factwhen.formats.entries import entry_line
from factwhen.formats.entry_table import CSV_HEADER, csv_line


def write_jsonl(timeline: Timeline, out: TextIO) -> None:
    out.writelines(map(entry_line, rows_of(timeline)))


def write_csv(timeline: Timeline, out: TextIO) -> None:
    out.write(CSV_HEADER)
    out.writelines(map(csv_line, rows_of(timeline)))
