"""A ranker's two files: an ONNX graph, and a record of what it reads and how it is calibrated."""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from factwhen.errors import FactwhenError
from factwhen.model.folder import RANKER_GRAPH, RANKER_RECORD, checksum, checksums_in
from factwhen.model.runtime import Floats, Outputs

FORMAT = 1
PACKAGED_RANKER = Path(__file__).parent / "default-ranker"
"""It reads the default model's encoder, and serves every model that has no ranker of its own."""


class Calibration(NamedTuple):
    """Platt's scaling: a line over the log odds."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, chances: Floats) -> Floats:
        own = chances.clip(1e-6, 1 - 1e-6)
        return np.asarray(1 / (1 + np.exp(-self.slope * np.log(own / (1 - own)) - self.intercept)))


@dataclass(frozen=True)
class Ranker:
    run: Callable[[Mapping[str, Any]], Outputs]
    calibration: Calibration


def has_ranker(folder: Path) -> bool:
    return (folder / RANKER_RECORD).exists() or (folder / RANKER_GRAPH).exists()


def write_record(folder: Path, calibration: Calibration, history: Mapping[str, Any]) -> None:
    """Seal a graph that is written."""
    record = {"format": FORMAT, "sha256": checksum(folder / RANKER_GRAPH), **calibration._asdict(), **history}
    (folder / RANKER_RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def carry_ranker(trained: Path, exported: Path) -> None:
    """An export's states are its model's, to within rounding."""
    record = json.loads((trained / RANKER_RECORD).read_bytes()) | {"reads": checksums_in(exported)}
    shutil.copyfile(trained / RANKER_GRAPH, exported / RANKER_GRAPH)
    (exported / RANKER_RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def read_ranker(folder: Path, model: Path) -> Ranker:
    """`model` is the folder of the model whose states it is to read."""
    from factwhen.model.onnx_runtime import Graph

    try:
        record = json.loads((folder / RANKER_RECORD).read_bytes())
        if record["format"] != FORMAT:
            raise FactwhenError(
                f"{folder}: ranker format {record['format']}, but this factwhen reads {FORMAT}; upgrade it"
            )
        calibration = Calibration(*(float(record[name]) for name in Calibration._fields))
        is_whole = checksum(folder / RANKER_GRAPH) == record["sha256"]
        is_its_own = record["reads"] == checksums_in(model)
    except FileNotFoundError as error:
        raise FactwhenError(f"{folder}: damaged model: {Path(error.filename).name} is missing") from error
    except FactwhenError:
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise FactwhenError(f"{folder / RANKER_RECORD}: damaged, or not a ranker's record: {error!r}") from error
    if not is_whole:
        raise FactwhenError(f"{folder}: damaged model: {RANKER_GRAPH} does not match its checksum in {RANKER_RECORD}")
    if not is_its_own:
        raise FactwhenError(f"{folder}: its ranker was trained on another model; delete it, or train it again")
    return Ranker(Graph(folder / RANKER_GRAPH).run, calibration)
