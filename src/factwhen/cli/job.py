"""A run over many documents: progress, and saved work."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any

from factwhen.cli.destination import Destination, Outcomes
from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.jobs.journal import Results, open_journal
from factwhen.jobs.saving import put_in_place
from factwhen.readers.inputs import STANDARD_INPUT, Input

Engine = Callable[[Iterable[Document]], Iterator[Document]]


def paired(engine: Engine, inputs: Iterable[Input]) -> Results:
    waiting: deque[Input] = deque()

    def documents() -> Iterator[Document]:
        for source in inputs:
            waiting.append(source)
            yield source.document

    for result in engine(documents()):
        yield waiting.popleft(), result


def run_job(
    inputs: Iterable[Input],
    engine: Engine,
    finish: Callable[[Results], Results],
    outcomes: Outcomes,
    destination: Destination,
    settings: dict[str, Any],
    *,
    resume: bool,
    earlier_model: str | None,
) -> None:
    """`finish` is what the results still need on their way to a format other than JSONL."""
    is_sized = STANDARD_INPUT not in settings["inputs"]
    if not (destination.output and (folder := destination.journal)):
        with closing(_with_progress(paired(engine, inputs), destination, is_sized)) as results:
            destination.write(finish(results), outcomes)
        return
    try:
        with open_journal(folder, settings, must_match=resume, earlier_model=earlier_model) as journal:
            saved = journal.run(inputs, lambda rest: paired(engine, rest))
            with closing(saved), closing(_with_progress(saved, destination, is_sized)) as results:
                if destination.format != "jsonl":
                    destination.write(finish(results), outcomes, journal.folder)
                elif deque(results, maxlen=1):
                    put_in_place(journal.results, destination.output.resolve())
    except (OSError, KeyboardInterrupt) as error:
        if not folder.exists():
            raise
        cause = f"{destination.output}: {error.strerror}" if isinstance(error, OSError) else "interrupted"
        raise FactwhenError(f"{cause}; what is done is in {folder}, and --resume goes on from it") from error


def _with_progress(results: Results, destination: Destination, is_sized: bool) -> Results:
    """A bar by bytes read, on a terminal that the results themselves do not go to."""
    if not sys.stderr.isatty() or (not destination.output and sys.stdout.isatty()):
        yield from results
        return
    from rich.console import Console
    from rich.progress import Progress

    total = sum(path.stat().st_size for path in destination.inputs if path.is_file()) if is_sized else 0
    with Progress(console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task("Reading", total=total or None)
        for count, (source, document) in enumerate(results, 1):
            progress.update(bar, completed=source.bytes_read, description=f"{count:,} documents")
            yield source, document
