"""A message's bytes as a tree of parts, within limits."""

from email import headerregistry, policy
from email.message import EmailMessage
from email.parser import BytesParser
from typing import Any

from factwhen.errors import FactwhenError, reading

MAX_PARTS = 1000
MAX_DEPTH = 30
"""Of parts within parts. An attached message takes two or three."""
MAX_HEADER = 100_000
MAX_MIME_HEADER = 5000
"""The library takes time that grows with the square of a header's length, and more so where it has a grammar."""
_OF_A_MESSAGE = ("from", "to", "date", "subject", "received", "message-id", "mime-version", "content-type")


def _header(name: str, value: str) -> Any:
    """Addresses and dates stay as they are written, as real mail breaks their grammar."""
    is_mime = name.lower().startswith("content-")
    if len(value) > (limit := MAX_MIME_HEADER if is_mime else MAX_HEADER):
        raise FactwhenError(f"its {name[:40]} header is over the limit of {limit:,} characters")
    return (_MIME if is_mime else _PLAIN)(name, value)


_MIME, _PLAIN = headerregistry.HeaderRegistry(), headerregistry.HeaderRegistry(use_default_map=False)


def parse(data: bytes) -> EmailMessage:
    depths: dict[int, int] = {}

    class Part(EmailMessage):
        def attach(self, payload: Any) -> None:
            depths[id(payload)] = depths.get(id(self), 0) + 1
            if len(depths) > MAX_PARTS:
                raise FactwhenError(f"the message has over {MAX_PARTS:,} parts, the limit")
            if depths[id(payload)] > MAX_DEPTH:
                raise FactwhenError(f"its parts are nested over {MAX_DEPTH} deep, the limit")
            super().attach(payload)

    if not (data := data.removeprefix(b"\xef\xbb\xbf").lstrip()):
        raise FactwhenError("the input is empty")
    with reading("mail"):
        message = BytesParser(Part, policy=policy.default.clone(header_factory=_header)).parsebytes(data)
    if not any(name in message for name in _OF_A_MESSAGE):
        raise FactwhenError("this is no mail as a mail program saves it: it does not open with headers such as From")
    return message
