"""`factwhen timeline`."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from factwhen.chronology.about import is_about
from factwhen.chronology.selection import EVERYTHING, Selection
from factwhen.chronology.timeline import timeline as timeline_of
from factwhen.cli.analysis import Analysis
from factwhen.cli.destination import Destination, check_folder
from factwhen.cli.job import running, with_progress, working
from factwhen.cli.options import (
    ColumnOption,
    DateOption,
    DateOrderOption,
    DeviceOption,
    EngineOption,
    LangOption,
    ModelOption,
    RayAddressOption,
    ResumeOption,
    TextOption,
    ThreadsOption,
)
from factwhen.cli.saved import beside_saved, files_of
from factwhen.cli.tally import Tally
from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.formats.corrections import read_corrections
from factwhen.formats.results import checked_result, is_judged
from factwhen.jobs.journal import Results
from factwhen.jobs.saving import fill_folder
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import Input
from factwhen.writers.registry import TIMELINE_FORMATS
from factwhen.writers.training_data import training_files

_DAY = "YYYY[-MM[-DD]]"


def timeline(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE...", help="Whatever 'factwhen analyze' reads, or the JSONL that it saved."),
    ] = None,
    about: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep only entries in which this person or thing takes part.")
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Keep minor mentions too, and not only key entries.")] = False,
    corrections: Annotated[Path | None, typer.Option(metavar="FILE", help="Apply a reviewer's corrections.")] = None,
    training_data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also write the corrected entries here, as labels.")
    ] = None,
    status: Annotated[
        list[str] | None,
        typer.Option(
            metavar="VALUE,...", help="Keep only these entries: happened, claimed, planned, uncertain, denied."
        ),
    ] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar=_DAY, help="Keep only entries dated from then.")
    ] = None,
    until: Annotated[
        str | None, typer.Option("--until", metavar=_DAY, help="Keep only entries dated up to then.")
    ] = None,
    min_date_confidence: Annotated[
        float | None, typer.Option(metavar="0..1", help="Keep only dates that are this likely; the entries stay.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="|".join(TIMELINE_FORMATS), help="By the output's suffix if not given, or else a table."),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the timeline to this file.")] = None,
    resume: ResumeOption = False,
    text: TextOption = None,
    lang: LangOption = None,
    date: DateOption = None,
    text_column: ColumnOption = None,
    date_column: ColumnOption = None,
    id_column: ColumnOption = None,
    date_order: DateOrderOption = None,
    model: ModelOption = "default",
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
    engine: EngineOption = "local",
    ray_address: RayAddressOption = None,
) -> None:
    """Make one cited chronology of many documents, with an entry for each event."""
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
    ).checked()
    # Whatever could be refused is refused now, and not after an hour's analysis.
    if about is not None:
        is_about(about)
    selection = Selection.of(None, since, until, None, min_date_confidence, status or None)
    reviewed = read_corrections(corrections) if corrections else []
    destination = Destination.of_timeline(analysis.names, output, format, corrections)
    destination.check_resumable(resume)
    if training_data and not corrections:
        raise FactwhenError("--training-data goes with --corrections")
    if training_data:
        check_folder(analysis.names, training_data)

    def checked(source: Input) -> Document:
        return checked_result(source.document) if is_judged(source.document) else analysis.admit(source)

    tally = Tally()
    names: list[str | Input] = [*analysis.typed, *files_of(analysis.names, corrections)]
    inputs = tally.read(names, analysis.columns, checked, keeps_results=True)
    # The journal stays until the output is written, so that a stop while merging loses no analysis.
    with ExitStack() as stack:

        def analysed(rest: Iterable[Input]) -> Results:
            return stack.enter_context(running(analysis.start(EVERYTHING), rest, destination)).results

        with closing(with_progress(beside_saved(inputs, analysed), destination)) as results:
            documents = [document for _, document in results]
        if documents:
            with working("Merging"):
                every = all or destination.is_page
                whole = timeline_of(documents, about=about, all=every, corrections=reviewed, selection=selection)
            destination.write_timeline(whole, corrections=reviewed, all=all)
            if training_data:
                labels = ((name, Path(name), content) for name, content in training_files(whole.corrected))
                fill_folder(training_data, labels, destination.inputs)
        elif not tally.skipped:
            raise FactwhenError("nothing to analyse: there is no document beside the corrections")
    raise typer.Exit(tally.finish())
