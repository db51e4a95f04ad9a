"""An exported model back in torch, so that training can go on from it. Its int8 weights stay rounded."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel

from factwhen.errors import FactwhenError
from factwhen.model import migration
from factwhen.model.config import ModelConfig
from factwhen.model.folder import ONNX_ENCODER, ONNX_HEADS, files_of, read_tokenizer
from factwhen.model.heads import classifiers_of
from factwhen.model.network import Network
from factwhen.model.runtime import Floats

_QUANTISED = "_quantized"


def read_exported(folder: Path, config: ModelConfig) -> tuple[Network, Tokenizer]:
    stored = {name.removeprefix("network."): weight for name, weight in _weights(folder / ONNX_ENCODER)}
    if ONNX_HEADS in files_of(config):
        owner = "heads" if config.format == 1 else "judges"
        stored |= {f"{owner}.{name}": weight for name, weight in _weights(folder / ONNX_HEADS)}
    weights = {name: torch.tensor(weight) for name, weight in stored.items()}
    weights = migration.weights(weights, config.heads) if config.format == 1 else weights
    encoder = AutoModel.from_config(AutoConfig.for_model(**config.encoder))
    network = Network(encoder, classifiers_of(config))
    if missing := network.learning().keys() - weights.keys():
        raise FactwhenError(
            f"{folder}: this export does not name its weight {min(missing)}; start from its trained folder"
        )
    network.load_state_dict({name: weights[name] for name in network.learning()}, strict=False)
    return network.eval(), read_tokenizer(folder)


def _weights(path: Path) -> Iterator[tuple[str, Floats]]:
    """The exporter keeps the name of every weight but a linear map's, which is known by the bias that follows it."""
    graph = onnx.load(path, load_external_data=False).graph
    arrays = {item.name: numpy_helper.to_array(item) for item in graph.initializer}
    makers = {output: node for node in graph.node for output in node.output}

    def restored(name: str) -> Floats:
        stem = name.removesuffix(_QUANTISED)
        if stem == name:
            return arrays[name]
        return np.asarray((arrays[name].astype(np.float32) - arrays[f"{stem}_zero_point"]) * arrays[f"{stem}_scale"])

    yield from ((name.removesuffix(_QUANTISED), restored(name)) for name in arrays if arrays[name].ndim)
    for node in graph.node:
        if node.op_type == "Add" and node.input[1].endswith(".bias"):
            product = makers[node.input[0]]
            while product.op_type in ("Mul", "Cast"):
                product = makers[product.input[0]]
            if product.op_type in ("MatMul", "MatMulInteger"):
                yield node.input[1].removesuffix("bias") + "weight", restored(product.input[1]).T
