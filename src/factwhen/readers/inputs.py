"""Choosing a reader for each input."""

import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, cast

from factwhen.document import DateOrder, DateSource, Document
from factwhen.errors import FactwhenError, at
from factwhen.formats.results import Record, from_record, is_analysed
from factwhen.readers.fields import BadRecord, Columns, with_iso_date
from factwhen.readers.folders import files_in, unpacked
from factwhen.readers.mail.mbox import messages_in
from factwhen.readers.origins import Origin
from factwhen.readers.registry import JSON, MANY_DOCUMENTS, ONE_DOCUMENT, SIGNATURES, SUFFIXES, XML
from factwhen.readers.remarks import remark, remarking, with_remarks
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


Outcomes = Iterator[Input | FactwhenError]


def _in_memory(content: bytes) -> BufferedReader:
    return BufferedReader(BytesIO(content), BUFFER)


def _open(path: Path) -> BufferedReader:
    return path.open("rb", buffering=BUFFER)  # type: ignore[return-value]


def read_inputs(name: str, columns: Columns | None = None, *, labelled: bool = False) -> Iterator[Input]:
    """As `try_inputs`, but the first bad record ends it."""
    for source in try_inputs(name, columns or Columns(), labelled=labelled):
        if isinstance(source, FactwhenError):
            raise source
        yield source


def try_inputs(name: str, columns: Columns, *, labelled: bool = False, keeps_results: bool = False) -> Outcomes:
    """The documents of a file, a folder or standard input, and an error for each that cannot be read.

    Their labels are read with `labelled`; and with `keeps_results`, those of each record that is a saved result.
    """
    if name == STANDARD_INPUT:
        pipe = _File(Origin("<stdin>", Path("stdin")), None, columns, labelled, keeps_results)
        yield from pipe.read(cast(BufferedReader, sys.stdin.buffer))
        return
    paths, notes = files_in(given := Path(name), labelled=labelled)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    before = 0
    for path in paths:
        place, short = (name, Path(path.name)) if path == given else (str(path), path.relative_to(given))
        try:
            with _open(path) as file:
                again = partial(_open, path) if path.is_file() else None
                origin = Origin(place, unpacked(short), path.name)
                for source in _File(origin, again, columns, labelled, keeps_results).read(file):
                    if isinstance(source, Input) and file.seekable():
                        source = replace(source, bytes_read=before + file.tell())
                    yield source
            before += path.stat().st_size
        except OSError as error:
            yield FactwhenError(f"{place}: {error.strerror}")


def try_content(name: str, content: bytes, columns: Columns, hear: Callable[[str], None]) -> Outcomes:
    """As `try_inputs` with `keeps_results`, for a file that is in memory. `hear` gets what would be warnings."""
    short, opened = Path(Path(name).name or "file"), partial(_in_memory, content)
    return _File(Origin(name, unpacked(short), short.name), opened, columns, False, True, hear).read(opened())


def _heard(place: str, outcomes: Outcomes, hear: Callable[[str], None]) -> Outcomes:
    while True:
        outcome, remarks = with_remarks(lambda: next(outcomes, None))
        for words in remarks:
            hear(f"{place}: {words}")
        if outcome is None:
            return
        yield outcome


