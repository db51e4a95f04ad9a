"""What a run leaves: a CSV of predictions, and beside it a JSON record of each cell's settings and figures."""

import csv
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from factwhen.errors import FactwhenError
from factwhen.jobs.saving import replacing

FORMAT = 1
HEADER = ["corpus", "split", "item", "score"]


def write_predictions(path: Path, corpus: str, split: int | str, scores: Mapping[str, float]) -> None:
    """Put one test set's scores into the file, in place of any that it has."""
    rows = []
    if path.exists():
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            header, *rows = [row for row in csv.reader(file) if row] or [[]]
        if header != HEADER:
            raise FactwhenError(f"{path}: not a file of predictions, whose first line is {','.join(HEADER)}")
    rows = [row for row in rows if row[:2] != [corpus, str(split)]]
    rows += [[corpus, str(split), item, f"{score:z.2f}"] for item, score in scores.items()]
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as output:
        csv.writer(output, lineterminator="\n").writerows([HEADER, *sorted(rows, key=lambda row: row[:2])])


def read_cells(path: Path) -> dict[str, Any]:
    """The finished cells, by name."""
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        if record["format"] == FORMAT and all("settings" in cell for cell in record["cells"].values()):
            return dict(record["cells"])
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise FactwhenError(f"{path}: not the record of a run in format {FORMAT}; delete it to run its cells again")


def write_cell(path: Path, name: str, cell: Mapping[str, Any]) -> None:
    cells = read_cells(path) | {name: cell}
    with replacing(path) as file:
        file.write(json.dumps({"format": FORMAT, "cells": dict(sorted(cells.items()))}, indent=1) + "\n")


def rounded(values: Sequence[float]) -> list[float]:
    return [round(value, 3) for value in values]
