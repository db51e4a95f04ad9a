"""`factwhen analyze` and `factwhen convert`."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from factwhen.analyzer import Analyzer, explain_events
from factwhen.chronology.selection import Selection
from factwhen.cli.destination import Destination
from factwhen.cli.job import run_job
from factwhen.cli.options import (
    ConfidenceOption,
    DateConfidenceOption,
    DeviceOption,
    FactualityOption,
    FormatOption,
    HeadOption,
    KeepEmptyOption,
    LabelsOption,
    ModelOption,
    OutputOption,
    SinceOption,
    StatusOption,
    ThreadsOption,
    UntilOption,
)
from factwhen.cli.tally import Tally
from factwhen.document import DateOrder, Document, Status
from factwhen.errors import FactwhenError
from factwhen.intake import admit, check_date, check_language
from factwhen.jobs.fingerprint import earlier_fingerprint, fingerprint
from factwhen.jobs.journal import Results
from factwhen.model.config import GENERAL
from factwhen.model.loading import model_folder, read_model
from factwhen.model.model import Model
from factwhen.readers.documents import saved_result
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import STANDARD_INPUT, Input
from factwhen.writers.registry import TABLES

PAGE_CUES = 30
"""A page explains this many events unasked: the first that are not facts."""

Column = Annotated[str | None, typer.Option(metavar="NAME", help="In a table or JSON, if not a usual name.")]


def analyze(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE...",
            help="Text, Markdown, CSV, XLSX, Parquet, JSON, HTML, DOCX, PDF, mail (.eml, .mbox) or FacTA XML, "
            "gzipped too; folders; - for a pipe.",
        ),
    ] = None,
    text: Annotated[str | None, typer.Option(help="Analyse this text.")] = None,
    lang: Annotated[str | None, typer.Option(metavar="en|it", help="Detected if not given.")] = None,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD|today", help="The day of writing; a time and a zone may follow.")
    ] = None,
    text_column: Column = None,
    date_column: Column = None,
    id_column: Column = None,
    date_order: Annotated[
        DateOrder | None, typer.Option(help="Whether 01/02/2024, in a text or a column, has its day or month first.")
    ] = None,
    model: ModelOption = "default",
    head: HeadOption = GENERAL,
    explain: Annotated[bool, typer.Option("--explain", help="Give the words that drove each verdict. Slow.")] = False,
    status: StatusOption = None,
    factuality: FactualityOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    min_confidence: ConfidenceOption = None,
    min_date_confidence: DateConfidenceOption = None,
    format: FormatOption = None,
    labels: LabelsOption = None,
    keep_empty: KeepEmptyOption = False,
    output: OutputOption = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish the interrupted job that was writing -o.")] = False,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
    engine: Annotated[Literal["local", "ray"], typer.Option(help="This process, or Ray Data.")] = "local",
    ray_address: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Ray cluster; without one, a local Ray is started.")
    ] = None,
) -> None:
    """Find the events of a text, and say whether and when each happened, and who says so."""
    is_piped = sys.stdin is not None and not sys.stdin.isatty()
    names = files or ([STANDARD_INPUT] if text is None and is_piped else [])
    if (not names and text is None) or (STANDARD_INPUT in names and sys.stdin is None):
        raise FactwhenError("nothing to analyse: give a file, --text, or - for standard input")
    if text is not None and not text.strip():
        raise FactwhenError("--text: the input is empty")
    if ray_address and engine != "ray":
        raise FactwhenError("--ray-address goes with --engine ray")
    if threads and engine == "ray":
        raise FactwhenError("--threads goes with the local engine; Ray gives each of its workers one core")
    lang, date = None if lang is None else check_language(lang), None if date is None else check_date(date)
    selection = Selection.of(factuality or None, since, until, min_confidence, min_date_confidence, status or None)
    destination = Destination.of(names, output, format, labels, keep_empty=keep_empty)
    if resume and not destination.journal:
        raise FactwhenError("--resume needs the file that the job was writing: give it with -o")

    loaded = read_model(model, device="cpu" if engine == "ray" else device, threads=threads)
    pipe = partial(Analyzer(loaded, head).pipe, explain=explain)
    if engine == "ray":
        from factwhen.integrations.ray import Task, pipe_on_ray

        pipe = partial(pipe_on_ray, Task.of(model, head=head, device=device, explain=explain), address=ray_address)

    def analysed(documents: Iterable[Document]) -> Iterator[Document]:
        return map(selection, pipe(documents))

    tally = Tally(keeps_refusals=destination.format in TABLES)
    columns = Columns(text=text_column, date=date_column, id=id_column, order=date_order)
    typed = [] if text is None else [Input("--text", Document(text), Path("text"))]
    inputs = tally.read(
        [*typed, *names], columns, lambda s: admit(s.document, lang=lang, date=date, date_order=date_order)
    )
    settings = {
        "inputs": [name if name == STANDARD_INPUT else str(Path(name).resolve()) for name in names],
        "model": fingerprint(model_folder(model)),
        "date": date,
        "options": [head, explain, lang, text_column, date_column, id_column, date_order],
        "filters": selection.settings,
    }
    finish = partial(_with_first_cues, loaded, PAGE_CUES if destination.format == "html" and not explain else 0)
    earlier = earlier_fingerprint(model_folder(model)) if resume else None
    run_job(inputs, analysed, finish, tally.outcomes, destination, settings, resume=resume, earlier_model=earlier)
    raise typer.Exit(tally.finish())


def _with_first_cues(model: Model, count: int, results: Results) -> Results:
    for source, document in results:
        wanted = [e for e in document.events or () if count and e.status not in (Status.HAPPENED, None)][:count]
        count -= len(wanted)
        yield source, explain_events(model, document, wanted.__contains__) if wanted else document


def convert(
    files: Annotated[list[str], typer.Argument(metavar="RESULTS...", help="JSONL from 'factwhen analyze'.")],
    status: StatusOption = None,
    factuality: FactualityOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    min_confidence: ConfidenceOption = None,
    min_date_confidence: DateConfidenceOption = None,
    format: FormatOption = None,
    labels: LabelsOption = None,
    keep_empty: KeepEmptyOption = False,
    output: OutputOption = None,
) -> None:
    """Filter saved results, or write them in another format, without analysing them again."""
    selection = Selection.of(factuality or None, since, until, min_confidence, min_date_confidence, status or None)
    destination = Destination.of(files, output, format, labels, keep_empty=keep_empty)
    tally = Tally(keeps_refusals=destination.format in TABLES)
    inputs = tally.read(files, Columns(), lambda source: saved_result(source.document), labelled=True)
    destination.write(((source, selection(source.document)) for source in inputs), tally.outcomes)
    raise typer.Exit(tally.finish())
