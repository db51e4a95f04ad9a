"""`factwhen train` and `factwhen export`."""

import tomllib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from factwhen.cli.options import DataOption
from factwhen.errors import needs_extra

_LOG_EVERY = 100


def _keys(recipe: Path) -> Collection[str]:
    with suppress(ValueError):  # the recipe's reader says what is wrong
        return tomllib.loads(recipe.read_text(encoding="utf-8-sig"))
    return ()


def train(
    recipe: Annotated[Path, typer.Argument(metavar="RECIPE", help="A TOML recipe.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FOLDER", help="Where the model goes; runs/RECIPE by default.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Train a model, its ranker or its role labeller, or the 2021 paper's regimes. The same command resumes."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with needs_extra("train"):
        from factwhen.paper.regimes.grid import run_grid
        from factwhen.training import trainer
        from factwhen.training.labelling.trainer import train_labeller
        from factwhen.training.loop import Validated
        from factwhen.training.ranking.trainer import train_ranker

    keys = _keys(recipe)
    kind = next((key for key in ("regimes", "ranker", "roles") if key in keys), None)
    run = {"regimes": run_grid, "ranker": train_ranker, "roles": train_labeller, None: trainer.train}[kind]
    out = out or Path("runs") / recipe.stem
    console = Console(stderr=True, highlight=False, markup=False)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Reading the data and the encoder", total=None)
        losses: list[float] = []
        for report in run(recipe, out, data):
            if isinstance(report, str):
                console.print(report, soft_wrap=True)
                losses.clear()
                continue
            if isinstance(report, Validated):
                figures = ", ".join(f"{name} {value:.3f}" for name, value in report.figures.items())
                console.print(f"Epoch {report.epoch}, dev: {figures}" + " (best so far)" * report.is_best)
                progress.reset(bar)
                continue
            losses = [*losses[1 - _LOG_EVERY :], report.loss]
            status = f"Epoch {report.epoch}, loss {sum(losses) / len(losses):.3f}"
            progress.update(bar, description=status, completed=report.batch, total=report.batches)
            if not console.is_terminal and (len(losses) == 1 or report.batch % _LOG_EVERY == 0):
                console.print(f"{status}, batch {report.batch} of {report.batches}")
    if kind in ("ranker", "roles"):
        console.print(
            f"The model, with the best epoch's {'ranker' if kind == 'ranker' else 'role labeller'}, is in {out}."
        )
    elif not kind:
        console.print(f"The best epoch's model is in {out}. For use without torch: factwhen export {out}")


def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A folder that 'factwhen train' wrote.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FOLDER", help="Where it goes; FOLDER-onnx by default.")
    ] = None,
) -> None:
    """Write a trained model as int8 ONNX, which runs without torch."""
    with needs_extra("train"):
        from factwhen.training import export as exporter

    out = out or Path(f"{folder.resolve()}-onnx")
    exporter.export(folder, out)
    typer.echo(f"The exported model is in {out}.", err=True)
