"""How far the ranker is from a lesson's answers."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from factwhen.training.ranking.lessons import UNKNOWN, Lesson
from factwhen.training.ranking.network import RankerNetwork

_SIDE_WEIGHTS = {"stated": 0.3, "bounds": 1.0, "event_bounds": 0.5}
_TRUST_WEIGHT, _TOGETHER_WEIGHT = 0.5, 1.0
_EVENTS_A_BATCH = 32
"""It only sets the scale at which gradients are clipped."""


def batch_loss(network: RankerNetwork, lessons: Sequence[Lesson]) -> Tensor:
    return torch.stack([lesson_loss(network, lesson) for lesson in lessons]).sum() / _EVENTS_A_BATCH


def lesson_loss(network: RankerNetwork, lesson: Lesson) -> Tensor:
    """Summed over its events. A choice's loss is that of all the right readings together, averaged over the rounds."""
    outputs = network.read(lesson.features)
    device = outputs["choices"].device
    gold = {name: torch.from_numpy(array).to(device) for name, array in lesson.answers._asdict().items()}
    likelihood = outputs["choices"].masked_fill(~gold["right"], -torch.inf).logsumexp(-1)
    total: Tensor = -(likelihood.mean(0) * gold["weights"]).sum()
    for name, weight in _SIDE_WEIGHTS.items():
        if (known := gold[name] != UNKNOWN).any():
            total = total + weight * functional.cross_entropy(outputs[name][known], gold[name][known], reduction="sum")
    for name, weight in (("trusted", _TRUST_WEIGHT), ("together", _TOGETHER_WEIGHT / _width(gold["together"]))):
        known = gold[name] != UNKNOWN
        losses = functional.binary_cross_entropy_with_logits(outputs[name], gold[name].float(), reduction="none")
        total = total + weight * losses[known].sum()
    return total


def _width(labels: Tensor) -> int:
    """The most labels that a row has, so that an event weighs no more in a long section than in a short one."""
    return max(1, int((labels != UNKNOWN).sum(-1).max()))
