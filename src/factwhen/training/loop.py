"""The one training loop, for the product's models and the paper's regimes. It resumes from its checkpoint."""

import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from factwhen.model.network import Network
from factwhen.training.batches import Batch, Encode, batch_loss, encode
from factwhen.training.checkpoint import Progress, save_checkpoint
from factwhen.training.optimisation import CLIP, Optimisation, precision

CHECKPOINT_SECONDS = 180.0


@dataclass(frozen=True, kw_only=True)
class Plan:
    optimisation: Optimisation
    batches: Callable[[int], Sequence[Batch]]
    """An epoch's: the same each time that it is asked, which is what lets a run resume."""
    validate: Callable[[], dict[str, float]]
    """The dev figures. Their mean chooses the best epoch."""
    encode: Encode = encode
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


def fit(network: Network, plan: Plan, progress: Progress, checkpoint: Path) -> Generator[Step | Validated, Any, None]:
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
            loss = _step(network, optimizer, plan, own[progress.batch])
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


def _step(network: Network, optimizer: torch.optim.Optimizer, plan: Plan, batch: Batch) -> float:
    count = plan.optimisation.targets_a_batch or sum(len(example.targets) for example in batch)
    with precision(network):
        loss = batch_loss(network, batch, plan.encode(network, batch)) / count
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), CLIP)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()
