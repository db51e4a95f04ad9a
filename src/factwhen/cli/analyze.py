"""`factwhen analyze` and `factwhen convert`."""

from functools import partial
from typing import Annotated

import typer

from factwhen.analyzer import explain_events
from factwhen.chronology.selection import Selection
from factwhen.cli.analysis import Analysis
from factwhen.cli.destination import Destination
from factwhen.cli.job import run_job
from factwhen.cli.options import (
    ColumnOption,
    ConfidenceOption,
    DateConfidenceOption,
    DateOption,
    DateOrderOption,
    DeviceOption,
    EngineOption,
    FactualityOption,
    FormatOption,
    HeadOption,
    KeepEmptyOption,
    LabelsOption,
    LangOption,
    ModelOption,
    OutputOption,
    RayAddressOption,
    ResumeOption,
    SinceOption,
    StatusOption,
    TextOption,
    ThreadsOption,
    UntilOption,
)
from factwhen.cli.tally import Tally
from factwhen.document import Document, Status
from factwhen.formats.results import checked_result
from factwhen.jobs.journal import Results, saved_settings
from factwhen.model.config import GENERAL
from factwhen.model.model import Model
from factwhen.readers.documents import saved_result
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import Input
from factwhen.writers.registry import OF_ENTRIES, TABLES

PAGE_CUES = 30
"""A page explains this many events unasked: the first that are not facts."""


def analyze(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE...",
            help="Text, Markdown, CSV, XLSX, Parquet, JSON, HTML, DOCX, PDF, mail (.eml, .mbox) or FacTA XML, "
            "gzipped too; folders; - for a pipe.",
        ),
    ] = None,
    text: TextOption = None,
    lang: LangOption = None,
    date: DateOption = None,
    text_column: ColumnOption = None,
    date_column: ColumnOption = None,
    id_column: ColumnOption = None,
    date_order: DateOrderOption = None,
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
    resume: ResumeOption = False,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
    engine: EngineOption = "local",
    ray_address: RayAddressOption = None,
) -> None:
    """Find the events of a text, and say whether and when each happened, and who says so."""
    analysis = Analysis(
        names=files or [],
        text=text,
        lang=lang,
        date=date,
        columns=Columns(text=text_column, date=date_column, id=id_column, order=date_order),
        model=model,
        device=device,
        threads=threads,
        engine=engine,
        ray_address=ray_address,
        resume=resume,
        head=head,
        explain=explain,
    ).checked()
    selection = Selection.of(factuality or None, since, until, min_confidence, min_date_confidence, status or None)
    destination = Destination.of(analysis.names, output, format, labels, selection, keep_empty=keep_empty)
    destination.check_resumable(resume)

    # The first release filtered even a page's events before it saved them, and such a job goes on as it began.
    begun = saved_settings(destination.journal) if resume and destination.journal else {}
    job = analysis.start(selection if begun.get("filters") == selection.settings else destination.event_filter)
    tally = Tally(keeps_refusals=destination.format in TABLES)
    inputs = tally.read([*analysis.typed, *analysis.names], analysis.columns, analysis.admit)
    cues = PAGE_CUES if destination.is_page and not explain else 0
    run_job(job, inputs, partial(_with_first_cues, analysis.loaded, cues), tally.outcomes, destination)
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
    destination = Destination.of(files, output, format, labels, selection, keep_empty=keep_empty)
    tally = Tally(keeps_refusals=destination.format in TABLES)

    def checked(source: Input) -> Document:
        result = saved_result(source.document)
        return checked_result(result) if destination.format in OF_ENTRIES else result

    inputs = tally.read(files, Columns(), checked, labelled=True)
    destination.write(((own, destination.event_filter(own.document)) for own in inputs), tally.outcomes)
    raise typer.Exit(tally.finish())
