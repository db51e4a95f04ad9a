"""What the judges are asked about in a window: its mentions, and the pairs among them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from factwhen.document import Event, Span, Timex
from factwhen.model.windows import Ints, Window

_DISTANCES = np.array([-24, -16, -11, -7, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8, 12, 17, 25])
DISTANCE_BUCKETS = len(_DISTANCES) + 1
_NONE = np.zeros(0, dtype=np.int64)


class Queries(NamedTuple):
    """The inputs of the judges, beside the encoder's states. The names are part of the model format."""

    spans: Ints
    """A range of tokens in each row."""
    pair_events: Ints = _NONE
    """For each pair, its event's row in `spans`."""
    pair_timexes: Ints = _NONE
    distances: Ints = _NONE
    """For each pair, the bucket of its distance."""


class Pair(NamedTuple):
    event: int
    """Its place among the window's events."""
    timex: Timex


class Asked(NamedTuple):
    queries: Queries
    """The events have the first rows of its spans, in their order."""
    pairs: list[Pair]


def ask(window: Window, events: Sequence[Event], timexes: Sequence[Timex]) -> Asked:
    """Every mention, and every event with every timex of its sentence."""
    mentions: list[Event | Timex] = [*events, *timexes]
    ranges = [window.words_in(mention.start, mention.end) for mention in mentions]
    sentences = [window.words[first].sentence for first, _ in ranges]
    paired = [
        (event, row, timex)
        for event in range(len(events))
        for row, timex in enumerate(timexes, len(events))
        if sentences[event] == sentences[row]
    ]
    queries = Queries(
        spans=window.bounds[np.array(ranges, dtype=np.int64).reshape(-1, 2)],
        pair_events=np.array([event for event, _, _ in paired], dtype=np.int64),
        pair_timexes=np.array([row for _, row, _ in paired], dtype=np.int64),
        distances=np.array([_distance(ranges[event], ranges[row]) for event, row, _ in paired], dtype=np.int64),
    )
    return Asked(queries, [Pair(event, timex) for event, _, timex in paired])


def _distance(event: Span, timex: Span) -> int:
    """The bucket of how many words a timex stands after (or before) an event."""
    words = timex[0] - event[1] + 1 if timex[0] >= event[0] else timex[1] - event[0] - 1
    return int(np.searchsorted(_DISTANCES, words, side="right"))
