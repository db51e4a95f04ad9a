"""Saved results among the inputs of a run. They go round the model and the journal."""

import re
import sys
import warnings
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import cast

from factwhen.document import Document
from factwhen.jobs.journal import Results
from factwhen.readers.folders import files_in, unpacked
from factwhen.readers.inputs import STANDARD_INPUT, Input
from factwhen.readers.registry import JSON, SUFFIXES
from factwhen.readers.streams import BUFFER

_RESULT = re.compile(rb'[\s\xef\xbb\xbf\xff\xfe\[]*+\{.*?"schema"\s*:\s*\d', re.DOTALL)
_GZIP_WINDOW = 31


def files_of(names: Iterable[str], corrections: Path | None) -> Iterator[str]:
    """A folder may hold both kinds, so its files are read one by one. It may hold the corrections too."""
    for name in names:
        if name == STANDARD_INPUT or not Path(name).is_dir():
            yield name
            continue
        paths, notes = files_in(Path(name))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        yield from (str(path) for path in paths if not (corrections and path.resolve() == corrections.resolve()))


def may_hold_results(name: str) -> bool:
    """By its first bytes. A record in it that has no verdicts is still analysed."""
    path = Path(name)
    with suppress(OSError, zlib.error):  # its reader will say what is wrong
        if name == STANDARD_INPUT:
            head = cast(BufferedReader, sys.stdin.buffer).peek()
        elif path.is_file() and unpacked(path).suffix.lower() not in {*SUFFIXES} - {*JSON, ".txt"}:
            with path.open("rb") as file:
                head = file.read(BUFFER)
        else:
            return False
        head = zlib.decompressobj(_GZIP_WINDOW).decompress(head, BUFFER) if head.startswith(b"\x1f\x8b") else head
        return bool(_RESULT.match(head.replace(b"\0", b"")))
    return False


def is_judged(document: Document) -> bool:
    """Given events are read without their labels, so only a result's have any."""
    events = document.events
    return events is not None and (not events or any(e.status or e.score is not None or e.confidence for e in events))


def beside_saved(inputs: Iterable[Input], analyse: Callable[[Iterable[Input]], Results]) -> Results:
    """Every input with its result, in order. `analyse` is not called unless an input needs it."""
    rest = iter(inputs)
    for first in rest:
        if not is_judged(first.document):
            break
        yield first, first.document
    else:
        return
    waiting: deque[Input] = deque()

    def unjudged() -> Iterator[Input]:
        for source in chain([first], rest):
            waiting.append(source)
            if not is_judged(source.document):
                yield source

    for source, result in analyse(unjudged()):
        while (earlier := waiting.popleft()) is not source:
            yield earlier, earlier.document
        yield source, result
    yield from ((source, source.document) for source in waiting)
