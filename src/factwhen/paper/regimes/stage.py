"""One stage of training, with the paper's optimiser and stopping rule. It resumes from its checkpoint."""

import json
import random
import time
from collections.abc import Generator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from factwhen.errors import FactwhenError
from factwhen.paper.regimes.network import NLI_HEAD, Example, Network, even_batches
from factwhen.paper.regimes.recipe import Settings
from factwhen.training.checkpoint import save_whole
from factwhen.training.trainer import Step, Validated, has_bf16

FORMAT = 1
CHECKPOINT_SECONDS = 300.0
CLIP = 5.0
PLATEAU = 2
"""The rate halves after this many epochs without a gain."""
WARM_UP = 0.1
_POOL = 16
"""So many batches are drawn together and cut by length, which saves padding."""


@dataclass(frozen=True)
class Task:
    """What one head learns from."""

    train: Sequence[Example]
    dev: Sequence[Example]
    batch_size: int


@dataclass
class Progress:
    batch: int = 0
    history: list[float] = field(default_factory=list)
    """The dev criterion after each epoch."""
    is_finished: bool = False


def fit(
    network: Network, tasks: Mapping[str, Task], settings: Settings, seed: int, checkpoint: Path, *, keep: bool
) -> Generator[Step | Validated, None, list[float]]:
    """Leave the network at its best epoch, and return the dev history. `keep` saves the result for a later call."""
    weights = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.Adam(weights.values(), amsgrad=True, fused=True)
    progress, best = _restore(checkpoint, network, optimizer)
    if not progress.is_finished:
        with _precision(network):
            network.remember([example for task in tasks.values() for example in task.train])
    saved = time.monotonic()
    while not progress.is_finished and not should_stop(progress.history, settings):
        epoch = len(progress.history)
        batches = epoch_batches(tasks, random.Random(f"{seed} {epoch}"))
        network.train()
        while progress.batch < len(batches):
            torch.manual_seed(hash((seed, epoch, progress.batch)))
            optimizer.param_groups[0]["lr"] = rate(settings, progress.history, (progress.batch + 0.5) / len(batches))
            loss = _step(network, optimizer, batches[progress.batch])
            progress.batch += 1
            if time.monotonic() - saved >= CHECKPOINT_SECONDS:
                _save(checkpoint, progress, best, weights, optimizer)
                saved = time.monotonic()
            yield Step(epoch + 1, progress.batch, len(batches), loss)
        figures = {name: criterion(network, task.dev) for name, task in tasks.items()}
        progress.history.append(fmean(figures.values()))
        progress.batch = 0
        if is_best := _since_best(progress.history) == 0:
            best = {name: weight.detach().to("cpu", copy=True) for name, weight in weights.items()}
        yield Validated(epoch + 1, figures, is_best)
    network.load_state_dict(best, strict=False)
    if keep and not progress.is_finished:
        _save(checkpoint, Progress(0, progress.history, is_finished=True), best, {}, None)
    return progress.history


def should_stop(history: Sequence[float], settings: Settings) -> bool:
    """Section 4: at the cap, or when the criterion has not risen for more than `patience` epochs."""
    return len(history) >= settings.epochs or _since_best(history) > settings.patience


def rate(settings: Settings, history: Sequence[float], into_epoch: float) -> float:
    if settings.schedule == "linear":
        done = (len(history) + into_epoch) / settings.epochs
        return settings.learning_rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
    waits = [_since_best(history[: epoch + 1]) for epoch in range(len(history))]
    return settings.learning_rate * 0.5 ** sum(wait > 0 and wait % PLATEAU == 0 for wait in waits)


