"""The model in torch: an encoder under any classifiers."""

from collections.abc import Collection, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from factwhen.model.classifier import Classifier, Reads, key_of
from factwhen.model.queries import DISTANCE_BUCKETS
from factwhen.model.windows import Ints

_DISTANCE_WIDTH = 64


class Taggers(nn.Module):
    """The classifiers that read tokens."""

    def __init__(self, hidden: int, classifiers: Sequence[Classifier]) -> None:
        super().__init__()
        self.names = [classifier.name for classifier in classifiers]
        self.dropout = nn.Dropout(0.1)
        self.classifiers = nn.ModuleDict({key_of(c.name): nn.Linear(hidden, c.size) for c in classifiers})

    def forward(self, states: Tensor, wanted: Collection[str] | None = None) -> dict[str, Tensor]:
        names = [name for name in self.names if wanted is None or name in wanted]
        dropped = self.dropout(states) if names else states
        return {name: self.classifiers[key_of(name)](dropped) for name in names}


class Judges(nn.Module):
    """The classifiers that read spans and pairs. The arguments of `forward` are a window's states and its `Queries`."""

    def __init__(self, hidden: int, classifiers: Sequence[Classifier]) -> None:
        super().__init__()
        self.described = classifiers
        self.poolings, self.distances, self.classifiers = nn.ModuleDict(), nn.ModuleDict(), nn.ModuleDict()
        for own in classifiers:
            if key_of(own.pooling) not in self.poolings:
                self.poolings[key_of(own.pooling)] = nn.Linear(hidden, 1)
            if own.reads == Reads.PAIR:
                self.distances[key_of(own.name)] = nn.Embedding(DISTANCE_BUCKETS, _DISTANCE_WIDTH)
            self.classifiers[key_of(own.name)] = nn.Sequential(
                nn.Linear(3 * hidden + _DISTANCE_WIDTH if own.reads == Reads.PAIR else hidden, own.width),
                nn.Tanh(),
                nn.LayerNorm(own.width),
                nn.Dropout(own.dropout),
                nn.Linear(own.width, own.size),
            )

    def forward(
        self,
        states: Tensor,
        spans: Tensor,
        pair_events: Tensor,
        pair_timexes: Tensor,
        distances: Tensor,
        wanted: Collection[str] | None = None,
    ) -> dict[str, Tensor]:
        chosen = [own for own in self.described if wanted is None or own.name in wanted]
        positions = torch.arange(states.shape[0], device=states.device)
        outside = (positions < spans[:, :1]) | (positions >= spans[:, 1:])
        # Self-attentive span pooling: a softmax over the span's tokens weights their states.
        pooled = {
            name: torch.where(outside, -1e4, self.poolings[key_of(name)](states).T).softmax(-1) @ states
            for name in dict.fromkeys(own.pooling for own in chosen)
        }
        outputs = {}
        for own in chosen:
            inputs = pooled[own.pooling]
            if own.reads == Reads.PAIR:
                events, timexes = inputs[pair_events], inputs[pair_timexes]
                inputs = torch.cat([events, timexes, events * timexes, self.distances[key_of(own.name)](distances)], -1)
            outputs[own.name] = self.classifiers[key_of(own.name)](inputs)
        return outputs


class Learning(nn.Module):
    """What the training loop fits."""

    def learning(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}


class Network(Learning):
    def __init__(self, encoder: PreTrainedModel, classifiers: Sequence[Classifier]) -> None:
        super().__init__()
        if getattr(encoder, "pooler", None) is not None:
            encoder.pooler = None  # type: ignore[assignment]
        self.encoder = encoder
        self.described = {classifier.name: classifier for classifier in classifiers}
        self.taggers = Taggers(encoder.config.hidden_size, [c for c in classifiers if c.reads == Reads.TOKEN])
        self.judges = Judges(encoder.config.hidden_size, [c for c in classifiers if c.reads != Reads.TOKEN])
        self.pointers: nn.Module | None = None
        """A loss of training's own, over a batch's states."""

    def forward(self, windows: Sequence[Ints], segments: Sequence[Ints] = ()) -> Tensor:
        """The padded states of a batch. `segments` tell the two texts of a pair apart, where the encoder can."""
        config = self.encoder.config

        def padded(rows: Sequence[Ints], filler: int = 0) -> Tensor:
            return nn.utils.rnn.pad_sequence([*map(torch.from_numpy, rows)], True, filler).to(self.encoder.device)

        inputs = {
            "input_ids": padded(windows, config.pad_token_id or 0),
            "attention_mask": padded([np.ones_like(ids) for ids in windows]),
        }
        if segments and getattr(config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = padded(segments)
        states: Tensor = self.encoder(**inputs).last_hidden_state
        return states
