"""The formats that results are written in. A writer is imported when it is chosen, which keeps start-up short."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import TextIO

from factwhen.document import Document

Writer = Callable[[Iterable[Document], TextIO], None]

WRITERS = {
    "table": "views.event_table:write_table",
    "timeline": "views.timeline:write_timeline",
    "jsonl": "writers.jsonl:write_jsonl",
    "csv": "writers.csv:write_csv",
    "parquet": "writers.parquet:write_parquet",
    "html": "views.page:write_page",
}
XML = ("cat", "timeml")
FORMATS = (*WRITERS, *XML)
FORMAT_OF_SUFFIX = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".html", ".htm"), "html"),
    ".csv": "csv",
    ".parquet": "parquet",
    ".xml": "cat",
    ".tml": "timeml",
}


def writer_of(format: str) -> Writer:
    writer: Writer = resolve_name(f"factwhen.{WRITERS[format]}")
    return writer
