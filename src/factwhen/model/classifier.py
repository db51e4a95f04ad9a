"""The parts that a head asks the network for, described without torch."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, Protocol, Self, TypeVar


class Reads(Enum):
    """What a classifier has one row of output for."""

    TOKEN = auto()
    SPAN = auto()
    PAIR = auto()
    """An event and a timex of one sentence."""


class _Array(Protocol):
    def __getitem__(self, index: Any, /) -> Self: ...


Array = TypeVar("Array", bound=_Array)


@dataclass(frozen=True)
class Classifier:
    """On tokens, a linear map. On spans and pairs, that of Jiang & de Marneffe (2021), section 4, with their sizes."""

    name: str
    reads: Reads
    fields: Mapping[str, int]
    """How many numbers it gives for each thing that it decides. Their order is part of the model format."""
    _: KW_ONLY
    width: int = 256
    dropout: float = 0.3
    pooling: str = "shared"
    """Classifiers that name the same one share the weights by which a span's tokens are pooled."""

    @property
    def size(self) -> int:
        return sum(self.fields.values())

    def split(self, output: Array) -> dict[str, Array]:
        """An array or a tensor of its outputs, by field."""
        parts, first = {}, 0
        for name, size in self.fields.items():
            parts[name], first = output[..., first : first + size], first + size
        return parts


def key_of(name: str) -> str:
    """torch allows no full stop in a module's name, and a user's score head may have one."""
    return name.replace(".", "%2E")
