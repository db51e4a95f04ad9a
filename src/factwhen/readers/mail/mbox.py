"""A mailbox: messages one after another.

`mailbox.mbox` needs a path, which a pipe or a gzipped file lacks, and cuts a message at any line that opens "From ".
"""

import re
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, pairwise

from factwhen.errors import FactwhenError
from factwhen.readers.streams import MAX_BYTES, lines_of

SEPARATOR = rb"From \S[^\r\n]{0,200} \d\d:\d\d[^\r\n]{0,40}\r?\n(?=[!-9;-~]+:)"
"""With the start of the header that follows."""
_SEPARATOR = re.compile(rb"From (?:\S[^\r\n]{0,200} \d\d:\d\d[^\r\n]{0,40}|\S*)\s*")
_HEADER = re.compile(rb"[!-9;-~]+:")
_ESCAPED = re.compile(rb">+From ")


def messages_in(file: BufferedReader) -> Iterator[tuple[int, bytes | FactwhenError]]:
    """Each with the number of the line at which it starts."""
    message, start = bytearray(), 0
    for number, (line, following) in enumerate(pairwise(chain(_lines(file), [b""])), 1):
        if _SEPARATOR.fullmatch(line) and _HEADER.match(following):
            yield from _whole(start, message)
            message, start = bytearray(), number
        elif (start or line.strip()) and len(message) <= MAX_BYTES:
            message += line[1:] if _ESCAPED.match(line) else line
            start = start or number
    if not start:
        raise FactwhenError("the input is empty")
    yield from _whole(start, message)


def _lines(file: BufferedReader) -> Iterator[bytes]:
    """Bytes that are not UTF-8 come through as they are, since each message declares its own encoding."""
    for line in lines_of(file):
        yield bytes(MAX_BYTES + 1) if isinstance(line, FactwhenError) else line.encode(errors="surrogateescape")


def _whole(start: int, message: bytearray) -> Iterator[tuple[int, bytes | FactwhenError]]:
    if len(message) > MAX_BYTES:
        yield start, FactwhenError(f"the message is over the limit of {MAX_BYTES:,} bytes")
    elif message.strip():
        yield start, bytes(message)
