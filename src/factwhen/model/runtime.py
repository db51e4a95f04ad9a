"""The interface that the ONNX and torch models share."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from factwhen.model.windows import Ints

Floats = NDArray[np.float32]


class Encoding(NamedTuple):
    states: Floats
    """One vector a token."""
    tags: Floats
    """The tagger's logits for each token."""


class Judgements(NamedTuple):
    scores: Floats
    """For each span, one score a head."""
    profiles: Floats
    """For each span, the profile head's logits."""
    links: Floats
    """For each pair, the link head's logits."""
    implied: Floats
    """For each span and each implied date, a link's logits."""


class Runtime(Protocol):
    def encode(self, windows: Iterable[Ints]) -> Iterable[Encoding]:
        """One pass of the encoder over each window's token ids."""

    def judge(self, states: Floats, spans: Ints, pairs: Ints) -> Judgements:
        """The heads over one window.

        A row of `spans` is a range of tokens. A row of `pairs` is an event's row in `spans`, a timex's row, and the
        bucket of their distance.
        """