def epoch_batches(tasks: Mapping[str, Task], generator: random.Random) -> list[list[Example]]:
    """Every example once, so that corpora come up in proportion to their size."""
    batches = []
    for task in tasks.values():
        shuffled, size = generator.sample(task.train, len(task.train)), task.batch_size
        for first in range(0, len(shuffled), _POOL * size):
            pool = sorted(shuffled[first : first + _POOL * size], key=lambda example: len(example.ids))
            batches += [pool[i : i + size] for i in range(0, len(pool), size)]
    generator.shuffle(batches)
    return batches


@torch.no_grad()
def predict(network: Network, examples: Sequence[Example]) -> list[Tensor]:
    """For each example, a row for each span."""
    outputs: dict[Example, Tensor] = {}
    network.eval()
    with _precision(network):
        network.remember(examples)
        for batch in even_batches(examples):
            outputs |= zip(batch, network(batch).cpu().split([len(example.spans) for example in batch]), strict=True)
    return [outputs[example] for example in examples]


def criterion(network: Network, dev: Sequence[Example]) -> float:
    """Pearson's r minus the mean absolute error; for NLI, accuracy."""
    outputs = torch.cat(predict(network, dev))
    gold = [label for example in dev for label in example.labels]
    if not outputs.isfinite().all():
        raise FactwhenError("training diverged; lower 'learning_rate'")
    if dev[0].head == NLI_HEAD:
        return float((outputs.argmax(1) == torch.tensor(gold)).float().mean())
    r, error = fit_of(gold, outputs[:, 0].tolist())
    return r - error


def fit_of(gold: Sequence[float], scores: Sequence[float]) -> tuple[float, float]:
    """r and MAE, by item. A constant has no correlation, and gets 0."""
    r = float(np.corrcoef(gold, scores)[0, 1]) if np.ptp(gold) and np.ptp(scores) else 0.0
    return r, float(np.abs(np.subtract(gold, scores)).mean())


def _since_best(history: Sequence[float]) -> int:
    return len(history) - 1 - history.index(max(history)) if history else 0


def _precision(network: Network) -> torch.autocast:
    device = network.encoder.device
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=has_bf16(device))


def _step(network: Network, optimizer: torch.optim.Optimizer, batch: Sequence[Example]) -> float:
    with _precision(network):
        outputs = network(batch)
    gold = torch.tensor([label for example in batch for label in example.labels], device=outputs.device)
    if batch[0].head == NLI_HEAD:
        loss = functional.cross_entropy(outputs, gold)
    else:
        loss = functional.smooth_l1_loss(outputs[:, 0], gold)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), CLIP)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()


def _save(
    path: Path,
    progress: Progress,
    best: Mapping[str, Tensor],
    weights: Mapping[str, Tensor],
    optimizer: torch.optim.Optimizer | None,
) -> None:
    tensors = {f"best/{name}": weight for name, weight in best.items()}
    tensors |= {f"weight/{name}": weight.detach() for name, weight in weights.items()}
    for index, state in (optimizer.state_dict()["state"] if optimizer else {}).items():
        tensors |= {f"optimizer/{index}/{key}": value for key, value in state.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_whole(tensors, path, {"format": str(FORMAT), "progress": json.dumps(asdict(progress))})


def _restore(path: Path, network: Network, optimizer: torch.optim.Optimizer) -> tuple[Progress, dict[str, Tensor]]:
    if not path.exists():
        return Progress(), {}
    try:
        with safe_open(path, "pt") as file:
            progress = Progress(**json.loads(file.metadata()["progress"]))
        tensors = load_file(path)
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise FactwhenError(f"{path}: damaged checkpoint ({error}); delete it to start the stage again") from error
    weights: dict[str, dict[str, Tensor]] = {"best": {}, "weight": {}}
    state: dict[int, dict[str, Tensor]] = {}
    for name, tensor in tensors.items():
        match name.split("/"):
            case ["optimizer", index, key]:
                state.setdefault(int(index), {})[key] = tensor.clone()
            case [kind, key]:
                weights[kind][key] = tensor.clone()
    network.load_state_dict(weights["weight"], strict=False)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return progress, weights["best"]
