"""Writing a trained folder as int8 ONNX, which runs without torch."""

import logging
import shutil
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import AttentionInterface

from factwhen.errors import FactwhenError
from factwhen.model.config import FORMAT
from factwhen.model.folder import (
    ONNX_ENCODER,
    ONNX_HEADS,
    TOKENIZER,
    language_folders,
    read_config,
    write_config,
)
from factwhen.model.network import Network
from factwhen.model.queries import Queries
from factwhen.model.riders import RIDERS
from factwhen.model.weights import read_network
from factwhen.training.trainer import HISTORY

_PLAIN_ATTENTION = ("bert", "camembert", "electra", "roberta", "xlm-roberta")
"""Kinds of encoder in which every token attends to every other, with no bias by position."""


def _fused_attention(module: nn.Module, *inputs: Tensor, scaling: float, **__: Any) -> tuple[Tensor, None]:
    """ONNX Runtime's own operator, in the place of a dozen. It can be exported, and not run."""
    _, heads, _, width = inputs[0].shape
    flat = [tensor.transpose(1, 2).flatten(2) for tensor in inputs[:3]]
    attributes: dict[str, Any] = {"num_heads": heads, "scale": scaling}
    output = torch.onnx.ops.symbolic(
        "com.microsoft::MultiHeadAttention", flat, attributes, dtype=flat[0].dtype, shape=flat[0].shape, version=1
    )
    return output.unflatten(2, (heads, width)), None


class _OneWindow(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor) -> dict[str, Tensor]:
        states = self.network.encoder(input_ids=ids[None]).last_hidden_state[0]
        return {"states": states, **self.network.taggers(states)}


def export(trained: Path, out: Path) -> None:
    if language_folders(trained):
        raise FactwhenError(f"{trained} holds a model for each language; export each of its folders")
    config = read_config(trained)
    if config.runtime == "onnx":
        raise FactwhenError(f"{trained} is exported already; name the folder that 'factwhen train' wrote")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise FactwhenError(f"{out} is not an empty folder; choose another --out")
    network, tokenizer = read_network(trained, config)
    AttentionInterface.register("fused", _fused_attention)
    is_plain = network.encoder.config.model_type in _PLAIN_ATTENTION
    network.encoder.set_attn_implementation("fused" if is_plain else "eager")
    out.mkdir(parents=True, exist_ok=True)

    encoder = graph_of(_OneWindow(network), {"ids": torch.arange(5, 14)}, ["states", *network.taggers.names])
    with tempfile.TemporaryDirectory() as scratch, _quiet():
        onnx.save(encoder, Path(scratch) / ONNX_ENCODER)
        # Signed weights multiply twice as fast as unsigned ones. They have 7 bits: with 8, x86 processors without VNNI
        # would saturate their 16-bit sums.
        quantize_dynamic(
            Path(scratch) / ONNX_ENCODER,
            out / ONNX_ENCODER,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            weight_type=QuantType.QInt8,
            reduce_range=True,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    if judged := [classifier.name for classifier in network.judges.described]:
        examples = {name: torch.zeros(5, dtype=torch.int64) for name in Queries._fields} | {
            "spans": torch.tensor([[1, 2]] * 4)
        }
        states = torch.zeros(9, network.encoder.config.hidden_size)
        onnx.save(graph_of(network.judges, {"states": states, **examples}, judged), out / ONNX_HEADS)
    tokenizer.save(str(out / TOKENIZER), pretty=False)
    if (trained / HISTORY).exists():
        shutil.copyfile(trained / HISTORY, out / HISTORY)
    write_config(out, replace(config, format=FORMAT, runtime="onnx", adapter=None))
    for rider in RIDERS:
        rider.carry(trained, out, out)


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser give advice that is meant for their own developers."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def graph_of(
    module: nn.Module,
    examples: dict[str, Tensor],
    outputs: list[str],
    free: Mapping[str, int] | None = None,
    *,
    optimize: bool = True,
) -> onnx.ModelProto:
    """The module as a graph in which each input's first dimension is free, or as many of them as `free` says."""
    with _quiet():
        program = torch.onnx.export(
            module.eval(),
            tuple(examples.values()),
            input_names=list(examples),
            output_names=outputs,
            dynamic_shapes=[
                dict.fromkeys(range(free[name] if free else 1), torch.export.Dim.AUTO) for name in examples
            ],
            optimize=optimize,
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # The exporter notes a stack trace, with local paths, on every node.
    for part in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.initializer):
        del part.metadata_props[:]
    del model.graph.value_info[:]
    return model
