"""The exported model, on ONNX Runtime."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import onnxruntime

from factwhen.errors import FactwhenError
from factwhen.model.folder import ONNX_ENCODER, ONNX_HEADS
from factwhen.model.runtime import Encoding, Floats, Judgements
from factwhen.model.windows import Ints

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


class OnnxRuntime:
    def __init__(self, folder: Path, device: str, threads: int) -> None:
        has_cuda = device == "cuda" and _CUDA in onnxruntime.get_available_providers()
        self._encoder = _session(folder / ONNX_ENCODER, [_CUDA, _CPU] if has_cuda else [_CPU])
        if device == "cuda" and _CUDA not in self._encoder.get_providers():
            raise FactwhenError("the device 'cuda' needs a GPU, and onnxruntime-gpu in the place of onnxruntime")
        self._heads = _session(folder / ONNX_HEADS, [_CPU])
        self._threads = threads

    def encode(self, windows: Iterable[Ints]) -> Iterator[Encoding]:
        # One window a call: int8 activations are scaled by their whole tensor, so in a padded batch a document's
        # labels would depend on its neighbours. Each core takes whole windows, and so never waits for another.
        # A pool that outlived the call would hang in a forked process.
        with ThreadPoolExecutor(self._threads) as pool:
            yield from pool.map(lambda ids: Encoding(*self._encoder.run(None, {"ids": ids})), windows)

    def judge(self, states: Floats, spans: Ints, pairs: Ints) -> Judgements:
        return Judgements(*self._heads.run(None, {"states": states, "spans": spans, "pairs": pairs}))


def _session(path: Path, providers: list[str]) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=providers)
