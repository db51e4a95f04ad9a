"""The `factwhen` command. Heavy imports wait until their subcommand runs, so that `analyze` starts quickly."""

import os
import sys
import warnings
from typing import Annotated, NoReturn

import typer

from factwhen.cli import data
from factwhen.cli.analyze import analyze, convert
from factwhen.cli.evaluate import evaluate
from factwhen.cli.serve import serve
from factwhen.cli.study import study
from factwhen.cli.tally import complain
from factwhen.cli.timeline import timeline
from factwhen.cli.train import export, train
from factwhen.errors import FactwhenError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (analyze, timeline, convert, serve, evaluate, train, export, study):
    app.command()(command)
app.add_typer(data.app, name="data")


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """For every event in English or Italian text: did it happen, and when?"""
    if version:
        from importlib import metadata

        typer.echo(f"factwhen {metadata.version('factwhen')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main(arguments: list[str] | None = None) -> None:
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            status = app(arguments, prog_name="factwhen", standalone_mode=False)
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, and would report the same.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except typer.TyperException as error:
        _fail(error.format_message(), 2)
    except FactwhenError as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    sys.exit(status)


def _fail(message: str, status: int) -> NoReturn:
    complain(message)
    sys.exit(status)
