"""One module a head: its classifiers, its targets and loss, and its decoding. `head.py` gives the contract."""

from importlib import import_module

from factwhen.model.classifier import Classifier
from factwhen.model.config import ModelConfig
from factwhen.model.heads.head import Head

_MODULES = (
    "events",
    "timexes",
    "score",
    "profile",
    "anchors",
)
HEADS: dict[str, Head] = {head.LAYER: head for head in (import_module(f"{__name__}.{name}") for name in _MODULES)}
"""By layer, in the order in which they decode."""


def heads_of(config: ModelConfig) -> list[Head]:
    return [head for layer, head in HEADS.items() if layer in config.layers]


def classifiers_of(config: ModelConfig) -> list[Classifier]:
    return [classifier for head in heads_of(config) for classifier in head.classifiers(config)]
