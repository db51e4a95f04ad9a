"""What a model folder says of its model."""

from dataclasses import dataclass
from typing import Any

from factwhen.errors import FactwhenError

FORMAT = 2
GENERAL = "general"
"""The score head that every corpus teaches."""


@dataclass(frozen=True, kw_only=True)
class ModelConfig:
    format: int = FORMAT
    runtime: str
    base: str
    """The hub name of the encoder that training started from."""
    encoder: dict[str, Any]
    """That encoder's transformers config."""
    heads: tuple[str, ...]
    """The scales that it scores on."""
    layers: tuple[str, ...]
    """What it was trained on: the `LAYER` of each of its heads."""
    context: bool = True
    """Whether it reads a sentence among its neighbours. Read alone, no neighbour can change its verdicts."""
    temperature: float = 1.0
    """What calibrates `confidence`."""
    adapter: dict[str, Any] | None = None
    """Where the folder holds an adapter and no encoder: its rank, its modules and the base's revision."""

    def check_head(self, head: str) -> None:
        if head not in self.heads:
            raise FactwhenError(f"the model has no head {head!r}; it has {', '.join(self.heads)}")
