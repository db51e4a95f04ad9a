"""Running an encoder's frozen lower layers once for each example, since no epoch changes what they give."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from factwhen.errors import FactwhenError
from factwhen.model.network import Network
from factwhen.model.queries import Queries
from factwhen.training import batches
from factwhen.training.batches import Batch, Example


class FrozenLayers:
    """Holds the states under the first layer that learns. They are made without dropout."""

    def __init__(self, network: Network, count: int | None) -> None:
        """Freezes the embeddings and `count` layers; or with None, nothing."""
        self._count = count or 0
        self._states: dict[Example, Tensor] = {}
        if count is not None:
            encoder: Any = network.encoder
            layers = getattr(getattr(encoder, "encoder", None), "layer", ())
            if count >= len(layers) or not self._runs_in_two_parts(network):
                needs = f"'frozen_layers' needs a BERT-like encoder of over {count} layers"
                raise FactwhenError(f"{encoder.name_or_path}: {needs}")
            encoder.requires_grad_(False)
            encoder.encoder.layer[count:].requires_grad_(True)

    @torch.no_grad()
    def remember(self, network: Network, examples: Sequence[Example]) -> None:
        network.eval()
        if not self._count:
            return
        new = sorted((example for example in examples if example not in self._states), key=lambda e: len(e.ids))
        with _only(network, slice(self._count)):
            for batch in batches.by_length(new, batches.TOKENS_AT_ONCE):
                for example, states in zip(batch, batches.encode(network, batch), strict=True):
                    self._states[example] = states[: len(example.ids)].cpu()

    def encode(self, network: Network, batch: Batch) -> Tensor:
        """As `batches.encode`, for examples that are remembered."""
        if not self._count:
            return batches.encode(network, batch)
        below = pad_sequence([self._states[example] for example in batch], batch_first=True).to(network.encoder.device)
        with (
            _only(network, slice(self._count, None)),
            network.encoder.get_submodule("embeddings").register_forward_hook(lambda *_: below),
        ):
            return batches.encode(network, batch)

    @torch.no_grad()
    def _runs_in_two_parts(self, network: Network) -> bool:
        """Some encoders add a step around their layers, which a pass in two parts would take twice."""
        probe = [Example(np.arange(2, 10), Queries(np.array([[0, 1]])), ())]
        self.remember(network, probe)
        return torch.allclose(self.encode(network, probe), batches.encode(network, probe), atol=1e-3)


@contextmanager
def _only(network: Network, part: slice) -> Iterator[None]:
    stack: Any = network.encoder.get_submodule("encoder")
    layers = stack.layer
    stack.layer = layers[part]
    try:
        yield
    finally:
        stack.layer = layers
