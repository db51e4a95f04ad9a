"""Saved results among the inputs of a run. They go round the model and the journal."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from factwhen.formats.results import is_judged
from factwhen.jobs.journal import Results
from factwhen.readers.folders import files_in
from factwhen.readers.inputs import STANDARD_INPUT, Input


def files_of(names: Iterable[str], corrections: Path | None) -> Iterator[str]:
    """A folder may hold the corrections, which are no document."""
    for name in names:
        if name == STANDARD_INPUT or not Path(name).is_dir():
            yield name
            continue
        paths, notes = files_in(Path(name))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        yield from (str(path) for path in paths if not (corrections and path.resolve() == corrections.resolve()))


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
