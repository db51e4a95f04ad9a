"""The exported model, on ONNX Runtime."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import onnxruntime

from factwhen.errors import FactwhenError
from factwhen.model import migration
from factwhen.model.config import ModelConfig
from factwhen.model.folder import ONNX_ENCODER, ONNX_HEADS, files_of
from factwhen.model.queries import Queries
from factwhen.model.runtime import Encoding, Floats, Outputs
from factwhen.model.windows import Ints

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


class OnnxRuntime:
    def __init__(self, folder: Path, config: ModelConfig, device: str, threads: int) -> None:
        has_cuda = device == "cuda" and _CUDA in onnxruntime.get_available_providers()
        self._encoder = Graph(folder / ONNX_ENCODER, [_CUDA, _CPU] if has_cuda else [_CPU])
        if device == "cuda" and _CUDA not in self._encoder.session.get_providers():
            raise FactwhenError("the device 'cuda' needs a GPU, and onnxruntime-gpu in the place of onnxruntime")
        self._judges = Graph(folder / ONNX_HEADS) if ONNX_HEADS in files_of(config) else None
        self._config, self._threads = config, threads

    def encode(self, windows: Iterable[Ints]) -> Iterator[Encoding]:
        # One window a call: int8 activations are scaled by their whole tensor, so in a padded batch a document's
        # labels would depend on its neighbours. Each core takes whole windows, and so never waits for another.
        # A pool that outlived the call would hang in a forked process.
        with ThreadPoolExecutor(self._threads) as pool:
            for outputs in pool.map(lambda ids: self._run(self._encoder, {"ids": ids}), windows):
                yield Encoding(outputs.pop("states"), outputs)

    def judge(self, states: Floats, queries: Queries) -> Outputs:
        return self._run(self._judges, {"states": states, **queries._asdict()}) if self._judges else {}

    def _run(self, graph: "Graph", inputs: Mapping[str, Any]) -> dict[str, Floats]:
        if self._config.format > 1:
            return graph.run(inputs)
        return migration.graph_outputs(graph.run(migration.graph_inputs(inputs)), self._config.heads)


class Graph:
    """Its inputs and outputs go by name."""

    def __init__(self, path: Path, providers: Sequence[str] = (_CPU,)) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # An arena never shrinks, and a graph that reads a whole document would leave a large one.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = path.name in (ONNX_ENCODER, ONNX_HEADS)
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(path, options, providers=providers)
        self._inputs = [item.name for item in self.session.get_inputs()]
        self._outputs = [item.name for item in self.session.get_outputs()]

    def run(self, inputs: Mapping[str, Any]) -> dict[str, Floats]:
        arrays = self.session.run(self._outputs, {name: inputs[name] for name in self._inputs})
        return dict(zip(self._outputs, arrays, strict=True))
