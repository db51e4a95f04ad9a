"""A file that was given to the page, read as the command reads it, but in memory and within the page's limits."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from factwhen.document import Document
from factwhen.errors import FactwhenError, at
from factwhen.formats.results import checked_result, is_judged
from factwhen.intake import admit
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import Input, Outcomes, try_content

_MOST_NOTES = 50
_ZIP_RATIO = 4
"""A Word file's XML is mostly markup."""
_FIELDS = (
    (
        re.compile(r"(?:name one|choose) with --(\w+)-column"),
        lambda found: f"name one under Options, as “{found[1].title()} column”",
    ),
    (re.compile(r"give --date-order"), lambda _: "choose the “Date order” under Options"),
    (re.compile(r"give the language \(--lang.*\)"), lambda _: "choose the “Language” under Options"),
    (
        re.compile(r"needs \S+ in a clone of factwhen, run pip.*"),
        lambda _: "is not set up here; ask whoever runs this service",
    ),
)


@dataclass(frozen=True)
class Limits:
    """Of one timeline. They follow the limit on other requests, which bounds the work that one can ask for."""

    characters: int
    file_bytes: int
    result_bytes: int
    files: int = 500
    documents: int = 5000

    @classmethod
    def of(cls, max_body: int) -> "Limits":
        return cls(max_body, 25 * max_body, 50 * max_body)

    def check(self, documents: int, characters: int) -> None:
        if documents > self.documents or characters > self.characters:
            raise FactwhenError(
                f"there is too much for one timeline, whose limits are {self.documents:,} documents and "
                f"{self.characters:,} characters of text"
            )


@dataclass(frozen=True)
class Options:
    """For documents that do not bring their own."""

    lang: str | None
    date: str | None
    columns: Columns


def for_the_page(message: str) -> str:
    """Its user has a form, and no command line."""
    for advice, instead in _FIELDS:
        message = advice.sub(instead, message)
    return message


def read_upload(
    name: str | None, content: bytes, options: Options, limits: Limits, pause: Callable[[], None]
) -> tuple[list[Document], list[str]]:
    """Its documents, and notes on what was left out or should be checked. Pasted text has no name."""
    documents: list[Document] = []
    notes: dict[str, None] = {}
    characters = skipped = 0
    for source in _outcomes(name, content, options.columns, limits, notes.setdefault):
        pause()
        characters += len(source.document.text) if isinstance(source, Input) else 0
        with at(name or "The pasted text"):
            limits.check(len(documents) + skipped + 1, characters)
        try:
            documents.append(_checked(source, options))
        except FactwhenError as error:
            notes.setdefault(f"Left out: {error}")
            skipped += 1
    more = len(notes) - _MOST_NOTES
    return documents, [*map(for_the_page, [*notes][:_MOST_NOTES]), *[f"{name}: and {more:,} more notes"] * (more > 0)]


def _checked(source: Input | FactwhenError, options: Options) -> Document:
    if isinstance(source, FactwhenError):
        raise source
    with at(source.place):
        if is_judged(source.document):
            return checked_result(source.document)
        return admit(source.document, lang=options.lang, date=options.date, date_order=options.columns.order)


def _outcomes(
    name: str | None, content: bytes, columns: Columns, limits: Limits, hear: Callable[[str], None]
) -> Outcomes:
    if name is None:
        yield Input("The pasted text", Document(content.decode(errors="replace")), Path("text"))
    elif any(size > limit for size, limit in _unpacked_sizes(content, limits.file_bytes)):
        yield FactwhenError(f"{name}: unpacked, it is over the limit of {limits.file_bytes / 1e6:g} MB for one file")
    else:
        yield from try_content(name, content, columns, hear)


def _unpacked_sizes(content: bytes, limit: int) -> Iterator[tuple[int, int]]:
    """Each with its limit. The readers' own suit a command, and are far higher. They say what is damaged."""
    with suppress(gzip.BadGzipFile, EOFError, zlib.error):
        content = gzip.GzipFile(fileobj=BytesIO(content)).read(limit + 1)
        yield len(content), limit
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
        yield sum(member.file_size for member in zipfile.ZipFile(BytesIO(content)).infolist()), _ZIP_RATIO * limit