@dataclass(frozen=True)
class _File:
    origin: Origin
    again: Callable[[], BufferedReader] | None
    """Opens it for another pass, unless it is a pipe."""
    columns: Columns
    labelled: bool
    keeps_results: bool
    hear: Callable[[str], None] | None = None

    def read(self, file: BufferedReader) -> Outcomes:
        return self._placed(self._read(file))

    def _placed(self, outcomes: Outcomes) -> Outcomes:
        """A reader's remarks, and the error that ends it, get the place."""
        try:
            with at(place := self.origin.place):
                yield from _heard(place, outcomes, self.hear) if self.hear else remarking(place, outcomes)
        except FactwhenError as error:
            yield error

    def _read(self, file: BufferedReader) -> Outcomes:
        file, suffix = self._opened(file)
        if suffix in MANY_DOCUMENTS:
            yield from self._records(file, suffix)
        elif suffix in XML:
            yield self._xml(file)
        elif suffix == ".mbox":
            for line, message in messages_in(file):
                own = replace(self, origin=self.origin.message(line))
                yield from own._placed(own._mail(message))
        elif suffix == ".eml":
            yield from self._mail(read_whole(file))
        else:
            yield self._whole(ONE_DOCUMENT[suffix](file, self.columns.order))

    def _opened(self, file: BufferedReader) -> tuple[BufferedReader, str]:
        """The file unpacked, and its format as a suffix: its own, or else the one that its first characters tell."""
        if file.peek().startswith(_GZIP):
            file = gunzip(file)
        suffix = self.origin.name.suffix.lower()
        if suffix in SUFFIXES and suffix != ".txt":
            return file, suffix
        head = file.peek()[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
        told = next((told for told, signature in SIGNATURES.items() if re.match(signature, head)), None)
        if told and suffix not in (".mht", ".mhtml"):  # a saved page looks like a mail, dated when it was saved
            # A pipe of objects is read line by line, so that results come while it is still open.
            return file, ".jsonl" if told == ".json" and head.startswith(b'{"') else told
        if _NOT_READ.fullmatch(suffix):
            raise FactwhenError(f"{suffix} is not read; save it as one of {', '.join(SUFFIXES)}")
        if self.labelled:
            return file, ".jsonl"
        # Excel saves a tab-separated table as .txt.
        cells = re.split(r'[,;\t|"\r\n]', head.decode(errors="replace"))
        return file, ".csv" if self.columns.text and (not suffix or self.columns.has_text(cells)) else ".txt"

    def _input(
        self, place: str, document: Document, name: Path, markup: "Markup | None" = None, *, is_result: bool = False
    ) -> Input:
        """A date whose source no reader has named is the record's own. Saved results stay as they were saved."""
        if not (self.labelled or is_result):
            document = replace(
                document,
                date_source=document.date_source or (DateSource.RECORD if document.date else None),
                date_order=self.columns.order or document.date_order,
                meta={**self.origin.meta, **document.meta},
            )
        return Input(place, document, name, markup)

    def _whole(self, document: Document) -> Input:
        if not document.date and (day := day_in_name(self.origin.title, self.columns.order)):
            document = replace(document, date=day, date_source=DateSource.FILE_NAME)
        return self._input(self.origin.place, replace(document, id=self.origin.place), self.origin.name)

    def _records(self, file: BufferedReader, suffix: str) -> Outcomes:
        order, is_empty, is_dated = cache(self._date_order), True, False
        for line, record in MANY_DOCUMENTS[suffix](file, self.columns):
            place, is_empty = f"{self.origin.place}:{line}", False
            try:
                with at(place):
                    document = self._document(record, order)
            except FactwhenError as error:
                yield error
                continue
            is_dated = is_dated or bool(document.date)
            name = self.origin.name_of_record(line, document.id)
            if document.id is None and (suffix not in JSON or self.origin.depth):
                document = replace(document, id=place)
            yield self._input(place, document, name, is_result=self._is_result(record))
        if is_empty:
            raise FactwhenError("the input is empty" if suffix in JSON else "the table has no rows")
        if self.columns.date and not is_dated:
            remark(f"no record has a date under {self.columns.date!r}")

    def _is_result(self, record: Record | FactwhenError) -> bool:
        return self.keeps_results and isinstance(record, dict) and is_analysed(record)

    def _document(self, record: Record | FactwhenError, order: Callable[[], DateOrder | None]) -> Document:
        if isinstance(record, FactwhenError):
            raise record
        try:
            return from_record(with_iso_date(record, order), labelled=self.labelled or self._is_result(record))
        except FactwhenError as error:
            raise BadRecord(str(error), record) from error

    def _date_order(self) -> DateOrder | None:
        """The user's, or the one that the file's other dates show. That takes a pass of its own."""
        if self.columns.order or not self.again:
            return self.columns.order
        with self.again() as raw, suppress(FactwhenError):
            file, suffix = self._opened(raw)
            records = MANY_DOCUMENTS[suffix](file, self.columns)
            return order_shown(record.get("date") for _, record in records if isinstance(record, dict))
        return None

    def _xml(self, file: BufferedReader) -> Input:
        from factwhen.readers.xml import read_xml

        markup, document = read_xml(file, labelled=self.labelled)
        for note in markup.notes:
            (self.hear or warnings.warn)(f"{self.origin.place}: {note}")
        document = replace(document, id=document.id or self.origin.name.stem)
        return self._input(self.origin.place, document, self.origin.name, markup)

    def _mail(self, content: "bytes | EmailMessage | FactwhenError") -> Outcomes:
        from factwhen.readers.mail.message import attachments_of, read_message
        from factwhen.readers.mail.parsing import parse

        if isinstance(content, FactwhenError):
            raise content
        if self.origin.depth > MAX_ATTACHED_DEPTH:
            raise FactwhenError(f"messages are attached to one another over {MAX_ATTACHED_DEPTH} deep, the limit")
        message = parse(content) if isinstance(content, bytes) else content
        document, attachments = read_message(message, self.columns.order), attachments_of(message)
        if document.text:
            yield self._whole(document)
        elif not attachments:
            raise FactwhenError("the message has no text")
        origins = self.origin.attachments((each.name for each in attachments), document.date)
        for attachment, origin in zip(attachments, origins, strict=True):
            own = replace(self, origin=origin)
            yield from own._placed(own._attached(attachment))

    def _attached(self, attachment: "Attachment") -> Outcomes:
        content, suffix = attachment.content, self.origin.name.suffix.lower()
        if not isinstance(content, bytes):
            yield from self._mail(content)
            return
        # What gzip may expand to is limited for one layer, and not for layer upon layer.
        if suffix not in SUFFIXES or (content.startswith(_GZIP) and self.origin.depth > 1):
            remark("passed over, as it is not of a format that is read")
            return
        if attachment.charset and suffix in _TEXTS and not content.startswith(_GZIP):
            content = decode_as(content, attachment.charset).encode("utf-8-sig", "replace")
        opened = partial(_in_memory, content)
        outcomes = replace(self, again=opened)._read(opened())
        if suffix in (*MANY_DOCUMENTS, *XML):  # most that people mail hold no texts at all
            try:
                yield next(outcomes)
            except FactwhenError as error:
                remark(f"passed over: {error}")
        yield from outcomes
