"""A network's outputs for a batch of examples, and their loss."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from factwhen.model.classifier import Reads
from factwhen.model.heads.head import Loss, Target
from factwhen.model.network import Network
from factwhen.model.queries import Queries
from factwhen.model.windows import Ints
from factwhen.training.optimisation import precision

TOKENS_AT_ONCE = 1024
"""In a pass that does not learn."""


class Pointed(NamedTuple):
    """What the training's pointers should answer for the event at a token."""

    token: int
    slot: int
    right: list[int]
    weight: float


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    """One window."""

    ids: Ints
    queries: Queries
    targets: Sequence[Target]
    segments: Ints | None = None
    pointed: Sequence[Pointed] = ()


Batch = Sequence[Example]
Encode = Callable[[Network, Batch], Tensor]
"""Gives the batch's padded states."""


def encode(network: Network, batch: Batch) -> Tensor:
    states: Tensor = network([e.ids for e in batch], [e.segments for e in batch if e.segments is not None])
    return states


def by_length(examples: Sequence[Example], tokens: int) -> Iterator[list[Example]]:
    """Examples that are about in order of length, in batches of at most this many tokens with their padding."""
    batch: list[Example] = []
    for example in examples:
        if batch and (len(batch) + 1) * len(example.ids) > tokens:
            yield batch
            batch = []
        batch.append(example)
    if batch:
        yield batch


def outputs_of(network: Network, batch: Batch, states: Tensor, wanted: Collection[str]) -> dict[str, Tensor]:
    """The classifiers see the batch as one long window."""
    firsts = _first_rows(batch, states)
    shifted = [
        Queries(
            spans=example.queries.spans + token,
            pair_events=example.queries.pair_events + span,
            pair_timexes=example.queries.pair_timexes + span,
            distances=example.queries.distances,
        )
        for example, token, span in zip(batch, firsts[Reads.TOKEN], firsts[Reads.SPAN], strict=False)
    ]
    queries = (_tensor(np.concatenate(arrays), states.device) for arrays in zip(*shifted, strict=True))
    flat = states.flatten(0, 1)
    outputs = network.taggers(flat, wanted) | network.judges(flat, *queries, wanted)
    return {name: output.float() for name, output in outputs.items()}


def mean_loss(network: Network, batch: Batch, *, encode: Encode = encode, targets: int | None = 32) -> Tensor:
    """`targets` divides the sum, so that a target counts the same whatever shares its batch. None is their count."""
    with precision(network):
        total = batch_loss(network, batch, encode(network, batch))
    return total / (targets or sum(len(example.targets) for example in batch))


def batch_loss(network: Network, batch: Batch, states: Tensor) -> Tensor:
    """The weighted sum over every target. A classifier that has none is not run, and so is left as it is."""
    firsts = _first_rows(batch, states)
    groups: dict[tuple[str, Loss], list[Target]] = defaultdict(list)
    for i, example in enumerate(batch):
        for target in example.targets:
            first = firsts[network.described[target.classifier].reads][i]
            groups[target.classifier, target.loss].append(target._replace(row=first + target.row))
    outputs = outputs_of(network, batch, states, {name for name, _ in groups})
    tensor = partial(_tensor, device=states.device)
    total: Tensor = network.pointers(states, batch) if network.pointers else states.new_zeros((), dtype=torch.float32)
    for (name, loss), targets in groups.items():
        logits = network.described[name].split(outputs[name][tensor([target.row for target in targets])])
        losses = loss(logits, tensor([target.gold for target in targets]))
        total = total + (losses * tensor([target.weight for target in targets])).sum()
    return total


def _first_rows(batch: Batch, states: Tensor) -> dict[Reads, list[int]]:
    sizes = {
        Reads.TOKEN: [states.shape[1]] * len(batch),
        Reads.SPAN: [len(example.queries.spans) for example in batch],
        Reads.PAIR: [len(example.queries.distances) for example in batch],
    }
    return {reads: np.cumsum([0, *own]).tolist() for reads, own in sizes.items()}


def _tensor(values: object, device: torch.device) -> Tensor:
    array = np.array(values)
    return torch.from_numpy(array.astype(np.float32) if array.dtype == np.float64 else array).to(device)
