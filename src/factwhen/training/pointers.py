"""Teaching an encoder who does what within a sentence, so that its states tell the role labeller.

These outputs serve training alone: no model runs them.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from factwhen.model.heads.head import Lesson
from factwhen.model.heads.profile import STATUSES
from factwhen.model.role_layers import STATUS
from factwhen.roles.features import Slot
from factwhen.training.batches import Batch, Pointed
from factwhen.training.parties import slots_of

_STATUS = len(Slot)
"""In the place of a slot."""
_WIDTH, _REACH = 48, 24


def pointed_in(lesson: Lesson) -> Iterator[Pointed]:
    """A party outside the window counts as none, for which the window's first token stands.

    A source that marks nothing `implied` may have passed over a nearer mention, so there such a party teaches nothing.
    """
    window = lesson.window
    first, last = window.words[0].start, window.words[-1].end
    for event in lesson.events:
        token = int(window.bounds[window.words_in(event.start, event.end)[0]])
        for slot, parties, weight in slots_of(event, lesson.teaching):
            inside = (window.words_in(own.start, own.end) for own in parties if own.start < last and first < own.end)
            tokens = [i for start, end in inside for i in range(window.bounds[start], window.bounds[end])]
            if tokens or not parties or lesson.teaching.implied:
                yield Pointed(token, slot, tokens or [0], weight)
        if weight := lesson.teaching.learn.get(STATUS, 0):
            yield Pointed(token, _STATUS, [STATUSES.index(event.status)], weight)


class Pointers(nn.Module):
    """From an event's token to any token of each party; and the event's status."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.queries, self.keys = nn.Linear(hidden, len(Slot) * _WIDTH), nn.Linear(hidden, len(Slot) * _WIDTH)
        self.distances = nn.Parameter(torch.zeros(len(Slot), 2 * _REACH + 1))
        self.status = nn.Linear(hidden, len(STATUSES))

    def forward(self, states: Tensor, batch: Batch) -> Tensor:
        """The weighted sum of the losses."""
        rows = [(i, own) for i, example in enumerate(batch) for own in example.pointed]
        total = states.new_zeros((), dtype=torch.float32)
        if statuses := [(i, own) for i, own in rows if own.slot == _STATUS]:
            windows, tokens, _ = _places(statuses, states)
            total = total + _loss(self.status(states[windows, tokens]), [own for _, own in statuses])
        if parties := [(i, own) for i, own in rows if own.slot != _STATUS]:
            windows, tokens, slots = _places(parties, states)
            queries, keys = (part(states).unflatten(2, (len(Slot), _WIDTH)) for part in (self.queries, self.keys))
            logits = torch.einsum("bqsw,bksw->bqsk", queries, keys)[windows, tokens, slots] / _WIDTH**0.5
            positions = torch.arange(states.shape[1], device=states.device)
            offsets = (positions - tokens[:, None]).clamp(-_REACH, _REACH) + _REACH
            logits = logits + 10 * self.distances[slots[:, None], offsets] * (positions > 0)
            lengths = torch.tensor([len(example.ids) for example in batch], device=states.device)
            logits = logits.masked_fill(positions >= lengths[windows, None], -1e4)
            total = total + _loss(logits, [own for _, own in parties])
        return total


def _places(rows: Sequence[tuple[int, Pointed]], states: Tensor) -> Sequence[Tensor]:
    return torch.tensor([(i, own.token, own.slot) for i, own in rows], device=states.device).unbind(1)


def _loss(logits: Tensor, rows: Sequence[Pointed]) -> Tensor:
    """Minus the log of the chance given to the right answers together."""
    is_right = np.zeros(logits.shape, dtype=bool)
    for marks, row in zip(is_right, rows, strict=True):
        marks[row.right] = True
    chances = functional.log_softmax(logits.float(), -1).masked_fill(
        ~torch.tensor(is_right, device=logits.device), -1e4
    )
    return -(chances.logsumexp(-1) * chances.new_tensor([row.weight for row in rows])).sum()
