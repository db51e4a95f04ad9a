"""The formats that results are written in. A writer is imported when it is chosen, which keeps start-up short."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import TextIO

from factwhen.chronology.entries import Timeline
from factwhen.document import Document
from factwhen.writers.table import Table

Writer = Callable[[Iterable[Document], TextIO], None]

WRITERS = {
    "table": "views.event_table:write_table",
    "jsonl": "writers.jsonl:write_jsonl",
}
OF_ENTRIES = ("html", "timeline")
"""Results are merged for these."""
TABLES = {
    "csv": "writers.csv:write_csv",
    "xlsx": "writers.xlsx:write_xlsx",
    "parquet": "writers.parquet:write_parquet",
}
XML = ("cat", "timeml")
FORMATS = (*WRITERS, *OF_ENTRIES, *TABLES, *XML)
FORMAT_OF_SUFFIX = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".html", ".htm"), "html"),
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".parquet": "parquet",
    ".xml": "cat",
    ".tml": "timeml",
}
TIMELINE_WRITERS = {
    "table": "views.timeline:write_timeline",
    "jsonl": "writers.timeline_lines:write_jsonl",
    "csv": "writers.timeline_lines:write_csv",
    "xlsx": "writers.timeline_xlsx:write_xlsx",
    "docx": "writers.docx.timeline:write_docx",
    "md": "writers.timeline_markdown:write_markdown",
}
TIMELINE_FORMATS = (*TIMELINE_WRITERS, "html")
TIMELINE_FORMAT_OF_SUFFIX = {
    **{suffix: format for suffix, format in FORMAT_OF_SUFFIX.items() if format in TIMELINE_FORMATS},
    **dict.fromkeys((".md", ".markdown"), "md"),
    ".docx": "docx",
}


def writer_of(format: str) -> Writer:
    writer: Writer = resolve_name(f"factwhen.{WRITERS[format]}")
    return writer


def timeline_writer_of(format: str) -> Callable[[Timeline, TextIO], None]:
    writer: Callable[[Timeline, TextIO], None] = resolve_name(f"factwhen.{TIMELINE_WRITERS[format]}")
    return writer


def table_writer_of(format: str) -> Callable[[Table, TextIO], None]:
    writer: Callable[[Table, TextIO], None] = resolve_name(f"factwhen.{TABLES[format]}")
    return writer
