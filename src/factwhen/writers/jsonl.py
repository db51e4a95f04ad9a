"""One line of JSON a document."""

from collections.abc import Iterable
from typing import TextIO

from factwhen.document import Document
from factwhen.formats.results import to_line


def write_jsonl(documents: Iterable[Document], out: TextIO) -> None:
    for document in documents:
        print(to_line(document), end="", file=out, flush=True)
