"""An LSTM that exports quickly, and a projection that evens out an encoder's states: both riders are built on them."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class Reader(nn.LSTM):
    """Reads both ways: one sequence, or in training several of one length, with the steps first."""

    def __init__(self, inputs: int, memory: int) -> None:
        super().__init__(inputs, memory, bidirectional=True)

    def read(self, steps: Tensor) -> Tensor:
        if not torch.onnx.is_in_onnx_export():
            read: Tensor = self(steps)[0] if steps.dim() == 3 else self(steps[:, None])[0][:, 0]
            return read
        # The exporter would take most of a minute to trace the loop. ONNX orders the gates i, o, f, c.
        gates = [
            torch.stack([getattr(self, f"{name}_l0{way}") for way in ("", "_reverse")])
            .unflatten(1, (4, -1))[:, [0, 3, 1, 2]]
            .flatten(1, 2)
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        ]
        return torch.onnx.ops.symbolic(
            "LSTM",
            [steps[:, None], *gates[:2], torch.cat(gates[2:], 1)],
            {"direction": "bidirectional", "hidden_size": self.hidden_size},
            dtype=steps.dtype,
            shape=[steps.shape[0], 2, 1, self.hidden_size],
        ).flatten(1)


def whitening_of(states: Tensor) -> tuple[Tensor, Tensor]:
    """A few directions hold most of the variance of an encoder's states. Evened out, the rest are learned too.

    This gives the normalised states' centre, and the matrix that then evens them out.
    """
    normal = functional.layer_norm(states.float(), states.shape[-1:])
    variances, directions = torch.linalg.eigh(normal.T.cov())
    scales = (variances.clamp(min=0) + 0.1 * variances.mean()) ** -0.5
    return normal.mean(0), scales[:, None] * directions.T
