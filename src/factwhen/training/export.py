"""Writing a trained folder as int8 ONNX, which runs without torch."""

import logging
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from factwhen.errors import FactwhenError
from factwhen.model.folder import ONNX_ENCODER, ONNX_HEADS, TOKENIZER, read_config, write_config
from factwhen.model.network import Network, read_network
from factwhen.training.trainer import HISTORY


class _OneWindow(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        states, tags = self.network(ids[None])
        return states[0], tags[0]


def export(trained: Path, out: Path) -> None:
    config = read_config(trained)
    if config.runtime == "onnx":
        raise FactwhenError(f"{trained} is exported already; name the folder that 'factwhen train' wrote")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise FactwhenError(f"{out} is not an empty folder; choose another --out")
    network, tokenizer = read_network(trained, config)
    network.encoder.set_attn_implementation("eager")
    out.mkdir(parents=True, exist_ok=True)

    encoder = _graph(_OneWindow(network), {"ids": torch.arange(5, 14)}, ["states", "tags"])
    with tempfile.TemporaryDirectory() as scratch, _quiet():
        onnx.save(encoder, Path(scratch) / ONNX_ENCODER)
        # Unsigned weights: with signed ones, x86 processors without VNNI saturate their 16-bit sums.
        quantize_dynamic(
            Path(scratch) / ONNX_ENCODER,
            out / ONNX_ENCODER,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            weight_type=QuantType.QUInt8,
        )
    examples = {
        "states": torch.zeros(9, network.encoder.config.hidden_size),
        "spans": torch.tensor([[1, 2]] * 4),
        "pairs": torch.tensor([[0, 1, 0]] * 5),
    }
    onnx.save(_graph(network.heads, examples, ["scores", "profiles", "links", "implied"]), out / ONNX_HEADS)
    tokenizer.save(str(out / TOKENIZER), pretty=False)
    if (trained / HISTORY).exists():
        shutil.copyfile(trained / HISTORY, out / HISTORY)
    write_config(out, replace(config, runtime="onnx", adapter=None))


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser give advice that is meant for their own developers."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _graph(module: nn.Module, examples: dict[str, Tensor], outputs: list[str]) -> onnx.ModelProto:
    """The module as a graph in which every input's first dimension is free."""
    with _quiet():
        program = torch.onnx.export(
            module.eval(),
            tuple(examples.values()),
            input_names=list(examples),
            output_names=outputs,
            dynamic_shapes=[{0: torch.export.Dim.DYNAMIC} for _ in examples],
            opset_version=18,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # The exporter notes a stack trace, with local paths, on every node.
    for part in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.initializer):
        del part.metadata_props[:]
    del model.graph.value_info[:]
    return model
