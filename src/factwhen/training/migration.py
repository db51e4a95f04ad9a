"""Checkpoints of format 1, which numbered the optimiser's state by the order of that network's weights."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from safetensors.torch import load_file
from torch import Tensor

from factwhen.errors import FactwhenError
from factwhen.model import migration
from factwhen.model.config import ModelConfig
from factwhen.model.network import Network
from factwhen.model.weights import weights_file
from factwhen.training.checkpoint import Progress

Rename = Callable[[str, Tensor], Iterable[tuple[str, Tensor]]]

_PARTS = ("weight", "bias")


def _linear(*names: str) -> list[str]:
    return [f"{name}.{part}" for name in names for part in _PARTS]


def _classifier(*names: str) -> list[str]:
    return _linear(*(f"{name}.{layer}" for name in names for layer in (0, 2, 4)))


def of_a_model(stored: Progress, record: dict[str, Any], network: Network, config: ModelConfig, out: Path) -> Progress:
    """Its digest was of Python objects that are gone, so only its weights' shapes can be checked against the recipe.

    Its best weights are those of the model in its folder.
    """
    heads = [
        *_linear("tagger.1", "heads.attention"),
        *_classifier(*(f"heads.scores.{i}" for i in range(len(config.heads))), "heads.profile"),
        "heads.distance.weight",
        *_classifier("heads.link", "heads.implied"),
    ]
    if not _fits(stored, network, heads):
        raise FactwhenError(f"{out} holds an unfinished run of another recipe or other data; choose another --out")
    warnings.warn(f"{out}: an earlier factwhen began this run, so its recipe and data are taken on trust", stacklevel=2)
    progress = _renamed(stored, network, heads, partial(migration.renamed, scales=config.heads))
    progress.history = [{name: value for name, value in own.items() if name != "mean"} for own in record["history"]]
    if progress.history:
        best = migration.weights(load_file(out / weights_file(config)), config.heads)
        progress.best = {name: best[name].float() for name in network.learning()}
    return progress


def of_a_regime(stored: Progress, record: dict[str, Any], network: Network) -> Progress:
    """Each head had its own pooling, and the encoder kept its unused pooler."""

    def rename(name: str, tensor: Tensor) -> Iterator[tuple[str, Tensor]]:
        match name.split("."):
            case ["heads", head, "attention", part]:
                yield f"judges.poolings.{head}.{part}", tensor
            case ["heads", head, "classifier", layer, part]:
                yield f"judges.classifiers.{head}.{layer}.{part}", tensor
            case _:
                yield name, tensor

    heads = [name for name in _linear("encoder.pooler.dense") if name in stored.weights]
    for head in network.described:
        heads += [*_linear(f"heads.{head}.attention"), *_classifier(f"heads.{head}.classifier")]
    progress = _renamed(stored, network, heads, rename)
    progress.history = [{"criterion": value} for value in record["history"]]
    return progress


def _in_encoder(network: Network) -> list[str]:
    return [name for name in network.learning() if name.startswith("encoder.")]


def _fits(stored: Progress, network: Network, heads: Sequence[str]) -> bool:
    encoder, weights = _in_encoder(network), network.learning()
    return stored.weights.keys() == {*encoder, *heads} and all(
        stored.weights[name].shape == weights[name].shape for name in encoder
    )


def _renamed(stored: Progress, network: Network, heads: Sequence[str], rename: Rename) -> Progress:
    """`heads` are the old names of the weights that followed the encoder's."""
    order = [*_in_encoder(network), *heads]
    progress = Progress(batch=stored.batch)
    for old, new in ((stored.best, progress.best), (stored.weights, progress.weights)):
        new |= {name: part.clone() for key, tensor in old.items() for name, part in rename(key, tensor)}
    for index, state in stored.moments.items():
        for moment in state.keys() - {"step"}:
            for name, part in rename(order[int(index)], state[moment]):
                progress.moments.setdefault(name, {"step": state["step"].clone()})[moment] = part.clone()
    return progress
