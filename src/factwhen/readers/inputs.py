"""Choosing a reader for each input."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, cast

from factwhen.document import DateOrder, Document
from factwhen.errors import FactwhenError, at
from factwhen.formats.results import from_record
from factwhen.readers.fields import Columns, with_iso_date
from factwhen.readers.folders import files_in, unpacked
from factwhen.readers.registry import JSON, MANY_DOCUMENTS, ONE_DOCUMENT, SIGNATURES, SUFFIXES, XML
from factwhen.readers.streams import BUFFER, gunzip
from factwhen.readers.written_dates import order_shown

if TYPE_CHECKING:
    from factwhen.formats.xml.markup import Markup

STANDARD_INPUT = "-"

_NOT_READ = re.compile(r"\.(docx?|docm|odt|rtf|xlsx?|xlsm|ods|pages|numbers|eml|msg|epub|mhtml?|zip|7z|rar|bz2|xz|zst)")


@dataclass(frozen=True)
class Input:
    """A document, and where it came from."""

    place: str
    document: Document
    name: Path
    """What a file of its results is called, within the output's folder and before its suffix is settled."""
    markup: "Markup | None" = None
    published: str | None = None
    """A page's own date, which serves if no other is given."""
    bytes_read: int = 0
    """Of the file or folder, up to about this document."""


def _open(path: Path) -> BufferedReader:
    return path.open("rb", buffering=BUFFER)  # type: ignore[return-value]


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
                for source in _File(place, unpacked(short), path, columns, labelled).read(file):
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

    def read(self, file: BufferedReader) -> Iterator[Input | FactwhenError]:
        try:
            with at(self.place):
                file, suffix = self._opened(file)
                if suffix in MANY_DOCUMENTS:
                    yield from self._records(file, suffix)
                elif suffix in XML:
                    yield self._xml(file)
                else:
                    document = ONE_DOCUMENT[suffix](file)
                    dateless = replace(document, id=self.place, date=None)
                    yield Input(self.place, dateless, self.name, published=document.date)
        except FactwhenError as error:
            yield error

    def _opened(self, file: BufferedReader) -> tuple[BufferedReader, str]:
        """The file unpacked, and its format as a suffix: its own, or else the one that its first characters tell."""
        if file.peek().startswith(b"\x1f\x8b"):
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
            # An id is the user's text, and must not lead out of the output's folder.
            own = re.sub(r"[^\w.-]", "_", f"{self.name.stem}-{line}" if document.id is None else str(document.id))
            stem = own.lstrip(".").encode()[:200].decode(errors="ignore") or f"{self.name.stem}-{line}"
            if document.id is None and suffix not in JSON:
                document = replace(document, id=place)
            yield Input(place, document, self.name.with_name(f"{stem}.jsonl"))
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
            warnings.warn(f"{self.place}: {note}", stacklevel=2)
        return Input(self.place, replace(document, id=document.id or self.name.stem), self.name, markup)
