"""The paper's model: an encoder, self-attentive span pooling and a two-layer classifier."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby

import torch
import transformers
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from factwhen.errors import FactwhenError
from factwhen.paper.regimes.data import NLI_LABELS, Pair, Text
from factwhen.paper.regimes.recipe import Settings

NLI_HEAD = "nli"
MAX_TOKENS = 512


@dataclass(eq=False)
class Example:
    head: str
    ids: list[int]
    segments: list[int]
    spans: list[tuple[int, int]]
    """In tokens, end exclusive."""
    labels: Sequence[float]
    frozen_states: Tensor | None = None
    """What the frozen layers make of it, which no epoch changes."""


class Head(nn.Module):
    def __init__(self, hidden: int, outputs: int, settings: Settings) -> None:
        super().__init__()
        width = settings.head_width
        self.attention = nn.Linear(hidden, 1)
        self.classifier = nn.Sequential(
            nn.Linear(hidden, width),
            nn.Tanh(),
            nn.LayerNorm(width),
            nn.Dropout(settings.head_dropout),
            nn.Linear(width, outputs),
        )

    def forward(self, states: Tensor, batch: Sequence[Example]) -> Tensor:
        spans = [states[row, start:end] for row, example in enumerate(batch) for start, end in example.spans]
        pooled = torch.cat([self.attention(span).softmax(0).T @ span for span in spans])
        outputs: Tensor = self.classifier(pooled)
        return outputs


class Network(nn.Module):
    def __init__(self, name: str, heads: Mapping[str, Settings], frozen_layers: int | None = None) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self.encoder = transformers.AutoModel.from_pretrained(name, dtype=torch.float32)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise FactwhenError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error
        hidden = self.encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {head: Head(hidden, len(NLI_LABELS) if head == NLI_HEAD else 1, heads[head]) for head in heads}
        )
        self.frozen_layers = frozen_layers
        if frozen_layers is not None:
            layers = getattr(getattr(self.encoder, "encoder", None), "layer", ())
            if frozen_layers >= len(layers) or not self._runs_in_two_parts():
                raise FactwhenError(f"{name}: 'frozen_layers' needs a BERT-like encoder of over {frozen_layers} layers")
            self.encoder.requires_grad_(False)
            self.encoder.encoder.layer[frozen_layers:].requires_grad_(True)

    def scored(self, head: str, texts: Sequence[Text]) -> list[Example]:
        examples = []
        for text in texts:
            encoded = self.tokenizer(text.text, return_offsets_mapping=True, return_token_type_ids=True)
            offsets = encoded["offset_mapping"]
            if len(offsets) > MAX_TOKENS:
                raise FactwhenError(f"the text {text.text[:40]!r}... has {len(offsets)} tokens, over {MAX_TOKENS}")
            spans = []
            for start, end in text.spans:
                inside = [i for i, (first, last) in enumerate(offsets) if first < end and start < last]
                if not inside:
                    raise FactwhenError(f"the encoder has no token for {text.text[start:end]!r} in {text.text[:40]!r}")
                spans.append((inside[0], inside[-1] + 1))
            if spans:
                examples.append(Example(head, encoded["input_ids"], encoded["token_type_ids"], spans, text.scores))
        return examples

    def paired(self, pairs: Sequence[Pair]) -> list[Example]:
        """The span is the first token, as in BERT's own classification of pairs."""
        examples = []
        for pair in pairs:
            encoded = self.tokenizer(
                pair.premise, pair.hypothesis, truncation=True, max_length=MAX_TOKENS, return_token_type_ids=True
            )
            examples.append(Example(NLI_HEAD, encoded["input_ids"], encoded["token_type_ids"], [(0, 1)], [pair.label]))
        return examples

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """A row for each span. The examples share a head."""
        outputs: Tensor = self.heads[batch[0].head](self._states(batch), batch)
        return outputs.float()

    @torch.no_grad()
    def remember(self, examples: Sequence[Example]) -> None:
        """Run the frozen layers, once and without dropout. `forward` starts from what this leaves."""
        if not self.frozen_layers:
            return
        self.eval()
        with self._only(slice(self.frozen_layers)):
            for batch in even_batches([example for example in examples if example.frozen_states is None]):
                for example, states in zip(batch, self._encode(batch), strict=True):
                    example.frozen_states = states[: len(example.ids)].cpu()

    def _states(self, batch: Sequence[Example]) -> Tensor:
        if not self.frozen_layers:
            return self._encode(batch)
        frozen = [example.frozen_states for example in batch if example.frozen_states is not None]
        below = pad_sequence(frozen, batch_first=True).to(self.encoder.device)
        with (
            self._only(slice(self.frozen_layers, None)),
            self.encoder.embeddings.register_forward_hook(lambda *_: below),
        ):
            return self._encode(batch)

    @torch.no_grad()
    def _runs_in_two_parts(self) -> bool:
        """Some encoders add a step around their layers, which a pass in two parts would take twice."""
        probe = self.paired([Pair("It rained.", "It is wet.", 0)])
        self.remember(probe)
        return torch.allclose(self._states(probe), self._encode(probe), atol=1e-3)

    def _encode(self, batch: Sequence[Example]) -> Tensor:
        def padded(rows: list[list[int]], filler: int = 0) -> Tensor:
            return pad_sequence([torch.tensor(row) for row in rows], True, filler).to(self.encoder.device)

        inputs = {
            "input_ids": padded([example.ids for example in batch], self.encoder.config.pad_token_id or 0),
            "attention_mask": padded([[1] * len(example.ids) for example in batch]),
        }
        if getattr(self.encoder.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = padded([example.segments for example in batch])
        states: Tensor = self.encoder(**inputs).last_hidden_state
        return states

    @contextmanager
    def _only(self, part: slice) -> Iterator[None]:
        layers = self.encoder.encoder.layer
        self.encoder.encoder.layer = layers[part]
        try:
            yield
        finally:
            self.encoder.encoder.layer = layers


def even_batches(examples: Sequence[Example], tokens: int = 1024) -> Iterator[list[Example]]:
    """Batches with one head and little padding, for passes that do not learn."""
    for _, group in groupby(sorted(examples, key=lambda e: (e.head, len(e.ids))), lambda example: example.head):
        batch: list[Example] = []
        for example in group:
            if batch and (len(batch) + 1) * len(example.ids) > tokens:
                yield batch
                batch = []
            batch.append(example)
        yield batch
