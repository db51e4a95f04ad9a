"""The model in torch: for training, and for running a folder that has not been exported."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from factwhen.errors import FactwhenError
from factwhen.model import labels
from factwhen.model.cores import cores
from factwhen.model.runtime import Encoding, Floats, Judgements
from factwhen.model.windows import Ints

WIDTH = 256
DROPOUT = 0.3


def _mlp(inputs: int, outputs: int) -> nn.Sequential:
    """The classifier of Jiang & de Marneffe (2021), section 4, with the sizes of their released code."""
    return nn.Sequential(
        nn.Linear(inputs, WIDTH), nn.Tanh(), nn.LayerNorm(WIDTH), nn.Dropout(DROPOUT), nn.Linear(WIDTH, outputs)
    )


class SpanHeads(nn.Module):
    """Everything that reads spans: the scores, the profile and the links. See `Runtime.judge`."""

    def __init__(self, hidden: int, score_heads: int) -> None:
        super().__init__()
        self.attention = nn.Linear(hidden, 1)
        self.scores = nn.ModuleList(_mlp(hidden, 1) for _ in range(score_heads))
        self.profile = _mlp(hidden, labels.PROFILE_COLUMNS)
        self.distance = nn.Embedding(labels.DISTANCE_BUCKETS, 64)
        self.link = _mlp(3 * hidden + 64, len(labels.LINKS))
        self.implied = _mlp(hidden, len(labels.IMPLIED) * len(labels.LINKS))

    def forward(self, states: Tensor, spans: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        positions = torch.arange(states.shape[0], device=states.device)
        outside = (positions < spans[:, :1]) | (positions >= spans[:, 1:])
        # Self-attentive span pooling: a softmax over the span's tokens weights their states.
        pooled = torch.where(outside, -1e4, self.attention(states).T).softmax(-1) @ states
        events, timexes = pooled[pairs[:, 0]], pooled[pairs[:, 1]]
        links = self.link(torch.cat([events, timexes, events * timexes, self.distance(pairs[:, 2])], dim=-1))
        scores = torch.cat([head(pooled) for head in self.scores], dim=-1)
        return scores, self.profile(pooled), links, self.implied(pooled).unflatten(-1, (len(labels.IMPLIED), -1))


class Network(nn.Module):
    def __init__(self, encoder: PreTrainedModel, score_heads: int) -> None:
        super().__init__()
        if getattr(encoder, "pooler", None) is not None:
            encoder.pooler = None  # type: ignore[assignment]
        self.encoder = encoder
        self.tagger = nn.Sequential(nn.Dropout(0.1), nn.Linear(encoder.config.hidden_size, labels.TAG_COLUMNS))
        self.heads = SpanHeads(encoder.config.hidden_size, score_heads)

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        return states, self.tagger(states)

    def pad(self, windows: Sequence[Ints]) -> tuple[Tensor, Tensor]:
        """The arguments of `forward` for a batch of windows."""
        rows = [torch.from_numpy(ids) for ids in windows]
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=self.encoder.config.pad_token_id or 0)
        mask = nn.utils.rnn.pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        return ids.to(self.encoder.device), mask.to(self.encoder.device)


def best_device(asked: str = "auto") -> torch.device:
    if asked == "cuda" and not torch.cuda.is_available():
        raise FactwhenError("the device 'cuda' was asked for, but torch finds no GPU")
    return torch.device("cuda" if asked != "cpu" and torch.cuda.is_available() else "cpu")


def use_threads(threads: int | None = None) -> None:
    """torch has one setting for the whole process. Unasked, it is only ever lowered."""
    torch.set_num_threads(threads or min(torch.get_num_threads(), cores()))


class TorchRuntime:
    BATCH = 16

    def __init__(self, network: Network, threads: int | None = None) -> None:
        self._network = network
        use_threads(threads)

    @torch.no_grad()
    def encode(self, windows: Iterable[Ints]) -> list[Encoding]:
        windows = list(windows)
        by_length = sorted(range(len(windows)), key=lambda i: len(windows[i]))
        encodings = {}
        for first in range(0, len(windows), self.BATCH):
            batch = by_length[first : first + self.BATCH]
            outputs = [
                output.cpu().numpy() for output in self._network(*self._network.pad([windows[i] for i in batch]))
            ]
            for row, i in enumerate(batch):
                encodings[i] = Encoding(*(output[row, : len(windows[i])] for output in outputs))
        return [encodings[i] for i in range(len(windows))]

    @torch.no_grad()
    def judge(self, states: Floats, spans: Ints, pairs: Ints) -> Judgements:
        inputs = (torch.from_numpy(array).to(self._network.encoder.device) for array in (states, spans, pairs))
        return Judgements(*(output.cpu().numpy() for output in self._network.heads(*inputs)))
