"""Choosing a reader for each input."""

import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from io import BufferedReader, BytesIO
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, cast

from factwhen.document import DateOrder, DateSource, Document
from factwhen.errors import FactwhenError, at
from factwhen.formats.results import from_record
from factwhen.readers.fields import Columns, with_iso_date
from factwhen.readers.folders import files_in, unpacked
from factwhen.readers.mail.mbox import messages_in
from factwhen.readers.passages import Reading
from factwhen.readers.registry import JSON, MAIL, MANY_DOCUMENTS, ONE_DOCUMENT, SIGNATURES, SUFFIXES, XML
from factwhen.readers.stated_dates import day_in_name
from factwhen.readers.streams import BUFFER, gunzip, read_whole
from factwhen.readers.text import decode_as
from factwhen.readers.written_dates import order_shown

if TYPE_CHECKING:
    from email.message import EmailMessage

    from factwhen.formats.xml.markup import Markup
    from factwhen.readers.mail.message import Attachment

STANDARD_INPUT = "-"
MAX_ATTACHED_DEPTH = 8

_GZIP = b"\x1f\x8b"
_TEXTS = (".txt", ".md", ".html", ".htm", ".csv", ".tsv")
_NOT_READ = re.compile(r"\.(docx?|docm|odt|rtf|xlsx?|xlsm|ods|pages|numbers|msg|pst|epub|mhtml?|zip|7z|rar|bz2|xz|zst)")


@dataclass(frozen=True)
class Input:
    """A document, and where it came from."""

    place: str
    document: Document
    name: Path
    """What a file of its results is called, within the output's folder and before its suffix is settled."""
    markup: "Markup | None" = None
    bytes_read: int = 0
    """Of the file or folder, up to about this document."""


def _open(path: Path) -> BufferedReader:
    return path.open("rb", buffering=BUFFER)  # type: ignore[return-value]


def _safe(name: str) -> str:
    """An id or an attachment's name is someone's text, and must not lead out of the output's folder."""
    return re.sub(r"[^\w.-]", "_", name).lstrip(".").encode()[:200].decode(errors="ignore")


def _is_whole(error: FactwhenError, place: str) -> bool:
    """Whether it is about a file, and not one of its records."""
    return str(error).startswith(f"{place}: ")


def read_inputs(name: str, columns: Columns | None = None, *, labelled: bool = False) -> Iterator[Input]:
    """As `try_inputs`, but the first bad record ends it."""
    for source in try_inputs(name, columns or Columns(), labelled=labelled):
        if isinstance(source, FactwhenError):
            raise source
        yield source


def try_inputs(name: str, columns: Columns, *, labelled: bool = False) -> Iterator[Input | FactwhenError]:
    """The documents of a file, a folder or standard input, and an error for each that cannot be read.

    Only with `labelled` are their labels read.
    """
    if name == STANDARD_INPUT:
        yield from _File("<stdin>", Path("stdin"), None, columns, labelled).read(cast(BufferedReader, sys.stdin.buffer))
        return
    paths, notes = files_in(given := Path(name), labelled=labelled)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    before = 0
    for path in paths:
        place, short = (name, Path(path.name)) if path == given else (str(path), path.relative_to(given))
        try:
            with _open(path) as file:
                for source in _File(place, unpacked(short), path, columns, labelled, title=path.name).read(file):
                    if isinstance(source, Input) and file.seekable():
                        source = replace(source, bytes_read=before + file.tell())
                    yield source
            before += path.stat().st_size
        except OSError as error:
            yield FactwhenError(f"{place}: {error.strerror}")


