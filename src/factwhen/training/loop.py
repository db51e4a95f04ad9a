"""The one training loop, for the product's models, their rankers and the paper's regimes. It can resume."""

import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch

from factwhen.model.network import Learning
from factwhen.training.checkpoint import Progress, save_checkpoint
from factwhen.training.optimisation import CLIP, Optimisation

Batch = TypeVar("Batch")

CHECKPOINT_SECONDS = 180.0


@dataclass(frozen=True, kw_only=True)
class Plan(Generic[Batch]):
    optimisation: Optimisation
    batches: Callable[[int], Sequence[Batch]]
    """An epoch's: the same each time that it is asked, which is what lets a run resume."""
    loss: Callable[[Batch], torch.Tensor]
    validate: Callable[[], dict[str, float]]
    """The dev figures. Their mean chooses the best epoch."""
    saves_each_epoch: bool = False


@dataclass(frozen=True)
class Step:
    epoch: int
    batch: int
    batches: int
    loss: float


@dataclass(frozen=True)
class Validated:
    epoch: int
    figures: dict[str, float]
    is_best: bool


def fit(
    network: Learning, plan: Plan[Batch], progress: Progress, checkpoint: Path
) -> Generator[Step | Validated, Any, None]:
    """Go on from `progress`, which is kept up to date, and leave the network at its best epoch.

    The checkpoint then holds only that epoch, and a second call trains nothing.
    """
    settings, optimizer = plan.optimisation, plan.optimisation.optimizer(network)
    progress.restore(network, optimizer)
    saved, was_finished = time.monotonic(), settings.should_stop(progress.means)
    while not settings.should_stop(progress.means):
        epoch = len(progress.history)
        own = plan.batches(epoch)
        network.train()
        while progress.batch < len(own):
            torch.manual_seed(hash((settings.seed, epoch, progress.batch)))
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * settings.rate(progress.means, (progress.batch + 0.5) / len(own))
            loss = _step(network, optimizer, plan.loss(own[progress.batch]))
            progress.batch += 1
            if time.monotonic() - saved >= CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, progress, network, optimizer)
                saved = time.monotonic()
            yield Step(epoch + 1, progress.batch, len(own), loss)
        del own  # before the next epoch's are made
        network.eval()
        progress.history.append(plan.validate())
        progress.batch = 0
        if is_best := settings.since_best(progress.means) == 0:
            progress.best = {name: weight.detach().to("cpu", copy=True) for name, weight in network.learning().items()}
        if plan.saves_each_epoch:
            save_checkpoint(checkpoint, progress, network, optimizer)
        yield Validated(epoch + 1, progress.history[-1], is_best)
    network.load_state_dict(progress.best, strict=False)
    network.eval()
    if not was_finished:
        save_checkpoint(checkpoint, progress)


def _step(network: Learning, optimizer: torch.optim.Optimizer, loss: torch.Tensor) -> float:
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), CLIP)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()
