"""What a head is given, and what it must provide.

A head runs without torch, so its losses use only the methods of the tensors that they are given, or import torch
inside.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from factwhen.document import Document, Event, Timex
from factwhen.languages.language import Language
from factwhen.model.classifier import Classifier
from factwhen.model.config import ModelConfig
from factwhen.model.queries import Pair
from factwhen.model.runtime import Floats, Outputs
from factwhen.model.windows import Window, Word
from factwhen.timex.links import Linked

if TYPE_CHECKING:
    from torch import Tensor

Logits = Mapping[str, "Tensor"]
"""A classifier's outputs by field, with a row for each target."""
Loss = Callable[[Logits, "Tensor"], "Tensor"]
"""From the logits and the gold labels to a loss for each row."""


class Head(Protocol):
    """A module of this package."""

    LAYER: str
    """Its name in a recipe's `learn`, and in a model's config."""

    def classifiers(self, config: ModelConfig) -> Sequence[Classifier]:
        """Either all read tokens, or none does: the first kind finds the mentions that the second kind judges."""

    def is_labelled(self, document: Document) -> bool: ...

    def targets(self, lesson: "Lesson") -> Iterable["Target"]: ...

    def decode(self, passage: "Passage", outputs: Outputs) -> None:
        """Put what the outputs say into the passage."""


@dataclass(slots=True, eq=False)
class Mention(Linked):
    """An event as the model reads it."""

    outputs: Outputs = field(default_factory=dict)
    """The judges', for its whole window."""
    row: int = 0


@dataclass(slots=True)
class Passage:
    """A window as it is being read."""

    config: ModelConfig
    scale: str
    """The score head that was asked for."""
    text: str
    language: Language
    window: Window
    mentions: list[Mention] = field(default_factory=list)
    timexes: list[Timex] = field(default_factory=list)
    pairs: Sequence[Pair] = ()


@dataclass(frozen=True, kw_only=True)
class Teaching:
    """The keys of a recipe's source that say what its labels teach. `docs/training.md` describes them."""

    learn: dict[str, float]
    head: str | None = None
    hints: float = 0.0
    unrealised_scale: float | None = None
    unmarked: float = 1.0
    implied: float = 1.0
    helping_verbs: bool = True
    complete: list[str] | None = None


@dataclass(frozen=True, slots=True)
class Taught(Event):
    """An event as a teacher reads it: its outputs, by classifier."""

    outputs: Mapping[str, Sequence[float]] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A window with its labels."""

    config: ModelConfig
    teaching: Teaching
    document: Document
    words: Sequence[Word]
    """The whole document's."""
    window: Window
    events: Sequence[Event]
    timexes: Sequence[Timex]
    pairs: Sequence[Pair]
    labelled_from: int
    """The offset before which events may have been left unmarked."""


class Target(NamedTuple):
    """What one row of a classifier's outputs should be."""

    classifier: str
    loss: Loss
    row: int
    """The token, event or pair, counted in its window."""
    gold: Any
    """A number or an array."""
    weight: float


@dataclass(frozen=True)
class CrossEntropy:
    """The loss of a field whose gold label is a class's number."""

    field: str

    def __call__(self, logits: Logits, gold: "Tensor") -> "Tensor":
        return -logits[self.field].log_softmax(-1).gather(-1, gold[:, None])[:, 0]


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
