"""The state of an unfinished run, so that it resumes after a kill."""

import json
import os
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from factwhen.errors import FactwhenError
from factwhen.model.network import Learning

FORMAT = 2


@dataclass
class Progress:
    run: str = ""
    """A digest of the recipe and its data, where the checkpoint's path does not tell them."""
    batch: int = 0
    history: list[dict[str, float]] = field(default_factory=list)
    """The dev figures after each epoch."""
    best: dict[str, Tensor] = field(default_factory=dict)
    weights: dict[str, Tensor] = field(default_factory=dict)
    moments: dict[str, dict[str, Tensor]] = field(default_factory=dict)
    """The optimiser's state, by the weight's name."""

    @property
    def means(self) -> list[float]:
        return [fmean(figures.values() or [0]) for figures in self.history]

    def restore(self, network: Learning, optimizer: torch.optim.Optimizer) -> None:
        """Hand over the stored weights and moments."""
        network.load_state_dict(self.weights, strict=False)
        state = {i: self.moments[name] for i, name in enumerate(_names(optimizer)) if name in self.moments}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        self.weights, self.moments = {}, {}


Migration = Callable[[Progress, dict[str, Any]], Progress]
"""From the tensors of format 1 under their old names, and its record, to today's."""


def read_checkpoint(path: Path, migrate: Migration) -> Progress | None:
    if not path.exists():
        return None
    try:
        with safe_open(path, "pt") as file:
            version, record = int(file.metadata()["format"]), json.loads(file.metadata()["progress"])
        if version > FORMAT:
            raise FactwhenError(f"{path}: checkpoint format {version} is from a newer factwhen; upgrade it")
        stored = Progress(batch=record["batch"], moments=defaultdict(dict))
        for key, tensor in load_file(path).items():
            kind, _, name = key.partition("/")
            if kind == "optimizer":
                name, _, moment = name.rpartition("/")
                stored.moments[name][moment] = tensor.clone()
            else:
                (stored.best if kind == "best" else stored.weights)[name] = tensor.clone()
        if version == 1:
            return migrate(stored, record)
        stored.run, stored.history = record["run"], record["history"]
        return stored
    except FactwhenError:
        raise
    except (SafetensorError, FileNotFoundError, ValueError, LookupError, TypeError) as error:
        raise FactwhenError(f"{path}: damaged checkpoint ({error}); delete it to start again") from error


def save_checkpoint(
    path: Path, progress: Progress, network: Learning | None = None, optimizer: torch.optim.Optimizer | None = None
) -> None:
    """A finished run needs neither its last weights nor its optimiser."""
    tensors = {f"best/{name}": weight for name, weight in progress.best.items()}
    if network and optimizer:
        tensors |= {f"weight/{name}": weight.detach() for name, weight in network.learning().items()}
        names = _names(optimizer)
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{names[index]}/{moment}": value for moment, value in state.items()}
    record = {"run": progress.run, "batch": progress.batch, "history": progress.history}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_whole(tensors, path, {"format": str(FORMAT), "progress": json.dumps(record)})


def _names(optimizer: torch.optim.Optimizer) -> list[str]:
    return [name for group in optimizer.param_groups for name in group["param_names"]]


def save_whole(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str] | None = None) -> None:
    """Write the file completely or leave the old one."""
    partial = path.with_suffix(".partial")
    save_file({name: tensor.cpu().contiguous() for name, tensor in tensors.items()}, partial, metadata)
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(path)
