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


def decode_as(data: bytes, charset: str | None) -> str:
    """In the encoding that a page or a mail declares, as browsers read its name. A byte that is not of it is U+FFFD."""
    import webencodings

    # Programs that know nothing of encodings declare ASCII, and a page that says UTF-16 in ASCII is not in it.
    encoding = None if not charset or "ascii" in charset.lower() else webencodings.lookup(charset)
    if encoding is None or (encoding.name.startswith("utf-16") and b"\0" not in data):
        return decode(data) if data else ""
    return str(webencodings.decode(data, encoding)[0])
