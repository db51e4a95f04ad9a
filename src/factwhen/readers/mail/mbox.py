"""A mailbox: messages one after another.

`mailbox.mbox` needs a path, which a pipe or a gzipped file lacks, and cuts a message at any line that opens with "From".
"""

import re
from collections.abc import Iterator
from typing import IO

from factwhen.errors import FactwhenError
from factwhen.readers.streams import BUFFER, MAX_BYTES

SEPARATOR = rb"From \S[^\r\n]{0,200} \d\d:\d\d[^\r\n]{0,40}\r?\n(?=[!-9;-~]+:)"
"""With the start of the header that follows."""
_SEPARATOR = re.compile(rb"From (?:\S[^\r\n]{0,200} \d\d:\d\d[^\r\n]{0,40}|\S*)\s*")
_HEADER = re.compile(rb"[!-9;-~]+:")
_ESCAPED = re.compile(rb">+From ")


def messages_in(file: IO[bytes]) -> Iterator[tuple[int, bytes | FactwhenError]]:
    """Each with the number of the line at which it starts."""
    message, start, number = bytearray(), 1, 1
    line = file.readline(BUFFER).removeprefix(b"\xef\xbb\xbf")
    while line:
        following = file.readline(BUFFER)
        if _SEPARATOR.fullmatch(line) and _HEADER.match(following):
            yield from _whole(start, message)
            message, start = bytearray(), number
        elif len(message) <= MAX_BYTES:
            message += line[1:] if _ESCAPED.match(line) else line
        line, number = following, number + line.endswith(b"\n")
    yield from _whole(start, message)


def _whole(start: int, message: bytearray) -> Iterator[tuple[int, bytes | FactwhenError]]:
    if len(message) > MAX_BYTES:
        yield start, FactwhenError(f"the message is over the limit of {MAX_BYTES:,} bytes")
    elif message.strip():
        yield start, bytes(message)
