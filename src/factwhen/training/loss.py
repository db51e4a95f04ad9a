"""The loss of a batch. Each example teaches only the heads that its source labels."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from factwhen.model import labels
from factwhen.model.labels import Layer
from factwhen.model.network import Network
from factwhen.training.examples import IGNORED, Example

_TAGGERS = ((Layer.EVENTS, labels.EVENT_TAGS), (Layer.TIMEXES, labels.TIMEX_TAGS), (Layer.TIMEXES, labels.TYPE_TAGS))


def batch_loss(network: Network, batch: Sequence[Example]) -> Tensor:
    """The weighted sum over every target, so that a target counts the same whatever shares its batch."""
    states, tags = network(*network.pad([example.ids for example in batch]))
    width, device = states.shape[1], states.device

    def tensor(values: object) -> Tensor:
        array = np.array(values)
        return torch.from_numpy(array.astype(np.float32) if array.dtype == np.float64 else array).to(device)

    targets = tensor([np.pad(e.tags, ((0, width - len(e.ids)), (0, 0)), constant_values=IGNORED) for e in batch])
    loss: Tensor = states.new_zeros((), dtype=torch.float32)
    for column, (layer, columns) in enumerate(_TAGGERS):
        errors = functional.cross_entropy(tags[..., columns].float().mT, targets[..., column], reduction="none")
        loss = loss + errors.sum(dim=1) @ tensor([float(e.source.learn.get(layer, 0)) for e in batch])

    # The heads see the batch as one long window.
    firsts = np.cumsum([0, *(len(example.spans) for example in batch)])
    spans = np.concatenate([example.spans + i * width for i, example in enumerate(batch)])
    pairs = np.concatenate([e.pairs + np.array([first, first, 0]) for e, first in zip(batch, firsts, strict=False)])
    outputs = network.heads(states.flatten(0, 1), tensor(spans), tensor(pairs))
    scores, profiles, links, implied = (output.float() for output in outputs)

    if scored := [(firsts[i] + row, *rest) for i, example in enumerate(batch) for row, *rest in example.scores]:
        rows, heads, gold, weights = map(tensor, zip(*scored, strict=True))
        loss = loss + (functional.smooth_l1_loss(scores[rows, heads], gold.float(), reduction="none") * weights).sum()
    if profiled := [(firsts[i] + row, *rest) for i, example in enumerate(batch) for row, *rest in example.profiles]:
        anything = np.ones(len(labels.PROFILES), dtype=bool)
        filled = [(row, anything if mask is None else mask, mask is None, weight) for row, mask, weight in profiled]
        rows, allowed, unassigned, weights = map(tensor, zip(*filled, strict=True))
        loss = loss + (profile_loss(profiles[rows], allowed, unassigned) * weights).sum()
    if taught := [(firsts[i] + row, *rest) for i, example in enumerate(batch) for row, *rest in example.taught]:
        rows, teachers, weights = map(tensor, zip(*taught, strict=True))
        loss = loss + (distillation_loss(profiles[rows], teachers) * weights).sum()
    if len(pairs):
        gold, weights = map(tensor, zip(*(link for example in batch for link in example.links), strict=True))
        loss = loss + (functional.cross_entropy(links, gold, reduction="none") * weights).sum()
    if told := [(firsts[i] + row, *rest) for i, example in enumerate(batch) for row, *rest in example.implied]:
        rows, targets, gold, weights = map(tensor, zip(*told, strict=True))
        loss = loss + (functional.cross_entropy(implied[rows, targets], gold, reduction="none") * weights).sum()
    return loss


def distillation_loss(logits: Tensor, teachers: Tensor) -> Tensor:
    """The cross-entropy against a teacher's chances: of "no factuality", and otherwise of each attribute."""
    unassigned = teachers[:, labels.UNASSIGNED].sigmoid()
    attributes = sum(
        functional.cross_entropy(logits[:, columns], teachers[:, columns].softmax(-1), reduction="none")
        for columns in (labels.CERTAINTY, labels.TIME, labels.POLARITY)
    )
    assigned = functional.binary_cross_entropy_with_logits(logits[:, labels.UNASSIGNED], unassigned, reduction="none")
    return assigned + (1 - unassigned) * attributes


def profile_loss(logits: Tensor, allowed: Tensor, unassigned: Tensor) -> Tensor:
    """Minus the log of the chance given to the allowed profiles together, which serves whole and partial labels."""
    certainty, time, polarity = (logits[:, c].log_softmax(-1) for c in (labels.CERTAINTY, labels.TIME, labels.POLARITY))
    joint = (certainty[:, :, None, None] + time[:, None, :, None] + polarity[:, None, None, :]).flatten(1)
    assigned = functional.binary_cross_entropy_with_logits(
        logits[:, labels.UNASSIGNED], unassigned.float(), reduction="none"
    )
    return assigned - joint.masked_fill(~allowed, -1e4).logsumexp(-1)
