"""A timeline as Markdown: a table for each section."""

import html
import re
from itertools import groupby
from typing import TextIO

from factwhen.chronology.entries import Timeline
from factwhen.chronology.rows import Row, rows_of, scope_of, title_of
from factwhen.views.terminal import plain

# The last three are what turns a bare address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]{}|~^$#]|@|:(?=//)|(?<=www)\.", re.IGNORECASE)


def write_markdown(timeline: Timeline, out: TextIO) -> None:
    out.write(f"# {_text(title_of(timeline))}\n\n{_text(scope_of(timeline))}\n")
    for section, rows in groupby(rows_of(timeline), lambda row: row.section):
        out.write(f"\n## {section}\n\n| Date | Event | Status | Source | Citation |\n|---|---|---|---|---|\n")
        out.writelines(f"| {' | '.join(_cells(row))} |\n" for row in rows)


def _cells(row: Row) -> list[str]:
    statement = _text(row.what)
    if row.notes:
        statement += f" — *{_text(' '.join(row.notes))}*"
    citations = " ".join(filter(None, (*map(str, row.citations), row.also)))
    return [_text(row.when), statement, row.status, _text(row.source), _text(citations)]


def _text(words: str) -> str:
    """Not every reader of Markdown takes a backslash before "<", so HTML's own characters become entities."""
    return html.escape(_MARKUP.sub(r"\\\g<0>", plain(words)), quote=False)
