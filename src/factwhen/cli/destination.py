"""Where results go, and in which format."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from importlib import import_module
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import TextIO

from factwhen.chronology.corrections import Correction
from factwhen.chronology.entries import Timeline
from factwhen.chronology.selection import EVERYTHING, Selection
from factwhen.chronology.timeline import timeline
from factwhen.document import Document
from factwhen.errors import FactwhenError, at, needs_extra
from factwhen.jobs.journal import Results
from factwhen.jobs.saving import fill_folder, replacing
from factwhen.readers.folders import files_in
from factwhen.readers.inputs import STANDARD_INPUT, Input
from factwhen.writers.event_rows import Refusal
from factwhen.writers.registry import (
    FORMAT_OF_SUFFIX,
    FORMATS,
    OF_ENTRIES,
    TABLES,
    TIMELINE_FORMAT_OF_SUFFIX,
    TIMELINE_FORMATS,
    WRITERS,
    XML,
    table_writer_of,
    timeline_writer_of,
    writer_of,
)
from factwhen.writers.table import streamed_table, whole_table

Outcomes = Callable[[Iterable[Document]], Iterable[Document | Refusal]]
"""What puts the refused inputs in their places among the results."""

_LIBRARIES = {"xlsx": "openpyxl", "parquet": "pyarrow"}
_BINARY = (*_LIBRARIES, "docx")
_NOT_WRITTEN = (".xls", ".ods", ".tsv", ".gz", ".zip", ".docx", ".pdf")
_NO_TIMELINE = (*_NOT_WRITTEN, *FORMAT_OF_SUFFIX, ".doc", ".odt", ".rtf")


@dataclass(frozen=True)
class Destination:
    output: Path | None
    format: str
    labels: str | None
    inputs: list[Path]
    """The files to be read."""
    is_piped: bool
    """Whether standard input is read too."""
    keep_empty: bool = False
    selection: Selection = EVERYTHING
    streams: bool = True
    """False if nothing is written until every input has been read."""

    @classmethod
    def of(
        cls,
        names: list[str],
        output: Path | None,
        format: str | None,
        labels: str | None,
        selection: Selection,
        *,
        keep_empty: bool = False,
    ) -> "Destination":
        """Checked before any work is done."""
        if output and not format and output.suffix.lower() in _NOT_WRITTEN:
            raise FactwhenError(f"{output}: {output.suffix} is not written; use .jsonl, .csv, .xlsx, .parquet or .html")
        format = format or FORMAT_OF_SUFFIX.get(output.suffix.lower() if output else "", "table")
        if format not in FORMATS:
            raise FactwhenError(f"--format: there is no format {format!r}, only {', '.join(FORMATS)}")
        if labels and format not in XML:
            raise FactwhenError(f"--labels goes with --format {' or '.join(XML)}")
        if keep_empty and format not in TABLES:
            raise FactwhenError(
                f"--keep-empty goes with --format {' or '.join(TABLES)}; the others keep every document"
            )
        inputs = _checked(names, output, format)
        if output and output.is_dir() and format not in XML:
            raise FactwhenError(f"{output}: a folder; name a file, or give --format {' or '.join(XML)}")
        return cls(output, format, labels, inputs, STANDARD_INPUT in names, keep_empty, selection)

    @classmethod
    def of_timeline(
        cls, names: list[str], output: Path | None, format: str | None, corrections: Path | None
    ) -> "Destination":
        suffix = output.suffix.lower() if output else ""
        if not format and suffix in _NO_TIMELINE and suffix not in TIMELINE_FORMAT_OF_SUFFIX:
            raise FactwhenError(
                f"{output}: a timeline is not written as {suffix}; use .docx, .xlsx, .csv, .md or .html"
            )
        format = format or TIMELINE_FORMAT_OF_SUFFIX.get(suffix, "table")
        if format not in TIMELINE_FORMATS:
            raise FactwhenError(f"--format: there is no format {format!r}, only {', '.join(TIMELINE_FORMATS)}")
        inputs = _checked(names, output, format)
        _check_overwriting([corrections] if corrections else [], output, is_piped=False)
        if output and output.is_dir():
            raise FactwhenError(f"{output}: a folder; name a file")
        return cls(output, format, None, inputs, STANDARD_INPUT in names, streams=False)

    def check_resumable(self, resume: bool) -> None:
        if resume and not self.journal:
            raise FactwhenError("--resume needs the file that the job was writing: give it with -o")

    @property
    def is_page(self) -> bool:
        """A page needs a timeline with its minor entries, which it has a switch for."""
        return self.format == "html"

    @property
    def event_filter(self) -> Selection:
        """A timeline is filtered once it is merged: without its denial, a disputed entry would read as a fact."""
        return EVERYTHING if self.format in OF_ENTRIES else self.selection

    @property
    def is_folder(self) -> bool:
        if not self.output or self.format not in XML:
            return False
        if self.output.exists():
            return self.output.is_dir()
        return not self.output.suffix or (len(self.inputs) > 1 and self.output.suffix.lower() not in FORMAT_OF_SUFFIX)

    @property
    def journal(self) -> Path | None:
        """Where unfinished results wait. A pipe or a device gets each result at once, and has no such place."""
        if not self.output or (self.output.exists() and not (self.output.is_file() or self.output.is_dir())):
            return None
        target = self.output.resolve()
        beside = target.parent / f"{target.name}.partial"
        return target / ".partial" if target.is_dir() and not beside.exists() else beside

    def write(self, results: Results, outcomes: Outcomes, drafts: Path | None = None) -> None:
        """With no result at all, nothing is written. Files are made in `drafts`, and appear when they are whole."""
        if not (first := next(results, None)):
            return
        every = chain([first], results)
        documents = (document for _, document in every)
        if self.format in OF_ENTRIES:
            self.write_timeline(timeline(list(documents), all=self.is_page, selection=self.selection), drafts)
            return
        if self.format in WRITERS:
            with self._opened(drafts) as out:
                writer_of(self.format)(documents, out)
            return
        if self.format in TABLES:
            self._write_table(outcomes(documents), drafts)
            return
        files = self._xml_files(every)
        if self.output and self.is_folder:
            fill_folder(self.output, files, self.inputs, drafts)
            return
        _, _, content = next(files)
        if second := next(files, None):
            raise FactwhenError(f"{second[0]}: an XML file holds one document; for several, name a folder with -o")
        with self._opened(drafts) as out:
            out.write(content)

    def write_timeline(
        self, whole: Timeline, drafts: Path | None = None, *, corrections: Sequence[Correction] = (), all: bool = False
    ) -> None:
        """A page carries the `corrections` on, and with `all` opens on every entry."""
        with self._opened(drafts) as out:
            if self.is_page:
                from factwhen.views.page import write_page

                write_page(whole, out, corrections=corrections, all=all)
            else:
                self._mark(out)
                timeline_writer_of("table" if self.format == "timeline" else self.format)(whole, out)

    def _mark(self, out: TextIO) -> None:
        if self.format == "csv" and self.output:
            out.write("\ufeff")  # Excel takes a file without this mark for Windows-1252

    def _write_table(self, outcomes: Iterable[Document | Refusal], drafts: Path | None) -> None:
        with self._opened(drafts) as out:
            self._mark(out)
            is_awaited = self.format == "csv" and (out.isatty() or not out.seekable())
            with (streamed_table if is_awaited else whole_table)(outcomes, keep_empty=self.keep_empty) as table:
                table_writer_of(self.format)(table, out)

    def _opened(self, drafts: Path | None) -> AbstractContextManager[TextIO]:
        if self.output:
            return replacing(self.output, drafts)
        if isinstance(sys.stdout, TextIOWrapper):
            if self.format not in ("table", "timeline"):
                sys.stdout.reconfigure(encoding="utf-8", newline="\n")
            sys.stdout.reconfigure(errors="backslashreplace")
        return nullcontext(sys.stdout)

    def _xml_files(self, results: Iterable[tuple[Input, Document]]) -> Iterator[tuple[str, Path, str]]:
        """For each input, its place and the name and content of its results' file."""
        from factwhen.formats.xml.attributes import Edition
        from factwhen.formats.xml.registry import XML_FORMATS
        from factwhen.writers.xml import as_xml

        for source, result in results:
            with at(source.place):
                edition = Edition(self.labels) if self.labels else None
                name, content = as_xml(source, result, XML_FORMATS[self.format], edition)
            yield source.place, name, content


