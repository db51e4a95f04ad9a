"""A folder that has not been exported, on torch."""

from collections.abc import Iterable

import torch

from factwhen.errors import FactwhenError
from factwhen.model.cores import cores
from factwhen.model.network import Network
from factwhen.model.queries import Queries
from factwhen.model.runtime import Encoding, Floats, Outputs
from factwhen.model.windows import Ints


def best_device(asked: str = "auto") -> torch.device:
    if asked == "cuda" and not torch.cuda.is_available():
        raise FactwhenError("the device 'cuda' was asked for, but torch finds no GPU")
    return torch.device("cuda" if asked != "cpu" and torch.cuda.is_available() else "cpu")


def use_threads(threads: int | None = None) -> None:
    """torch has one setting for the whole process. Unasked, it is only ever lowered."""
    torch.set_num_threads(threads or min(torch.get_num_threads(), cores()))


class TorchRuntime:
    BATCH = 16
    """Windows in one pass, of like length. The service makes the same batches."""

    def __init__(self, network: Network, threads: int | None = None) -> None:
        self._network = network
        use_threads(threads)

    @torch.no_grad()
    def encode(self, windows: Iterable[Ints]) -> list[Encoding]:
        windows = list(windows)
        by_length = sorted(range(len(windows)), key=lambda i: len(windows[i]))
        encodings = {}
        for first in range(0, len(windows), self.BATCH):
            batch = by_length[first : first + self.BATCH]
            padded = self._network([windows[i] for i in batch])
            tags = {name: output.cpu().numpy() for name, output in self._network.taggers(padded).items()}
            for row, (i, states) in enumerate(zip(batch, padded.cpu().numpy(), strict=True)):
                size = len(windows[i])
                encodings[i] = Encoding(states[:size], {name: output[row, :size] for name, output in tags.items()})
        return [encodings[i] for i in range(len(windows))]

    @torch.no_grad()
    def judge(self, states: Floats, queries: Queries) -> Outputs:
        inputs = {"states": states, **queries._asdict()}
        tensors = {name: torch.from_numpy(array).to(self._network.encoder.device) for name, array in inputs.items()}
        return {name: output.cpu().numpy() for name, output in self._network.judges(**tensors).items()}
