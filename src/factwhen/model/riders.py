"""The networks that ride on an encoder's states and read a whole document: the ranker, and the role labeller.

Each is two files in a model's folder: an ONNX graph, and a record of what it reads. A model that lacks one borrows the
default model's, and the default's encoder with it.
"""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from factwhen.errors import FactwhenError
from factwhen.model.folder import checksum, checksums_in
from factwhen.model.runtime import Floats, Outputs

FORMAT = 1
Run = Callable[[Mapping[str, Any]], Outputs]
Loaded = TypeVar("Loaded")


class Calibration(NamedTuple):
    """Platt's scaling: a line over the log odds."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, chances: Floats) -> Floats:
        own = chances.clip(1e-6, 1 - 1e-6)
        return np.asarray(1 / (1 + np.exp(-self.slope * np.log(own / (1 - own)) - self.intercept)))


@dataclass(frozen=True)
class Ranker:
    run: Run
    calibration: Calibration
    is_borrowed: bool = False


@dataclass(frozen=True)
class Labeller:
    run: Run
    layers: frozenset[str]
    """Those that it learned."""
    is_borrowed: bool = False


@dataclass(frozen=True)
class Rider(Generic[Loaded]):
    stem: str
    title: str
    load: Callable[[Run, Mapping[str, Any]], Loaded]
    """From its graph and its record."""

    @property
    def graph(self) -> str:
        return f"{self.stem}.onnx"

    @property
    def record(self) -> str:
        return f"{self.stem}.json"

    def is_in(self, folder: Path) -> bool:
        return (folder / self.record).exists() or (folder / self.graph).exists()

    def seal(self, folder: Path, model: Path, record: Mapping[str, Any]) -> None:
        """For a graph that is written. `model` is the folder of the model whose states it reads."""
        sealed = {"format": FORMAT, **record, "sha256": checksum(folder / self.graph), "reads": checksums_in(model)}
        (folder / self.record).write_text(json.dumps(sealed, indent=2) + "\n", encoding="utf-8")

    def carry(self, folder: Path, out: Path, model: Path) -> None:
        """Copy it, if there is one, to serve a `model` that has the same states, as an export has but for rounding."""
        if self.is_in(folder):
            shutil.copyfile(folder / self.graph, out / self.graph)
            self.seal(out, model, json.loads((folder / self.record).read_bytes()))

    def read(self, folder: Path) -> Loaded:
        from factwhen.model.onnx_runtime import Graph

        try:
            record = json.loads((folder / self.record).read_bytes())
            if record["format"] != FORMAT:
                raise FactwhenError(
                    f"{folder}: {self.title} format {record['format']}, but this factwhen reads {FORMAT}; upgrade it"
                )
            if checksum(folder / self.graph) != record["sha256"]:
                raise FactwhenError(
                    f"{folder}: damaged model: {self.graph} does not match its checksum in {self.record}"
                )
            if record["reads"] != checksums_in(folder):
                raise FactwhenError(
                    f"{folder}: its {self.title} was trained on another model; delete it, or train it again"
                )
            return self.load(Graph(folder / self.graph).run, record)
        except FileNotFoundError as error:
            raise FactwhenError(f"{folder}: damaged model: {Path(error.filename).name} is missing") from error
        except FactwhenError:
            raise
        except (ValueError, KeyError, TypeError) as error:
            raise FactwhenError(
                f"{folder / self.record}: damaged, or not a {self.title}'s record: {error!r}"
            ) from error


RANKER = Rider(
    "ranker", "ranker", lambda run, own: Ranker(run, Calibration(*map(float, (own["slope"], own["intercept"]))))
)
LABELLER = Rider("roles", "role labeller", lambda run, own: Labeller(run, frozenset(own["layers"])))
RIDERS = (RANKER, LABELLER)
