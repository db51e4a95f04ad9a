"""The state of an unfinished run, so that it resumes after a kill."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from factwhen.errors import FactwhenError
from factwhen.model.network import Network

CHECKPOINT = "checkpoint.safetensors"
FORMAT = 1


@dataclass
class Progress:
    run: str
    """A digest of the recipe and its data."""
    epoch: int = 0
    batch: int = 0
    history: list[dict[str, float]] = field(default_factory=list)
    """The dev figures after each epoch."""
    temperature: float = 1.0
    """The best epoch's."""


def save_checkpoint(folder: Path, network: Network, optimizer: torch.optim.Optimizer, progress: Progress) -> None:
    tensors = {f"weight/{name}": weight.detach() for name, weight in network.named_parameters() if weight.requires_grad}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{key}": value for key, value in state.items()}
    save_whole(tensors, folder / CHECKPOINT, {"format": str(FORMAT), "progress": json.dumps(asdict(progress))})


def restore_checkpoint(folder: Path, network: Network, optimizer: torch.optim.Optimizer, run: str) -> Progress:
    """Put the network and the optimizer as the checkpoint has them, if there is one."""
    path = folder / CHECKPOINT
    if not path.exists():
        return Progress(run)
    try:
        with safe_open(path, "pt") as file:
            progress = Progress(**json.loads(file.metadata()["progress"]))
        tensors = load_file(path)
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise FactwhenError(f"{path}: damaged checkpoint ({error}); delete it to start again") from error
    if progress.run != run:
        raise FactwhenError(f"{folder} holds an unfinished run of another recipe or other data; choose another --out")
    weights: dict[str, Tensor] = {}
    state: dict[int, dict[str, Tensor]] = {}
    for name, tensor in tensors.items():
        match name.split("/"):
            case ["weight", key]:
                weights[key] = tensor
            case ["optimizer", index, key]:
                state.setdefault(int(index), {})[key] = tensor.clone()
    network.load_state_dict(weights, strict=False)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return progress


def save_whole(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str] | None = None) -> None:
    """Write the file completely or leave the old one."""
    partial = path.with_suffix(".partial")
    save_file({name: tensor.cpu().contiguous() for name, tensor in tensors.items()}, partial, metadata)
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(path)
