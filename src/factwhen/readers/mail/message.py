"""One message: its subject and body as a document, and what is attached to it."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from typing import cast

from factwhen.document import BlockKind, DateOrder, DateSource, Document
from factwhen.errors import reading
from factwhen.intake import check_date
from factwhen.readers.html.page import read_html_body
from factwhen.readers.passages import Passage, assemble, printable, tidy, words
from factwhen.readers.remarks import remark
from factwhen.readers.text import decode_as
from factwhen.readers.written_dates import read_date
from factwhen.structure.stamps import date_in

_META = ("from", "to", "cc", "bcc", "subject", "message-id")
_BODIES = ("text/plain", "text/html")
_MESSAGES = ("message/rfc822", "message/global")
_SIGNATURE = re.compile(r"application/(?:x-)?(?:pkcs7|pgp)-signature")
_RFC_DATE = re.compile(r"(?:[A-Za-z]+, ?)?\d\d? [A-Za-z]{3} \d{2,4} \d\d?:\d\d(?::\d\d)?(?![:\d]| ?[AaPp]\.?[Mm]).*")
_SUFFIXES = {"application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx"}
_SUFFIXES |= {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx", "text/markdown": ".md"}


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes | EmailMessage
    charset: str | None = None


def read_message(message: EmailMessage, order: DateOrder | None) -> Document:
    """The document is empty if the message has only attachments."""
    with reading("mail"):
        meta = {name.replace("-", "_"): value for name in _META if (value := _header(message, name))}
        subject = [Passage(meta["subject"], BlockKind.HEADING)] if "subject" in meta else []
        document = assemble([*subject, *_body(message)])
        date = _date(written := _header(message, "date"), order)
        is_cut = any("Boundary" in type(defect).__name__ for part in _own_parts(message) for defect in part.defects)
    if written and not date:
        remark(f"its Date header, {written[:40]!r}, cannot be read")
    if is_cut:
        remark("the message is cut short or damaged, so some of it may be missing")
    source = DateSource.MAIL_HEADER if date else None
    return replace(document, date=date, date_source=source, meta=meta)


def attachments_of(message: EmailMessage) -> list[Attachment]:
    with reading("mail"):
        return [_attachment(part) for part in _own_parts(message) if _is_attachment(part) and not _is_filler(part)]


def _header(message: EmailMessage, name: str) -> str:
    return tidy(words(str(message.get(name, ""))))


def _date(written: str, order: DateOrder | None) -> str | None:
    """Archives that were exported from other programs write it in the ways of a table."""
    try:
        if not _RFC_DATE.fullmatch(written):
            return check_date(read_date(written, lambda: order)) if re.search(r"\d", written) else None
        moment = parsedate_to_datetime(written)
    except ValueError:
        return None
    if moment.tzinfo or "-0000" in written:
        return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()
    return date_in(written, order) or moment.isoformat()  # RFC 5322 names no European zone


def _children(part: EmailMessage) -> list[EmailMessage]:
    is_multipart = part.get_content_maintype() == "multipart" and part.is_multipart()
    return cast(list[EmailMessage], part.get_payload()) if is_multipart else []


def _own_parts(part: EmailMessage) -> Iterator[EmailMessage]:
    yield part
    for child in _children(part):
        yield from _own_parts(child)


def _is_body(part: EmailMessage) -> bool:
    is_unsplit = part.get_content_maintype() == "multipart" and not part.is_multipart()
    return (part.get_content_type() in _BODIES or is_unsplit) and not (part.is_attachment() or part.get_filename())


def _is_attachment(part: EmailMessage) -> bool:
    is_ornament = part.get_content_maintype() == "image" and "content-id" in part and not part.is_attachment()
    return not (_children(part) or _is_body(part) or is_ornament or _SIGNATURE.fullmatch(part.get_content_type()))


def _is_filler(part: EmailMessage) -> bool:
    """Exchange makes a file such as ATT00001.htm of whatever follows an attachment, which is mostly nothing."""
    return bool(re.fullmatch(r"ATT\d+\.(txt|html?)", part.get_filename() or "")) and not _text(part)


def _body(part: EmailMessage) -> list[Passage]:
    if children := _children(part):
        if part.get_content_subtype() != "alternative":
            return [passage for child in children for passage in _body(child)]
        # The last is what a mail program shows (RFC 2046), and the plain one keeps words that it strikes or hides.
        return next(filter(None, map(_body, reversed(children))), [])
    return _text(part) if _is_body(part) else []


def _text(part: EmailMessage) -> list[Passage]:
    text = decode_as(cast(bytes, part.get_payload(decode=True) or b""), part.get_content_charset())
    if part.get_content_subtype() == "html":
        return read_html_body(text)
    lines = re.split(r"\r\n|\r|\n", printable(text))
    if str(part.get_param("format", "")).lower() == "flowed":
        lines = list(_unflowed(lines, drops_space=str(part.get_param("delsp", "")).lower() == "yes"))
    text = "\n".join(lines).strip("\n").rstrip()
    return [Passage(text, None)] if text else []


def _unflowed(lines: list[str], *, drops_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces: list[str] = []
    marks = ""
    for line in lines:
        text = line.lstrip(">")
        own, text = line[: len(line) - len(text)], text.removeprefix(" ")
        if pieces and (own != marks or text in ("-- ", "")):
            yield "".join(pieces).rstrip()
            pieces = []
        marks, is_flowed = own, text.endswith(" ") and text != "-- "
        pieces += [f"{marks} "] * bool(marks and not pieces) + [text[:-1] if is_flowed and drops_space else text]
        if not is_flowed:
            yield "".join(pieces)
            pieces = []
    yield "".join(pieces)


def _attachment(part: EmailMessage) -> Attachment:
    kind = part.get_content_type()
    name = tidy(words(re.split(r"[/\\]", part.get_filename() or "")[-1]))
    if kind in _MESSAGES:
        return Attachment(name or "message.eml", _enclosed(part))
    if not re.search(r"\.[A-Za-z]\w{0,7}$", name):
        # The library's own table, which is the same on every machine.
        name = (name or "attachment") + (_SUFFIXES.get(kind) or mimetypes.MimeTypes().guess_extension(kind) or "")
    return Attachment(name, cast(bytes, part.get_payload(decode=True) or b""), part.get_content_charset())


def _enclosed(part: EmailMessage) -> bytes | EmailMessage:
    """RFC 2046 forbids encoding an attached message, so the library reads the code itself as one. Some programs do."""
    (message,) = cast(list[EmailMessage], part.get_payload())
    if _header(part, "content-transfer-encoding").lower() != "base64" or message.keys():
        return message
    return base64.b64decode(f"{message.get_payload()}==")
