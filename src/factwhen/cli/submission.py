"""`factwhen evaluate --gold PATH --system PATH`: the FacTA scorer's report."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typer
from rich.table import Column

from factwhen.errors import FactwhenError
from factwhen.evaluation.facta import Scores, Unmatched, score
from factwhen.evaluation.metrics import Counts
from factwhen.readers.inputs import read_inputs
from factwhen.views.terminal import console_on, plain, table_of

_SUBTASKS = {1: ("Factuality profiling", "factuality profiles"), 2: ("Temporal anchoring", "anchors")}
_RANKING = ("factuality value", "anchors")


def score_submission(gold: Path, system: Path, format: str) -> None:
    expected, found = (list(read_inputs(str(path), labelled=True)) for path in (gold, system))
    scores = score(expected, found)
    if not scores.measures:
        raise FactwhenError(f"{gold}: the gold has no factuality profiles and no anchors, so there is nothing to score")
    if format == "jsonl":
        for record in _records(scores):
            typer.echo(json.dumps(record))
    else:
        _print_report(scores)


def _records(scores: Scores) -> Iterator[dict[str, Any]]:
    for measure in scores.measures:
        about, counts = {"subtask": measure.subtask, "measure": measure.name, "value": measure.value}, measure.counts
        yield about | {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1} | asdict(counts)
    if five := scores.five_values:
        yield {"subtask": 1, "measure": "five-value accuracy", "value": None, "accuracy": five.recall} | asdict(five)
    for name, counts in (("documents", scores.documents), ("events", scores.events)):
        yield {"measure": name} | _tally(counts)
    for item in scores.unmatched:
        yield {
            item.kind: "document" if item.is_whole else "events",
            "id": item.source.document.id,
            "place": item.source.place,
            "events": [{"start": event.start, "end": event.end, "text": event.text} for event in item.events],
        }


def _tally(counts: Counts) -> dict[str, int]:
    return {"matched": counts.correct, "missing": counts.gold - counts.correct, "extra": counts.system - counts.correct}


def _print_report(scores: Scores) -> None:
    console = console_on(sys.stdout)
    for subtask, (title, labels) in _SUBTASKS.items():
        table = table_of(
            Column(f"{subtask}. {title}"),
            *(Column(name, justify="right") for name in ("P", "R", "F1", "Right", "System", "Gold")),
        )
        for measure in (measure for measure in scores.measures if measure.subtask == subtask):
            counts = measure.counts
            ratios = [f"{ratio:.3f}" for ratio in (counts.precision, counts.recall, counts.f1)]
            table.add_row(
                f"  {measure.value}" if measure.value else measure.name + " (ranking)" * (measure.name in _RANKING),
                *(ratios if counts.system or counts.gold else ["-"] * 3),
                *(f"{number:,}" for number in (counts.correct, counts.system, counts.gold)),
            )
        console.print(table if table.rows else f"{subtask}. {title}: not scored, as the gold has no {labels}.")
        if subtask == 1 and (five := scores.five_values):
            typer.echo(f"Five-value accuracy (2016): {five.recall:.3f}, {five.correct:,} of {five.gold:,}")
        typer.echo()
    for name, counts in (("Documents", scores.documents), ("Events", scores.events)):
        typer.echo(f"{name}: {', '.join(f'{number:,} {kind}' for kind, number in _tally(counts).items())}")
    for item in scores.unmatched:
        typer.echo(plain(_describe(item)))


def _describe(item: Unmatched) -> str:
    name = item.source.document.id
    where = item.source.place + ("" if name is None or str(name) in item.source.place else f" ({name})")
    if item.is_whole:
        return f"{item.kind.capitalize()} document: {where}, with {len(item.events):,} of the {item.kind} events"
    events = ", ".join(f"{event.text[:40]!r} at {event.start}..{event.end}" for event in item.events)
    return f"{item.kind.capitalize()} events of {where}: {events}"
