"""The small networks that weigh mentions and score their pairs."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from factwhen.model.runtime import Floats


class Network(NamedTuple):
    """One hidden layer."""

    inner: Floats
    inner_bias: Floats
    outer: Floats
    outer_bias: Floats

    def logits(self, rows: Floats) -> Floats:
        return np.asarray(np.maximum(rows @ self.inner + self.inner_bias, 0) @ self.outer + self.outer_bias)


@cache
def read_network(path: Path) -> Network:
    with np.load(path) as stored:
        return Network(*(stored[name] for name in Network._fields))


def chances(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
