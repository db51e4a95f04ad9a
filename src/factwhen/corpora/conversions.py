"""The texts that a published file holds. Each conversion only proposes: `fetch.py` keeps what has a wanted checksum."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator

from factwhen.corpora.tdg import without_meantime


def _ended(text: str) -> str:
    """With Unix line ends, and exactly one after the last word."""
    return text.replace("\r\n", "\n").rstrip() + "\n"


def _lines(text: str) -> Iterator[str]:
    yield _ended(text)


def _json_texts(text: str) -> Iterator[str]:
    """The field `text` of every record, at any depth."""
    fields: list[object] = []
    json.loads(text, object_hook=lambda record: fields.append(record.get("text")))
    return (_ended(field.lstrip()) for field in fields if isinstance(field, str))


def _csv_cells(text: str) -> Iterator[str]:
    return (_ended(cell.lstrip()) for row in csv.reader(io.StringIO(text, newline="")) for cell in row)


def _csv_articles(text: str) -> Iterator[str]:
    """Each row's title and text, with one blank line between paragraphs."""
    for row in csv.DictReader(io.StringIO(text, newline="")):
        yield re.sub(r"\n\s*\n", "\n\n", _ended(f"{row['title']}\n\n{row['text']}"))


def _tdg(text: str) -> Iterator[str]:
    yield without_meantime(text)


CONVERSIONS: dict[str, Callable[[str], Iterator[str]]] = {
    "lines": _lines,
    "json-texts": _json_texts,
    "csv-cells": _csv_cells,
    "csv-articles": _csv_articles,
    "tdg-without-meantime": _tdg,
}


def converted(content: bytes, conversion: str) -> Iterator[bytes]:
    try:
        for text in CONVERSIONS[conversion](content.decode("utf-8-sig")):
            yield text.encode()
    except (ValueError, LookupError, csv.Error):
        return  # a file of another shape holds nothing that is wanted, and what is not found is reported
