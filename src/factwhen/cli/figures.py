"""Printing a model's figures."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from rich import box
from rich.console import Console
from rich.table import Column, Table

from factwhen.evaluation.report import Figure


def print_jsonl(figures: Sequence[Figure]) -> None:
    for figure in figures:
        record = {"corpus": figure.corpus, "split": figure.split, "measure": figure.measure}
        numbers = {"value": figure.estimate.value, "count": figure.count, "interval": figure.estimate.interval}
        about = {"published": figure.published and asdict(figure.published), "model_labelled": figure.is_model_labelled}
        print(json.dumps(record | numbers | about))


def print_tables(figures: Sequence[Figure]) -> None:
    """Figures against a model's labels stand apart from those against people's."""
    console = Console(highlight=False, markup=False)
    sources = list(dict.fromkeys(figure.published.source for figure in figures if figure.published))
    for title, is_model_labelled in (("Corpus", False), ("Model-labelled", True)):
        if own := [figure for figure in figures if figure.is_model_labelled == is_model_labelled]:
            console.print(_table(title, own, sources))
    for number, source in enumerate(sources, 1):
        console.print(f"[{number}] {source}", style="dim")


def _table(title: str, figures: Sequence[Figure], sources: list[str]) -> Table:
    names = ("factwhen", "95%", "Published", "Items")
    columns = (Column(name, justify="right", no_wrap=True) for name in names)
    table = Table(
        f"{title} ({figures[0].split})", "Measure", *columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1)
    )
    for i, figure in enumerate(figures):
        theirs = figure.published
        table.add_row(
            "" if i and figures[i - 1].corpus == figure.corpus else figure.corpus,
            figure.measure,
            f"{figure.estimate.value:.3f}",
            "–".join(f"{end:.2f}".replace("0.", ".") for end in figure.estimate.interval),
            f"{theirs.value:.3f} [{sources.index(theirs.source) + 1}]" if theirs else "",
            f"{figure.count:,}",
        )
    return table
