"""Reading a model folder of format 1, which packed its heads' outputs into five arrays and always had them all."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from factwhen.model.classifier import Array, key_of
from factwhen.model.heads import score
from factwhen.model.runtime import Floats

_TAGS = {"events": slice(0, 3), "timexes": slice(3, 10)}


def graph_inputs(inputs: Mapping[str, Any]) -> Mapping[str, Any]:
    if "spans" not in inputs:
        return inputs
    return {**inputs, "pairs": np.column_stack([inputs[name] for name in ("pair_events", "pair_timexes", "distances")])}


def graph_outputs(outputs: Mapping[str, Floats], scales: Sequence[str]) -> dict[str, Floats]:
    if "tags" in outputs:
        return {"states": outputs["states"]} | {name: outputs["tags"][:, columns] for name, columns in _TAGS.items()}
    scores = {score.name_of(scale): outputs["scores"][:, i : i + 1] for i, scale in enumerate(scales)}
    implied = outputs["implied"].reshape(len(outputs["implied"]), -1)
    return scores | {"profile": outputs["profiles"], "link": outputs["links"], "implied": implied}


def renamed(name: str, tensor: Array, scales: Sequence[str]) -> Iterator[tuple[str, Array]]:
    """What became of a weight, or of a tensor of its shape."""
    match name.split("."):
        case ["tagger", _, part]:
            yield from ((f"taggers.classifiers.{own}.{part}", tensor[rows]) for own, rows in _TAGS.items())
        case ["heads", "attention", part]:
            yield f"judges.poolings.shared.{part}", tensor
        case ["heads", "distance", part]:
            yield f"judges.distances.link.{part}", tensor
        case ["heads", "scores", number, layer, part]:
            yield f"judges.classifiers.{key_of(score.name_of(scales[int(number)]))}.{layer}.{part}", tensor
        case ["heads", own, layer, part]:
            yield f"judges.classifiers.{own}.{layer}.{part}", tensor
        case _:
            yield name, tensor


def weights(stored: Mapping[str, Array], scales: Sequence[str]) -> dict[str, Array]:
    return dict(pair for name, tensor in stored.items() for pair in renamed(name, tensor, scales))
