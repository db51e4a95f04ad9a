"""Files as documents, for Python callers."""

import os
from collections.abc import Iterator
from dataclasses import replace

from factwhen.document import Document
from factwhen.errors import FactwhenError, at
from factwhen.intake import check_date_order, check_span
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import read_inputs


def read_documents(
    path: str | os.PathLike[str],
    *,
    text_column: str | None = None,
    date_column: str | None = None,
    id_column: str | None = None,
    date_order: str | None = None,
) -> Iterator[Document]:
    """The documents of a file or a folder in any input format, lazily and ready for `pipe`. A bad record raises."""
    order = check_date_order(date_order)
    for source in read_inputs(os.fspath(path), Columns(text=text_column, date=date_column, id=id_column, order=order)):
        yield source.document


def read_results(path: str | os.PathLike[str]) -> Iterator[Document]:
    """The documents that were saved as JSONL, lazily and with all their labels."""
    for source in read_inputs(os.fspath(path), labelled=True):
        with at(source.place):
            yield saved_result(source.document)


def saved_result(document: Document) -> Document:
    if document.events is None:
        raise FactwhenError("this is no result: it has no 'events'. Only JSONL holds whole documents")
    return replace(document, events=tuple(check_span(event, document.text) for event in document.events))
