"""Fitting one of a timeline's small networks to rows with yes-or-no answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from factwhen.chronology.network import Network
from factwhen.model.runtime import Floats

_BATCH = 512


class Rows(NamedTuple):
    traits: Floats
    answers: Floats
    weights: Floats


class Settings(NamedTuple):
    hidden: int
    epochs: int
    dropout: float
    """Of the inputs."""
    decay: float
    members: int = 3
    """So many networks are trained apart. Side by side, they are one that gives their mean."""


def fitted(parts: Sequence[Rows], settings: Settings) -> Network:
    traits, answers, weights = (torch.from_numpy(np.concatenate(column)).float() for column in zip(*parts, strict=True))
    centre, spread = traits.mean(0), traits.std(0).clamp(min=0.05)
    traits = (traits - centre) / spread
    members = [_member(traits, answers, weights, settings, seed) for seed in range(settings.members)]
    inner = torch.cat([first.weight for first, _ in members]).T / spread[:, None]
    arrays = (
        inner,
        torch.cat([first.bias for first, _ in members]) - centre @ inner,
        torch.cat([last.weight[0] for _, last in members]) / len(members),
        torch.cat([last.bias for _, last in members]).mean(),
    )
    return Network(*(array.detach().numpy() for array in arrays))


def _member(
    traits: torch.Tensor, answers: torch.Tensor, weights: torch.Tensor, settings: Settings, seed: int
) -> tuple[nn.Linear, nn.Linear]:
    torch.manual_seed(seed)
    first, last = nn.Linear(traits.shape[1], settings.hidden), nn.Linear(settings.hidden, 1)
    optimiser = torch.optim.AdamW([*first.parameters(), *last.parameters()], weight_decay=settings.decay, fused=True)
    steps = settings.epochs * -(-len(traits) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps + 4)
    masks = functional.dropout(torch.ones(8 * _BATCH, traits.shape[1]), settings.dropout)
    for _ in range(settings.epochs):
        for batch in torch.randperm(len(traits)).split(_BATCH):
            rows = traits[batch] * masks[int(torch.randint(7 * _BATCH, ())) :][: len(batch)]
            logits = last(first(rows).relu())[:, 0]
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(logits, answers[batch], weights[batch]).backward()
            optimiser.step()
            schedule.step()
    return first, last


def save(network: Network, path: Path) -> None:
    np.savez_compressed(path, allow_pickle=False, **network._asdict())
