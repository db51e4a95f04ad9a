"""How far the role labeller is from a lesson's answers."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from factwhen.roles.features import RUN
from factwhen.training.labelling.lessons import ELSEWHERE, Lesson
from factwhen.training.labelling.network import RULED_OUT, LabellerNetwork, Text

_ENDS_WEIGHT, _NAME_WEIGHT = 0.5, 0.7
_EVENTS_A_BATCH = 64
"""It only sets the scale at which gradients are clipped."""


def batch_loss(network: LabellerNetwork, lessons: Sequence[Lesson]) -> Tensor:
    """The lessons are of like length, and the LSTM reads them together."""
    device = network.centre.device
    inputs = [
        {name: torch.from_numpy(array).to(device) for name, array in own.features._asdict().items()} for own in lessons
    ]
    words = network.embed(*(torch.cat([own[name] for own in inputs]) for name in ("states", "word_traits")))
    lengths = [len(own["states"]) for own in inputs]
    read = network.read(pad_sequence(list(words.split(lengths)))).unbind(1)
    losses = [
        _loss(network, Text(words[:length], own["word_places"]), own, lesson)
        for words, length, own, lesson in zip(read, lengths, inputs, lessons, strict=True)
    ]
    return torch.stack(losses).sum() / _EVENTS_A_BATCH


def _loss(network: LabellerNetwork, text: Text, inputs: dict[str, Tensor], lesson: Lesson) -> Tensor:
    gold = {name: torch.from_numpy(array).to(text.words.device) for name, array in lesson.answers._asdict().items()}
    pointers, statuses = network.point(text, inputs["events"], inputs["event_traits"])
    total = -(statuses.gather(1, gold["statuses"][:, None])[:, 0] * gold["status_weights"]).sum()

    events, slots, firsts, lasts = gold["phrases"].unbind(1)
    weights, is_slot, is_filled = gold["weights"], slots < RUN, firsts >= 0
    sentences, at = text.places[:, 0], inputs["events"][events]
    right = _inside(text, firsts, lasts) | ((firsts == ELSEWHERE)[:, None] & (sentences != sentences[at, None]))
    chances = _among(pointers[events, slots.clamp(max=RUN - 1)], right, ~is_filled)
    total = total - (chances.logsumexp(-1) * weights)[is_slot].sum()
    heads = torch.where(is_slot, chances.argmax(-1), at)
    total = total + _ends_loss(
        network, text, *(own[is_filled] for own in (heads, network.kinds[slots], firsts, lasts, weights))
    )

    if (asked := gold["names"].bool()).any():
        owners, starts, ends = gold["name_runs"].unbind(1)
        mentions = _inside(text, starts, ends)
        right = torch.zeros_like(right, dtype=torch.float32).index_add(0, owners, mentions.float()).bool()[asked]
        chances = _among(network.name(text, heads[asked], lasts[asked]), right, ~right.any(-1))
        total = total - _NAME_WEIGHT * (chances.logsumexp(-1) * weights[asked]).sum()
        chosen = torch.zeros_like(heads).masked_scatter(asked, chances.argmax(-1))[owners]
        used = (starts <= chosen) & (chosen <= ends)
        own = (chosen, torch.zeros_like(chosen), starts, ends, _NAME_WEIGHT * weights[owners])
        total = total + _ends_loss(network, text, *(column[used] for column in own))
    return total


def _inside(text: Text, firsts: Tensor, lasts: Tensor) -> Tensor:
    positions = torch.arange(len(text.words), device=firsts.device)
    return (firsts[:, None] <= positions) & (positions <= lasts[:, None])


def _among(chances: Tensor, right: Tensor, none_is_right: Tensor) -> Tensor:
    return chances.masked_fill(~torch.cat([right, none_is_right[:, None]], 1), RULED_OUT)


def _ends_loss(
    network: LabellerNetwork, text: Text, heads: Tensor, kinds: Tensor, firsts: Tensor, lasts: Tensor, weights: Tensor
) -> Tensor:
    """An end that is out of the head's reach teaches nothing."""
    chances = (
        network.ends(text, heads, kinds).log_softmax(-1).gather(2, torch.stack([firsts, lasts], 1)[..., None])[..., 0]
    )
    total: Tensor = -_ENDS_WEIGHT * (chances * (chances > RULED_OUT / 2) * weights[:, None]).sum()
    return total
