"""`factwhen study`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from factwhen.cli.options import DataOption
from factwhen.errors import FactwhenError, needs_extra


def study(
    data: DataOption = None,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FOLDER", help="Where the report goes.")] = Path(
        "runs/study"
    ),
    model: Annotated[
        str | None, typer.Option(metavar="NAME|FOLDER", help="The model to study; 'default' unless given.")
    ] = None,
    predictions: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Instead of a model: CSV of corpus,split,item,score. Repeat to average runs."
        ),
    ] = None,
    labels: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A copy of errors.csv with its categories filled in. Give two to compare."),
    ] = None,
) -> None:
    """Repeat the analyses of Jiang & de Marneffe (2021) on a model."""
    from rich.console import Console

    from factwhen.corpora.splits import Corpora

    if model is not None and predictions:
        raise typer.BadParameter("give --model or --predictions, not both")
    if len(labels or ()) > 2:
        raise typer.BadParameter("give --labels once or twice")
    if out.exists() and not out.is_dir():
        raise FactwhenError(f"{out}: this is a file, and --out needs a folder")
    with needs_extra("study"):
        from factwhen.paper.study.run import run_study
    Corpora(data)  # refuses a folder that is unnamed or missing
    root = data or Path(os.environ["FACTWHEN_DATA"])
    with Console(stderr=True).status("Starting") as status:
        run_study(root, out, predictions or model or "default", labels or (), status.update)
    typer.echo(f"The report is {out / 'report.html'}, and its figures are in {out / 'results.json'}.", err=True)
