"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from factwhen.document import DateOrder
from factwhen.writers.registry import FORMATS

TextOption = Annotated[str | None, typer.Option(help="Analyse this text.")]
LangOption = Annotated[str | None, typer.Option(metavar="en|it", help="Detected if not given.")]
DateOption = Annotated[
    str | None, typer.Option(metavar="YYYY-MM-DD|today", help="The day of writing; a time and a zone may follow.")
]
ColumnOption = Annotated[str | None, typer.Option(metavar="NAME", help="In a table or JSON, if not a usual name.")]
DateOrderOption = Annotated[
    DateOrder | None, typer.Option(help="Whether 01/02/2024, in a text or a column, has its day or month first.")
]

ModelOption = Annotated[str, typer.Option(metavar="NAME|FOLDER", help="'default', 'accurate' or a model folder.")]
HeadOption = Annotated[str, typer.Option(metavar="CORPUS", help="Score on this corpus's scale, such as cb.")]
DeviceOption = Annotated[Literal["auto", "cpu", "cuda"], typer.Option(help="Where the model runs.")]
ThreadsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="How many cores to use; by default, all that are allowed.")
]
EngineOption = Annotated[Literal["local", "ray"], typer.Option(help="This process, or Ray Data.")]
RayAddressOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Ray cluster; without one, a local Ray is started.")
]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Finish the interrupted job that was writing -o.")]
DataOption = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="The corpora's folder, if FACTWHEN_DATA does not name it.")
]

FormatOption = Annotated[
    str | None, typer.Option(metavar="|".join(FORMATS), help="By the output's suffix if not given, or else a table.")
]
LabelsOption = Annotated[
    Literal["2015", "2016"] | None,
    typer.Option(help="Which FacTA edition's labels XML gets: the input's, or else 2015."),
]
KeepEmptyOption = Annotated[
    bool, typer.Option("--keep-empty", help="In CSV, XLSX or Parquet, give a document with no event a row too.")
]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write the results to this file; XML also to a folder.")
]

StatusOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="VALUE,...", help="Keep only these events: happened, claimed, planned, uncertain, denied, none."
    ),
]
FactualityOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="VALUE,...",
        help="Keep only events that are this to their source: factual, counterfactual, non_factual, none.",
    ),
]
SinceOption = Annotated[
    str | None,
    typer.Option("--since", metavar="YYYY[-MM[-DD]]", help="Keep only events, denials too, dated from then."),
]
UntilOption = Annotated[
    str | None,
    typer.Option("--until", metavar="YYYY[-MM[-DD]]", help="Keep only events, denials too, dated up to then."),
]
ConfidenceOption = Annotated[
    float | None, typer.Option(metavar="0..1", help="Keep only events whose factuality is this likely to be right.")
]
DateConfidenceOption = Annotated[
    float | None,
    typer.Option(metavar="0..1", help="Keep only dates and bounds that are this likely to be right; the events stay."),
]