@dataclass(frozen=True)
class _File:
    place: str
    name: Path
    path: Path | None
    columns: Columns
    labelled: bool
    meta: Mapping[str, str] = field(default_factory=dict)
    """What an attachment's documents know of their mail."""
    depth: int = 0
    """How many messages it lies within."""
    title: str = ""
    """What its owner called it, which may hold its date."""

    def read(self, file: BufferedReader) -> Iterator[Input | FactwhenError]:
        try:
            with at(self.place):
                file, suffix = self._opened(file)
                if suffix in MANY_DOCUMENTS:
                    yield from self._records(file, suffix)
                elif suffix in XML:
                    yield self._xml(file)
                elif suffix == ".mbox":
                    yield from self._mailbox(file)
                elif suffix == ".eml":
                    yield from self._mail(read_whole(file))
                else:
                    yield self._whole(ONE_DOCUMENT[suffix](file, self.columns.order))
        except FactwhenError as error:
            yield error

    def _input(self, place: str, document: Document, name: Path, markup: "Markup | None" = None) -> Input:
        """A date whose source no reader has named is the record's own."""
        if not self.labelled:
            document = replace(
                document,
                date_source=document.date_source or (DateSource.RECORD if document.date else None),
                date_order=self.columns.order or document.date_order,
                meta={**self.meta, **document.meta},
            )
        return Input(place, document, name, markup)

    def _warn(self, note: str) -> None:
        warnings.warn(f"{self.place}: {note}", stacklevel=3)

    def _whole(self, reading: Reading) -> Input:
        document = replace(reading.document, id=self.place)
        for note in reading.notes:
            self._warn(note)
        if not document.date and (day := day_in_name(self.title, self.columns.order)):
            document = replace(document, date=day, date_source=DateSource.FILE_NAME)
        return self._input(self.place, document, self.name)

    def _mailbox(self, file: BufferedReader) -> Iterator[Input | FactwhenError]:
        line = 0
        for line, message in messages_in(file):
            name = self.name.with_name(f"{self.name.stem}-{line}.eml")
            yield from replace(self, place=f"{self.place}:{line}", name=name, title="")._enclosed(message)
        if not line:
            raise FactwhenError("the input is empty")

    def _enclosed(self, message: "bytes | EmailMessage | FactwhenError") -> Iterator[Input | FactwhenError]:
        try:
            with at(self.place):
                if isinstance(message, FactwhenError):
                    raise message
                yield from self._mail(message)
        except FactwhenError as error:
            yield error

    def _mail(self, content: "bytes | EmailMessage") -> Iterator[Input | FactwhenError]:
        from factwhen.readers.mail.message import attachments_of, read_message
        from factwhen.readers.mail.parsing import parse

        if self.depth > MAX_ATTACHED_DEPTH:
            raise FactwhenError(f"messages are attached to one another over {MAX_ATTACHED_DEPTH} deep, the limit")
        message = parse(content) if isinstance(content, bytes) else content
        reading, attachments = read_message(message, self.columns.order), attachments_of(message)
        if reading.document.text:
            yield self._whole(reading)
        elif not attachments:
            raise FactwhenError("the message has no text")
        # The mail's date is when an attachment was sent, which may be years after it was written.
        meta = {"attached_to": self.place} | ({"sent": reading.document.date} if reading.document.date else {})
        seen: Counter[str] = Counter()
        for attachment in attachments:
            own = unpacked(Path(_safe(attachment.name) or "attachment"))
            seen[own.stem.lower()] += 1
            copy = f"~{count}" if (count := seen[own.stem.lower()]) > 1 else ""
            name = self.name.with_name(f"{self.name.stem[:100]}-{own.stem[:100]}{copy}{own.suffix}")
            place = f"{self.place}/{attachment.name}{copy}"
            yield from replace(
                self, place=place, name=name, path=None, meta=meta, depth=self.depth + 1, title=attachment.name
            )._attached(attachment)

    def _attached(self, attachment: "Attachment") -> Iterator[Input | FactwhenError]:
        content, suffix = attachment.content, self.name.suffix.lower()
        if not isinstance(content, bytes):
            yield from self._enclosed(content)
        elif suffix not in SUFFIXES or (suffix in MAIL and content.startswith(_GZIP)):
            self._warn("passed over, as it is not of a format that is read")
        else:
            if attachment.charset and suffix in _TEXTS and not content.startswith(_GZIP):
                content = decode_as(content, attachment.charset).encode("utf-8-sig")
            sources = self.read(BufferedReader(BytesIO(content), BUFFER))
            first = next(sources, None)
            # Most tables and XML that people mail hold no texts at all.
            if isinstance(first, FactwhenError) and suffix in (*MANY_DOCUMENTS, *XML) and _is_whole(first, self.place):
                self._warn(f"passed over: {str(first).removeprefix(f'{self.place}: ')}")
            elif first is not None:
                yield from chain([first], sources)

    def _opened(self, file: BufferedReader) -> tuple[BufferedReader, str]:
        """The file unpacked, and its format as a suffix: its own, or else the one that its first characters tell."""
        if file.peek().startswith(_GZIP):
            file = gunzip(file)
        suffix = self.name.suffix.lower()
        if suffix in SUFFIXES and suffix != ".txt":
            return file, suffix
        head = file.peek()[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
        if told := next((told for told, signature in SIGNATURES.items() if re.match(signature, head)), None):
            # A pipe of objects is read line by line, so that results come while it is still open.
            return file, ".jsonl" if told == ".json" and head.startswith(b'{"') else told
        if _NOT_READ.fullmatch(suffix):
            raise FactwhenError(f"{suffix} is not read; save it as one of {', '.join(SUFFIXES)}")
        if self.labelled:
            return file, ".jsonl"
        # Excel saves a tab-separated table as .txt.
        cells = re.split(r'[,;\t|"\r\n]', head.decode(errors="replace"))
        return file, ".csv" if self.columns.text and (not suffix or self.columns.has_text(cells)) else ".txt"

    def _records(self, file: BufferedReader, suffix: str) -> Iterator[Input | FactwhenError]:
        order, is_empty, is_dated = cache(self._date_order), True, False
        for line, record in MANY_DOCUMENTS[suffix](file, self.columns):
            place, is_empty = f"{self.place}:{line}", False
            try:
                with at(place):
                    if isinstance(record, FactwhenError):
                        raise record
                    document = from_record(with_iso_date(record, order), labelled=self.labelled)
            except FactwhenError as error:
                yield error
                continue
            is_dated = is_dated or bool(document.date)
            stem = (
                _safe(f"{self.name.stem}-{line}" if document.id is None else str(document.id))
                or f"{self.name.stem}-{line}"
            )
            if document.id is None and suffix not in JSON:
                document = replace(document, id=place)
            yield self._input(place, document, self.name.with_name(f"{stem}.jsonl"))
        if is_empty:
            raise FactwhenError("the input is empty" if suffix in JSON else "the table has no rows")
        if self.columns.date and not is_dated:
            warnings.warn(f"{self.place}: no record has a date under {self.columns.date!r}", stacklevel=2)

    def _date_order(self) -> DateOrder | None:
        """The user's, or the one that the file's other dates show. That takes a pass of its own."""
        if self.columns.order or not (self.path and self.path.is_file()):
            return self.columns.order
        with _open(self.path) as raw, suppress(FactwhenError):
            file, suffix = self._opened(raw)
            records = MANY_DOCUMENTS[suffix](file, self.columns)
            return order_shown(record.get("date") for _, record in records if isinstance(record, dict))
        return None

    def _xml(self, file: BufferedReader) -> Input:
        from factwhen.readers.xml import read_xml

        markup, document = read_xml(file, labelled=self.labelled)
        for note in markup.notes:
            self._warn(note)
        return self._input(self.place, replace(document, id=document.id or self.name.stem), self.name, markup)
