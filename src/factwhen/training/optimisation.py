"""How a network learns: its optimiser, its rate, and when it stops."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from factwhen.model.network import Learning, Network

SCHEDULES = ("plateau", "linear")
CLIP = 5.0
_PLATEAU = 2
"""On that schedule, the rate halves after this many epochs without a gain."""


@dataclass(frozen=True, kw_only=True)
class Optimisation:
    seed: int
    epochs: int
    patience: int
    """Training stops after this many epochs without a gain."""
    learning_rate: float
    head_learning_rate: float
    ties_are_gains: bool = True
    """Whether an epoch that only equals the best takes its place."""
    schedule: str = "linear"
    warm_up: float = 0.04
    """The share of the epochs in which a linear schedule rises."""
    betas: tuple[float, float] = (0.9, 0.99)
    weight_decay: float = 0.01
    amsgrad: bool = False

    def optimizer(self, network: Learning) -> torch.optim.Optimizer:
        weights = network.learning().items()
        encoder = [(name, weight) for name, weight in weights if name.startswith("encoder.")]
        heads = [(name, weight) for name, weight in weights if not name.startswith("encoder.")]
        groups = [{"params": encoder, "peak": self.learning_rate}, {"params": heads, "peak": self.head_learning_rate}]
        return torch.optim.AdamW(
            [group for group in groups if group["params"]],
            betas=self.betas,
            weight_decay=self.weight_decay,
            amsgrad=self.amsgrad,
            fused=True,
        )

    def rate(self, history: Sequence[float], into_epoch: float) -> float:
        """As a share of the peak. `history` has the dev criterion after each finished epoch."""
        if self.schedule == "linear":
            done = (len(history) + into_epoch) / self.epochs
            return min(done / self.warm_up, (1 - done) / (1 - self.warm_up))
        waits = [self.since_best(history[: epoch + 1]) for epoch in range(len(history))]
        return 0.5 ** sum(wait > 0 and wait % _PLATEAU == 0 for wait in waits)

    def should_stop(self, history: Sequence[float]) -> bool:
        return len(history) >= self.epochs or self.since_best(history) >= self.patience

    def since_best(self, history: Sequence[float]) -> int:
        waits = [wait for wait, value in enumerate(reversed(history)) if value == max(history)] or [0]
        return waits[0] if self.ties_are_gains else waits[-1]


def has_bf16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bf16. Emulated, it is slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return any(torch.cpu.get_capabilities().get(feature) for feature in ("avx512_bf16", "amx_bf16", "bf16"))


def precision(network: Network) -> torch.autocast:
    device = network.encoder.device
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=has_bf16(device))
