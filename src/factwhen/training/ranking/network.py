"""The ranker in torch. Its inputs are a section's `Features`."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from factwhen.anchoring.features import Features
from factwhen.document import BoundRelation
from factwhen.model.network import Learning
from factwhen.training.recurrent import Reader

WORD, MEMORY, MENTION, PAIR, KIN, PRODUCT = 128, 64, 128, 64, 32, 32
"""Widths."""
HEADS, ROUNDS = 4, 3
OUTPUTS = ("choices", "stated", "bounds", "event_bounds", "trusted", "together")
_RULED_OUT = -1e4


def _layer(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU())


class _Pairing(nn.Module):
    """A vector for each pair of two lists of mentions."""

    def __init__(self, columns: int, width: int) -> None:
        super().__init__()
        self.sizes = [width, PRODUCT]
        self.one, self.other = nn.Linear(MENTION, width + PRODUCT), nn.Linear(MENTION, width + PRODUCT)
        self.both = nn.Linear(PRODUCT + columns, width)

    def forward(self, ones: Tensor, others: Tensor, pairs: Tensor) -> Tensor:
        (one, left), (other, right) = self.one(ones).split(self.sizes, -1), self.other(others).split(self.sizes, -1)
        both: Tensor = self.both(torch.cat([left[:, None] * right[None], pairs], -1))
        return torch.add(both + one[:, None], other[None])


class RankerNetwork(Learning):
    """An LSTM reads the words, and another the sentences. Each event then shares its belief among the dates and none.

    It does so several times. In between it hears what the tellers that it attends to believe, which is how a story
    keeps its date, and how the mentions of one event come to share theirs.
    """

    def __init__(self, widths: Mapping[str, int], dropout: float) -> None:
        """`widths` are the last dimensions of the inputs."""
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.states, self.word_traits = nn.Linear(widths["states"], WORD), nn.Linear(widths["word_traits"], WORD)
        self.centre = nn.Buffer(torch.zeros(widths["states"]))
        self.whitening = nn.Buffer(torch.eye(widths["states"]))
        self.words = Reader(WORD, MEMORY)
        self.sentences = Reader(4 * MEMORY, MEMORY // 2)
        self.event, self.date = (
            _layer(WORD + 5 * MEMORY + widths[traits], MENTION) for traits in ("event_traits", "date_traits")
        )
        self.pairs, self.kin = _Pairing(widths["pairs"] + 2, PAIR), _Pairing(widths["kin"] + 4, KIN)
        self.attention, self.nobody = nn.Linear(KIN, HEADS), nn.Linear(MENTION, HEADS)
        self.heard = nn.Linear(2 * HEADS + 4, PAIR, bias=False)
        self.choice = nn.Sequential(nn.ReLU(), _layer(PAIR, PAIR // 2), nn.Linear(PAIR // 2, 2))
        self.undated = nn.Sequential(_layer(MENTION + HEADS + 1, PAIR), nn.Linear(PAIR, 1))
        self.links = nn.Sequential(nn.ReLU(), nn.Linear(PAIR, 2 + 1 + len(BoundRelation)))
        self.event_bounds = nn.Linear(KIN, 1 + len(BoundRelation))
        self.trust = nn.Linear(MENTION, 2)

    def read(self, features: Features) -> dict[str, Tensor]:
        inputs = (torch.from_numpy(array).to(self.centre.device) for array in features)
        outputs: dict[str, Tensor] = self(*inputs)
        return outputs

    def forward(
        self,
        states: Tensor,
        word_traits: Tensor,
        sentence_words: Tensor,
        event_places: Tensor,
        event_traits: Tensor,
        tellers: Tensor,
        date_places: Tensor,
        date_traits: Tensor,
        pairs: Tensor,
        allowed: Tensor,
        same_value: Tensor,
        same_day: Tensor,
        kin: Tensor,
    ) -> dict[str, Tensor]:
        normal = functional.layer_norm(states.float(), states.shape[-1:]) - self.centre
        projected = functional.linear(normal, self.states.weight @ self.whitening, self.states.bias)
        words = self.dropout(projected) + self.word_traits(word_traits)
        read = self.words.read(words)
        context = self.sentences.read(self.dropout(read[sentence_words].flatten(1)))

        def mentions(places: Tensor) -> Tensor:
            own = [words[places[:, 0]], read[places[:, :2]].flatten(1), context[places[:, 2]]]
            dropped: Tensor = self.dropout(torch.cat(own, -1))
            return dropped

        events = self.event(torch.cat([mentions(event_places), event_traits], -1))
        # The first trait marks a day of writing, which has no words.
        dates = self.date(torch.cat([mentions(date_places) * (1 - date_traits[:, :1]), date_traits], -1))
        to_dates, to_tellers = self._likeness(normal, sentence_words, event_places, date_places, tellers)
        paired = self.pairs(events, dates, torch.cat([pairs, to_dates * (1 - date_traits[:, :1])], -1))
        related = self.kin(events, events[tellers], torch.cat([kin, to_tellers], -1)).relu()
        alike = self.attention(related)
        attention = alike + _RULED_OUT * kin[..., :1]
        attention = torch.cat([attention, self.nobody(events)[:, None]], 1).softmax(1)[:, :-1].transpose(1, 2)

        rounds: list[Tensor] = []
        hidden = paired
        doubt = events.new_zeros(events.shape[0], HEADS + 1)
        for _ in range(ROUNDS):
            if rounds:
                beliefs = rounds[-1].exp()
                readings, none = beliefs[:, :-1].unflatten(1, (-1, 2)), beliefs[:, -1:]
                values, days = readings[..., 0] @ same_value, readings.sum(-1) @ same_day
                heard = [(attention @ own[tellers]).transpose(1, 2) for own in (values, days)]
                used = [own[tellers].sum(0).log1p().expand_as(days) for own in (readings.sum(-1), days)]
                hidden = paired + self.heard(torch.cat([*heard, torch.stack([values, days, *used], -1)], -1))
                doubt = torch.cat([(attention @ none[tellers])[..., 0], none], -1)
            choices = (self.choice(hidden) + _RULED_OUT * (1 - allowed)).flatten(1)
            rounds.append(torch.cat([choices, self.undated(torch.cat([events, doubt], -1))], 1).log_softmax(1))
        links = self.links(hidden)
        return {
            "choices": torch.stack(rounds),
            "stated": links[..., :2],
            "bounds": links[..., 2:],
            "event_bounds": self.event_bounds(related),
            "trusted": self.trust(dates),
            "together": alike[..., 0],
        }

    def _likeness(
        self, normal: Tensor, sentence_words: Tensor, events: Tensor, dates: Tensor, tellers: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Cosines of an event's word and sentence: with each date's sentence, and each teller's word and sentence."""
        sums = normal.cumsum(0)
        first, last = sentence_words[:, 0], sentence_words[:, 1]
        words, sentences = (
            functional.normalize(own @ self.whitening.T)
            for own in (normal[events[:, 0]], sums[last] - sums[first] + normal[first])
        )
        of_events = [words, sentences[events[:, 2]]]
        to_dates = [own @ sentences[dates[:, 2]].T for own in of_events]
        to_tellers = [own @ other[tellers].T for own in of_events for other in of_events]
        return 4 * torch.stack(to_dates, -1), 4 * torch.stack(to_tellers, -1)
