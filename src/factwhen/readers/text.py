"""A plain text file: one document."""

from typing import IO

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.readers.streams import decode, read_whole, ungarbled


def read_text(file: IO[bytes]) -> Document:
    text = decode(read_whole(file))
    if not text.strip():
        raise FactwhenError("the input is empty")
    return Document(text)


def decode_as(data: bytes, charset: str | None) -> str:
    """In the encoding that a page or a mail declares, by the names that browsers know. Unicode is as in any text."""
    import webencodings

    # Programs that know nothing of encodings declare ASCII.
    encoding = webencodings.lookup(charset) if charset and "ascii" not in charset.lower() else None
    if encoding is None or encoding.name == "utf-8" or (encoding.name.startswith("utf-16") and b"\0" not in data):
        return decode(data)
    return ungarbled(webencodings.decode(data, encoding)[0])
