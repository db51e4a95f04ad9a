"""The role labeller in torch. Its inputs are a section's `Features`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from factwhen.model.heads.profile import STATUSES
from factwhen.model.network import Learning
from factwhen.roles.features import NAMED, REACH, Slot
from factwhen.training.recurrent import Reader

WORD, MEMORY, PRODUCT = 192, 96, 40
"""Widths."""
GATES, GLANCES = 6, 2
OUTPUTS = ("filled", "heads", "phrases", "naming", "names", "statuses")
RULED_OUT = -1e4
_KINDS = [{Slot.CONTENT: 1, Slot.SUBJECT: 2}.get(slot, 0) for slot in Slot] + [3]
"""Which phrases end by the same rules."""


class Text(NamedTuple):
    """A section as it has been read."""

    words: Tensor
    places: Tensor


def _between(counts: Tensor) -> list[Tensor]:
    """From how many things of each kind stand between two words, with the sign of their order."""
    size = counts.abs()
    near = (1 + size).reciprocal()
    return [near * near, counts * near, size / (size + 8)]


class _Pointer(nn.Module):
    """Scores every word for each query.

    Besides the two words it sees what stands between them: how many words, sentences and blocks, and how many words of
    a few kinds that it learns to count. That is how it can prefer the nearest speaker, or the last subject.
    """

    def __init__(self, query: int, outputs: int, more: int = 0) -> None:
        super().__init__()
        self.outputs, self.sizes = outputs, [PRODUCT, 3 * (GATES + 3) + more, 1]
        self.query, self.key = nn.Linear(query, outputs * sum(self.sizes)), nn.Linear(WORD, outputs * PRODUCT)
        self.gates = nn.Linear(WORD, GATES)
        nn.init.constant_(self.gates.bias, -2.5)
        # At first, near words are the likelier.
        self.leaning = nn.Parameter(torch.zeros(outputs, self.sizes[1]))
        nn.init.constant_(self.leaning[:, 2 * (GATES + 3) : 2 * (GATES + 3) + 2], -1)

    def forward(self, text: Text, queries: Tensor, at: Tensor, more: Sequence[Tensor] = ()) -> Tensor:
        """Queries x outputs x the words and then none. `at` is the word at which each query stands."""
        left, weights, none = self.query(queries).unflatten(1, (self.outputs, -1)).split(self.sizes, -1)
        gates = self.gates(text.words).sigmoid()
        positions = torch.ones_like(gates[:, :1]).cumsum(0)
        counts = torch.cat([positions / 3, text.places[:, :2].float(), gates.cumsum(0) - gates / 2], -1).T
        between = torch.cat([*_between(counts.contiguous()[None] - counts.T[at][..., None]), *more], 1)
        products = torch.einsum("qsp,wsp->qsw", left, self.key(text.words).unflatten(1, (self.outputs, -1)))
        return torch.cat([products / PRODUCT**0.5 + (weights + 5 * self.leaning) @ between, none], -1)


class _Ends(nn.Module):
    """From a phrase's head to its first word and its last, which are in the same sentence."""

    def __init__(self) -> None:
        super().__init__()
        self.kinds = nn.Embedding(max(_KINDS) + 1, WORD)
        nn.init.normal_(self.kinds.weight, std=0.3)
        self.query = nn.Sequential(
            nn.Linear(WORD, WORD // 2), nn.ReLU(), nn.Linear(WORD // 2, 2 * (PRODUCT + GATES + 2))
        )
        self.keys, self.gates = nn.Linear(WORD, 2 * PRODUCT), nn.Linear(WORD, GATES)
        nn.init.constant_(self.gates.bias, -2.5)

    def forward(self, text: Text, heads: Tensor, kinds: Tensor) -> Tensor:
        """Heads x 2 x words."""
        queries = self.query(text.words[heads] + self.kinds(kinds)).unflatten(1, (2, -1))
        left, costs, slopes = queries.split([PRODUCT, GATES, 2], -1)
        gates = self.gates(text.words).sigmoid()
        counts = gates.cumsum(0) - gates / 2
        # Each word of a counted kind that the phrase takes in has a cost, so those between two words are a difference.
        totals = torch.einsum("qsg,wg->qsw", costs, counts)
        passed = totals - (costs * counts[heads][:, None]).sum(-1, keepdim=True)
        offsets = (torch.ones_like(text.places[:, 0]).cumsum(0) - 1 - heads[:, None]).float()
        lengths = torch.stack([-offsets, offsets], 1)
        scores = torch.einsum("qsp,wsp->qsw", left, self.keys(text.words).unflatten(1, (2, -1))) / PRODUCT**0.5
        scores = scores + passed + slopes[..., :1] * lengths.abs().log1p() + slopes[..., 1:] * (lengths == 0)
        elsewhere = (text.places[:, 0] != text.places[heads, 0][:, None])[:, None]
        allowed: Tensor = scores.masked_fill((lengths < 0) | (lengths > REACH) | elsewhere, RULED_OUT)
        return allowed


class LabellerNetwork(Learning):
    """An LSTM reads the words. Each event then points to the head of each of its parties, or to none.

    No label says which word of a phrase is its head: any will do, and the phrase's ends are found from the one chosen.
    A party points on to its name. The status corrects the profile's, by the source and two more words of its choice.
    """

    def __init__(self, widths: Mapping[str, int], dropout: float) -> None:
        """`widths` are the last dimensions of the inputs."""
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.centre = nn.Buffer(torch.zeros(widths["states"]))
        self.whitening = nn.Buffer(torch.eye(widths["states"]))
        self.states, self.word_traits = nn.Linear(widths["states"], WORD), nn.Linear(widths["word_traits"], WORD)
        self.reader = Reader(WORD, MEMORY)
        self.event = nn.Sequential(nn.Linear(WORD + widths["event_traits"], WORD), nn.GELU())
        self.slots = _Pointer(2 * WORD, len(Slot) + GLANCES)
        self.ends = _Ends()
        self.naming = _Pointer(2 * WORD, 1, more=2)
        inputs = (3 + GLANCES) * WORD + widths["event_traits"] + 1
        self.status = nn.Sequential(
            nn.Linear(inputs, 128), nn.GELU(), nn.Dropout(dropout), nn.Linear(128, len(STATUSES))
        )
        self.kinds = nn.Buffer(torch.tensor(_KINDS))

    def embed(self, states: Tensor, word_traits: Tensor) -> Tensor:
        normal = functional.layer_norm(states.float(), states.shape[-1:]) - self.centre
        projected = functional.linear(normal, self.states.weight @ self.whitening, self.states.bias)
        words: Tensor = self.dropout(projected) + self.word_traits(word_traits)
        return words

    def read(self, words: Tensor) -> Tensor:
        return functional.layer_norm(words + 2 * self.reader.read(words), words.shape[-1:])

    def point(self, text: Text, events: Tensor, event_traits: Tensor) -> tuple[Tensor, Tensor]:
        """The log chances of each slot's word, or none; and of each status."""
        own = text.words[events]
        queries = torch.cat([own, self.event(torch.cat([own, event_traits], -1))], -1)
        scores = self.slots(text, queries, events)
        is_event = torch.ones_like(scores[0, 0]).cumsum(0) - 1 == events[:, None]
        pointers = scores.masked_fill(is_event[:, None], RULED_OUT).log_softmax(-1)
        watched = torch.cat([pointers[:, Slot.SOURCE : Slot.SOURCE + 1].detach(), pointers[:, len(Slot) :]], 1).exp()
        seen = (watched[..., :-1] @ text.words).flatten(1)
        change = self.status(torch.cat([queries, seen, event_traits, watched[:, 0, -1:]], -1))
        statuses = change + (event_traits[:, : len(STATUSES)] + 0.01).log()
        return pointers[:, : len(Slot)], statuses.log_softmax(-1)

    def name(self, text: Text, heads: Tensor, lasts: Tensor) -> Tensor:
        """For each party, the log chances of the word that names it, or none."""
        forms = text.places[:, 2]
        alike = [(forms == forms[own][:, None]).float()[:, None] for own in (heads, lasts)]
        scores: Tensor = self.naming(text, torch.cat([text.words[heads], text.words[lasts]], -1), heads, alike)
        return scores[:, 0].log_softmax(-1)

    def forward(
        self, states: Tensor, word_traits: Tensor, word_places: Tensor, events: Tensor, event_traits: Tensor
    ) -> dict[str, Tensor]:
        text = Text(self.read(self.embed(states, word_traits)), word_places)
        pointers, statuses = self.point(text, events, event_traits)
        heads = torch.cat([pointers[..., :-1].argmax(-1), events[:, None]], 1)
        ends = self.ends(text, heads.flatten(), self.kinds.expand_as(heads).flatten())
        phrases = ends.argmax(-1).reshape(-1, len(_KINDS), 2)
        naming = self.name(text, heads[:, :NAMED].flatten(), phrases[:, :NAMED, 1].flatten())[:, :-1]
        names = self.ends(text, naming.argmax(-1), torch.zeros_like(naming.argmax(-1))).argmax(-1)
        return {
            "filled": 1 - pointers[..., -1].exp(),
            "heads": heads,
            "phrases": phrases,
            "naming": naming.exp().reshape(-1, NAMED, naming.shape[1]),
            "names": names.reshape(-1, NAMED, 2),
            "statuses": statuses.exp(),
        }