def check_folder(names: list[str], folder: Path) -> None:
    """For one that a run will write files in."""
    _check_paths([Path(name) for name in names if name != STANDARD_INPUT], folder)
    if folder.exists() and not folder.is_dir():
        raise FactwhenError(f"{folder}: a file; name a folder")


def _checked(names: list[str], output: Path | None, format: str) -> list[Path]:
    """The files to be read."""
    if format in _BINARY and not output and sys.stdout.isatty():
        raise FactwhenError(f"{format} is not for a terminal; name a file with -o")
    if format in _LIBRARIES:
        with needs_extra("files", f"writing {format}"):
            import_module(_LIBRARIES[format])
    inputs = _check_paths([Path(name) for name in names if name != STANDARD_INPUT], output)
    _check_overwriting(inputs, output, is_piped=STANDARD_INPUT in names)
    return inputs


def _check_paths(inputs: list[Path], output: Path | None) -> list[Path]:
    """A mistyped last name should not wait for the files before it."""
    files = []
    for path in inputs:
        if not path.exists():
            raise FactwhenError(f"{path}: no such file" + " (to analyse words, use --text)" * (" " in path.name))
        if output and path.is_dir() and output.resolve().is_relative_to(path.resolve()):
            raise FactwhenError(f"{output}: the output would become an input, as it is within {path}")
        files += files_in(path)[0]
    if output and not output.parent.is_dir():
        raise FactwhenError(f"{output}: there is no folder {output.parent} to write it in")
    return files


def _check_overwriting(inputs: list[Path], output: Path | None, *, is_piped: bool) -> None:
    """The shell may have opened the one file as standard input or standard output."""
    if written := _regular_file(output or sys.stdout):
        read = map(_regular_file, [*inputs, *[sys.stdin] * is_piped])
        if any(file and os.path.samestat(file, written) for file in read):
            raise FactwhenError(f"{output or 'standard output'}: the output would overwrite an input")


def _regular_file(file: Path | TextIO | None) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        if file is not None:
            status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
            return status if stat.S_ISREG(status.st_mode) else None
    return None
