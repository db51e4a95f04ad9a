"""The ranker's weights, to and from its ONNX graph."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from factwhen.anchoring.features import Features
from factwhen.training.export import graph_of
from factwhen.training.ranking.network import OUTPUTS, RankerNetwork

_FREE = {
    "states": 1,
    "word_traits": 1,
    "sentence_words": 1,
    "event_places": 1,
    "event_traits": 1,
    "tellers": 1,
    "date_places": 1,
    "date_traits": 1,
    "pairs": 2,
    "allowed": 2,
    "same_value": 2,
    "same_day": 2,
    "kin": 2,
}
"""How many of each input's first dimensions vary."""


def write_graph(network: RankerNetwork, features: Features, path: Path) -> None:
    """`features` only shows the inputs' kinds and widths."""
    examples = {
        name: torch.from_numpy(array).new_zeros((3,) * _FREE[name] + array.shape[_FREE[name] :])
        for name, array in features._asdict().items()
    }
    onnx.save(graph_of(network.cpu(), examples, list(OUTPUTS), _FREE, optimize=False), path)


def read_weights(path: Path) -> dict[str, Tensor]:
    """The graph is not optimised, so its weights keep their names and shapes."""
    graph = onnx.load(path, load_external_data=False).graph
    return {weight.name: torch.tensor(numpy_helper.to_array(weight)) for weight in graph.initializer}
