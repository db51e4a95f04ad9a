"""From a file's bytes to text, within limits."""

import codecs
import gzip
import io
import json
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from factwhen.errors import FactwhenError
from factwhen.intake import MAX_CHARACTERS
from factwhen.readers.remarks import remark

MAX_BYTES = 4 * MAX_CHARACTERS
"""Of a file that is one document, and of one line."""
MAX_RATIO = 200
UNCHECKED_BYTES = 100_000_000
"""Past this size, a compressed file may expand `MAX_RATIO` times. Text expands three to ten times."""
BUFFER = 4_000_000
UNDECODED = re.compile("[\udc80-\udcff]")
"""What stands in a line for a byte that is not UTF-8."""


def read_whole(file: IO[bytes], limit: int = MAX_BYTES) -> bytes:
    if len(data := file.read(limit + 1)) > limit:
        raise FactwhenError(f"over the limit of {limit:,} bytes for such a file")
    return data


def decode(data: bytes) -> str:
    """Nothing tells Windows-1252 for certain from UTF-8 with a damaged byte, so either draws a warning."""
    import ftfy

    try:
        text, encoding = ftfy.guess_bytes(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError as error:
        raise FactwhenError(f"damaged UTF-16: {error.reason} at byte {error.start + 1}") from error
    if "\0" in text:
        raise FactwhenError("a binary file, or text that is not in UTF-8, UTF-16 with a BOM or Windows-1252")
    if not encoding.startswith("utf"):
        name = encoding.removeprefix("sloppy-")
        remark(f"some bytes are not UTF-8, and were read as {name}; check its accents, or save it as UTF-8")
    return ungarbled(text)


def ungarbled(text: str) -> str:
    """With "didnâ€™t" as it was written, before its UTF-8 was taken for Windows-1252."""
    if text.isascii():
        return text
    from ftfy.fixes import decode_inconsistent_utf8

    return decode_inconsistent_utf8(text)


def lines_of(file: io.BufferedReader, newline: str) -> Iterator[str | FactwhenError]:
    """Each line of a file in Unicode, or why it cannot be read."""
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek()[:4]), "surrogateescape", newline)
    try:
        while line := text.readline(MAX_BYTES + 1):
            if len(line) > MAX_BYTES:
                while line and not line.endswith(("\n", "\r")):
                    line = text.readline(BUFFER)
                yield FactwhenError(f"the line is over the limit of {MAX_BYTES:,} characters")
            else:
                yield line
    except UnicodeDecodeError as error:
        raise FactwhenError(f"a binary file, or damaged {error.encoding}: {error.reason}") from error
    finally:
        if not file.closed:
            text.detach()


def decoded(text: str) -> str:
    """What `lines_of` gave, with any `UNDECODED` bytes read too."""
    return decode(text.encode(errors="surrogateescape")) if UNDECODED.search(text) else text


def _check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(UNCHECKED_BYTES, MAX_RATIO * packed):
        raise FactwhenError(f"it expands to over {UNCHECKED_BYTES:,} bytes and {MAX_RATIO} times its size, the limit")


class _Counted:
    """A pipe cannot tell its position."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.size = file, 0

    def read(self, size: int) -> bytes:
        data = self._file.read(size)
        self.size += len(data)
        return data


class _Gunzipped(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self._packed, self._unpacked = _Counted(file), 0
        self._damage: DamagedGzip | None = None
        self._gzip = gzip.GzipFile(fileobj=self._packed, mode="rb")  # type: ignore[call-overload]

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """The whole buffer is filled, as readers judge a file by its first one. Damage waits for the next call."""
        size = 0
        while size < len(buffer) and not self._damage:
            try:
                data = self._gzip.read1(len(buffer) - size)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                self._damage = DamagedGzip(f"damaged gzip: {error}")
                break
            if not data:
                break
            buffer[size : size + len(data)] = data
            size += len(data)
        if self._damage and not size:
            raise self._damage
        self._unpacked += size
        _check_expansion(self._packed.size, self._unpacked)
        return size


class DamagedGzip(FactwhenError):
    """What came before the damage has been read."""


def gunzip(file: io.BufferedReader) -> io.BufferedReader:
    if file.seekable():  # a bomb is refused before any of it is parsed
        trial, size = _Gunzipped(file), 0
        with suppress(DamagedGzip):
            while size <= 2 * UNCHECKED_BYTES and (block := trial.read(100_000)):
                size += len(block)
        file.seek(0)
    return io.BufferedReader(_Gunzipped(file), BUFFER)


def seekable(file: IO[bytes]) -> IO[bytes]:
    """For the formats whose index is at their end."""
    return file if file.seekable() else io.BytesIO(read_whole(file))


def check_zip(file: IO[bytes], limit: float = math.inf) -> None:
    """DOCX and XLSX are zip files, whose members cannot be read past the sizes that they declare."""
    try:
        members = zipfile.ZipFile(file).infolist()
    except zipfile.BadZipFile as error:
        raise FactwhenError("damaged, protected by a password, or not what its suffix says") from error
    _check_expansion(sum(member.compress_size for member in members), sum(member.file_size for member in members))
    if any(member.file_size > limit for member in members if member.filename.endswith(".xml")):
        raise FactwhenError(f"its XML is over the limit of {limit:,} bytes")
