"""What the encoder made of each word, kept for the networks that read a whole document at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.document import Event, Participant, Source, Timex
from factwhen.model.runtime import Floats
from factwhen.model.windows import Ints, Window


class Words(NamedTuple):
    starts: Ints
    ends: Ints
    sentences: Ints
    states: NDArray[np.int8]
    """The mean of a word's tokens, in a byte a number. Its scale is dropped, since its readers normalise it."""

    @classmethod
    def of(cls, window: Window, states: Floats) -> "Words":
        sums = np.add.reduceat(states[: window.bounds[-1]], window.bounds[:-1])
        scaled = 127 * sums / np.abs(sums).max(axis=1, keepdims=True).clip(min=1e-6)
        starts, ends, sentences = np.array([(word.start, word.end, word.sentence) for word in window.words]).T
        return cls(starts, ends, sentences, scaled.round().astype(np.int8))

    @classmethod
    def joined(cls, parts: Iterable["Words"]) -> "Words":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def under(self, mentions: Sequence[Event | Timex | Participant | Source]) -> Ints:
        """A row for each mention: its first word and its last, or the nearest word if it touches none."""
        first = np.searchsorted(self.ends, [mention.start for mention in mentions], side="right")
        first = first.clip(max=len(self.starts) - 1)
        last = np.searchsorted(self.starts, [mention.end for mention in mentions]) - 1
        return np.stack([first, np.maximum(first, last)], axis=1)
