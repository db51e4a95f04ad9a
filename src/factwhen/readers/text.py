"""A plain text file: one document."""

from typing import IO

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.readers.streams import decode, read_whole


def read_text(file: IO[bytes]) -> Document:
    text = decode(read_whole(file))
    if not text.strip():
        raise FactwhenError("the input is empty")
    return Document(text)
