"""The formats that results are written in. A writer is imported when it is chosen, which keeps start-up short."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import TextIO

from factwhen.document import Document

Writer = Callable[[Iterable[Document], TextIO], None]

WRITERS = {
    "table": "table:write_table",
    "timeline": "timeline:write_timeline",
    "jsonl": "jsonl:write_jsonl",
    "csv": "rows:write_csv",
    "parquet": "rows:write_parquet",
    "html": "page:write_page",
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
    writer: Writer = resolve_name(f"factwhen.formats.{WRITERS[format]}")
    return writer
