"""A job's finished results, kept beside its output so that a kill or a full disk loses none of them."""

import hashlib
import json
import os
import shutil
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.formats.results import from_record, to_line
from factwhen.readers.inputs import Input

FORMAT = 1
RESULTS, SEALS, JOB = "results.jsonl", "seals", "job.json"
_SYNC_SECONDS = 5.0

Results = Generator[tuple[Input, Document], None, None]


@dataclass
class Journal:
    """Each result has a seal: a digest of the job's settings, the input and the result itself.

    A result is used again only if its seal is right, so a torn write or a changed input is analysed anew.
    `earlier_model` is the fingerprint of another model whose results serve too. They keep their seals.
    """

    folder: Path
    settings: dict[str, Any]
    earlier_model: str | None = None
    is_empty: bool = True

    @property
    def results(self) -> Path:
        return self.folder / RESULTS

    def run(self, inputs: Iterable[Input], analyse: Callable[[Iterable[Input]], Results]) -> Results:
        """Every input with its result: first those that are here already, and then new ones, each saved as it comes."""
        inputs = iter(inputs)
        with self.results.open("a+b") as results, (self.folder / SEALS).open("a+b") as seals:
            results.seek(0)
            seals.seek(0)
            ends, earlier, is_whole = (0, 0), 0, True
            for source in inputs:
                line, seal = results.readline(), seals.readline()
                if seal != self._seal(source, line):
                    if not self.earlier_model or seal != self._seal(source, line, model=self.earlier_model):
                        inputs, is_whole = chain([source], inputs), False
                        break
                    earlier += 1
                ends, self.is_empty = (results.tell(), seals.tell()), False
                yield source, from_record(json.loads(line), labelled=True)
            if is_whole and self.is_empty:  # with no good input at all, whatever is saved stays
                return
            if earlier:
                warnings.warn(_from_the_earlier_model(earlier), stacklevel=2)
            for file, end in zip((results, seals), ends, strict=True):
                file.seek(end)
                file.truncate()
            (self.folder / JOB).write_text(json.dumps({"format": FORMAT, **self.settings}), encoding="utf-8")
            yield from self._save(analyse(inputs), results, seals)

    def _save(self, new: Results, results: BinaryIO, seals: BinaryIO) -> Results:
        synced = time.monotonic()
        for source, document in new:
            line = to_line(document).encode(errors="backslashreplace")
            for file, data in ((results, line), (seals, self._seal(source, line))):
                file.write(data)
                file.flush()
            self.is_empty = False
            if time.monotonic() - synced > _SYNC_SECONDS:
                os.fsync(results.fileno())
                os.fsync(seals.fileno())
                synced = time.monotonic()
            yield source, document
        os.fsync(results.fileno())

    def _seal(self, source: Input, line: bytes, **changed: str) -> bytes:
        d = source.document
        spans = d.events and [(event.start, event.end) for event in d.events]
        asked = json.dumps([self.settings | changed, d.text, d.id, d.lang, d.date, spans, dict(d.meta)])
        return hashlib.sha256(asked.encode() + line).hexdigest()[:32].encode() + b"\n"


def _from_the_earlier_model(count: int) -> str:
    which = "the first document comes" if count == 1 else f"the first {count:,} documents come"
    return (
        f"{which} from the model of an earlier factwhen, which gave no sources and called claims 'happened'; "
        "to redo that part, run this command again without --resume"
    )


@contextmanager
def open_journal(
    folder: Path, settings: dict[str, Any], *, must_match: bool, earlier_model: str | None = None
) -> Iterator[Journal]:
    """The folder goes when the job has succeeded or was refused. `settings` is all that decides the results."""
    from filelock import FileLock, Timeout

    folder.mkdir(exist_ok=True)
    if strangers := {path.name for path in folder.iterdir() if path.name[0] != "."} - {RESULTS, SEALS, JOB}:
        raise FactwhenError(f"{folder}: this name is needed for unfinished results, but it holds {min(strangers)}")
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise FactwhenError(f"{folder}: another run is writing this output") from error
    journal, is_spent, is_new = Journal(folder, settings, earlier_model), False, not (folder / RESULTS).exists()
    try:
        _compare(folder, settings, earlier_model, must_match=must_match)
        yield journal
        is_spent = not journal.is_empty
    except FactwhenError:
        is_spent = is_new  # the same command would be refused again
        raise
    finally:
        lock.release()
        if is_spent or not (journal.results.exists() and journal.results.stat().st_size):
            shutil.rmtree(folder, ignore_errors=True)


def saved_settings(folder: Path) -> dict[str, Any]:
    """Those of the unfinished job in this folder, if there is one."""
    try:
        return dict(json.loads((folder / JOB).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}


def _compare(folder: Path, settings: dict[str, Any], earlier_model: str | None, *, must_match: bool) -> None:
    if not (saved := saved_settings(folder)):
        return
    if earlier_model and saved.get("model") == earlier_model:
        saved["model"] = settings["model"]
    if changed := [key for key, value in {"format": FORMAT, **settings}.items() if saved.get(key) != value]:
        cause = f"{folder} holds an unfinished job that differs in its {' and '.join(changed)}"
        cause += f" (its --date was {saved['date']})" if "date" in changed and saved.get("date") else ""
        if must_match:
            raise FactwhenError(f"{cause}; repeat its command, or leave out --resume to start again")
        warnings.warn(f"{cause}, so this one starts from the beginning", stacklevel=2)
