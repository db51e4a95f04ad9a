"""The interface that the ONNX and torch models share."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from factwhen.model.queries import Queries
from factwhen.model.windows import Ints

Floats = NDArray[np.float32]
Outputs = Mapping[str, Floats]
"""By the classifier's name: a row for each token, span or pair."""


class Encoding(NamedTuple):
    states: Floats
    """One vector a token."""
    tags: Outputs
    """Of the classifiers that read tokens."""


class Runtime(Protocol):
    def encode(self, windows: Iterable[Ints]) -> Iterable[Encoding]:
        """One pass of the encoder over each window's token ids."""

    def judge(self, states: Floats, queries: Queries) -> Outputs:
        """The classifiers that read spans and pairs, over one window."""
