"""A run over many documents: progress, and saved work."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any, NamedTuple

from factwhen.cli.destination import Destination, Outcomes
from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.jobs.journal import Journal, Results, open_journal
from factwhen.jobs.saving import put_in_place
from factwhen.readers.inputs import Input

Engine = Callable[[Iterable[Document]], Iterator[Document]]


class Job(NamedTuple):
    engine: Engine
    settings: dict[str, Any]
    """All that decides its results."""
    resume: bool
    earlier_model: str | None


class Run(NamedTuple):
    results: Results
    journal: Journal | None


def paired(engine: Engine, inputs: Iterable[Input]) -> Results:
    waiting: deque[Input] = deque()

    def documents() -> Iterator[Document]:
        for source in inputs:
            waiting.append(source)
            yield source.document

    for result in engine(documents()):
        yield waiting.popleft(), result


@contextmanager
def running(job: Job, inputs: Iterable[Input], destination: Destination) -> Iterator[Run]:
    """Results that are bound for a file are saved beside it as they come, until the block has ended well."""
    if not (folder := destination.journal):
        yield Run(paired(job.engine, inputs), None)
        return
    try:
        with (
            open_journal(folder, job.settings, must_match=job.resume, earlier_model=job.earlier_model) as journal,
            closing(journal.run(inputs, lambda rest: paired(job.engine, rest))) as results,
        ):
            yield Run(results, journal)
    except (OSError, KeyboardInterrupt) as error:
        if not folder.exists():
            raise
        cause = f"{destination.output}: {error.strerror}" if isinstance(error, OSError) else "interrupted"
        raise FactwhenError(f"{cause}; what is done is in {folder}, and --resume goes on from it") from error


def run_job(
    job: Job,
    inputs: Iterable[Input],
    finish: Callable[[Results], Results],
    outcomes: Outcomes,
    destination: Destination,
) -> None:
    """`finish` is what the results still need on their way to a format other than JSONL."""
    with running(job, inputs, destination) as run, closing(with_progress(run.results, destination)) as results:
        if not (run.journal and destination.output and destination.format == "jsonl"):
            destination.write(finish(results), outcomes, run.journal.folder if run.journal else None)
        elif deque(results, maxlen=1):
            put_in_place(run.journal.results, destination.output.resolve())


def with_progress(results: Results, destination: Destination) -> Results:
    """A bar by bytes read, on a terminal that the results themselves do not go to meanwhile."""
    if not sys.stderr.isatty() or (destination.streams and not destination.output and sys.stdout.isatty()):
        yield from results
        return
    from rich.console import Console
    from rich.progress import Progress

    total = 0 if destination.is_piped else sum(path.stat().st_size for path in destination.inputs if path.is_file())
    with Progress(console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task("Reading", total=total or None)
        for count, (source, document) in enumerate(results, 1):
            progress.update(bar, completed=source.bytes_read, description=f"{count:,} documents")
            yield source, document


def working(what: str) -> AbstractContextManager[object]:
    """A sign of life, for work whose length is unknown."""
    from rich.console import Console

    return Console(stderr=True, soft_wrap=True).status(what) if sys.stderr.isatty() else nullcontext()
