"""Measures over gold documents and a system's, in the same order."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from factwhen.document import Document, Event, Factuality, Participant, Source, Timex

Documents = Sequence[Document]
Mention = TypeVar("Mention", Event, Timex)
Placed = Event | Timex | Participant | Source


@dataclass(frozen=True)
class Counts:
    correct: int
    system: int
    gold: int

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.correct + other.correct, self.system + other.system, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.correct / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.system + self.gold) if self.correct else 0.0


class Share(NamedTuple):
    hits: int
    total: int


class Shares(NamedTuple):
    """A precision and a recall that are counted on different items."""

    precision: Share
    recall: Share


def share_of(outcomes: Iterable[bool]) -> Share:
    counted = Counter(outcomes)
    return Share(counted[True], counted.total())


def paired_events(gold: Documents, system: Documents) -> Iterator[tuple[Event, Event]]:
    """For a system that was given the gold events."""
    for expected, found in zip(gold, system, strict=True):
        yield from zip(expected.events or (), found.events or (), strict=True)


def score_fit(gold: Documents, system: Documents) -> tuple[float, float]:
    pairs = [(a.score, b.score) for a, b in paired_events(gold, system) if a.score is not None]
    return fit_of(*np.array(pairs, dtype=float).reshape(-1, 2).T)


def fit_of(gold: ArrayLike, scores: ArrayLike) -> tuple[float, float]:
    """Pearson's r and the mean absolute error, by item. A constant has no correlation, and gets 0."""
    expected, found = np.asarray(gold), np.asarray(scores)
    r = float(np.corrcoef(expected, found)[0, 1]) if np.ptp(expected) and np.ptp(found) else 0.0
    return r, float(np.abs(expected - found).mean())


def value_accuracy(gold: Documents, system: Documents) -> float:
    """The share of events with the right FacTA value, "no factuality" being one of the values."""
    return float(np.mean([a.factuality == b.factuality for a, b in paired_events(gold, system)]))


def value_counts(gold: Documents, system: Documents, value: Factuality | None) -> Counts:
    hits = [(a.factuality == value, b.factuality == value) for a, b in paired_events(gold, system)]
    return Counts(sum(a and b for a, b in hits), sum(b for _, b in hits), sum(a for a, _ in hits))


def calibration_gaps(gold: Documents, system: Documents) -> list[float]:
    """For each tenth of the range of confidence, the sum of the confidences less the number of right values.

    The expected calibration error is the sum of their sizes, over the number of events.
    """
    gaps = [0.0] * 10
    for expected, found in paired_events(gold, system):
        confidence = found.confidence or 0.0
        gaps[min(9, int(10 * confidence))] += confidence - (expected.factuality == found.factuality)
    return gaps


def event_spans(gold: Documents, system: Documents) -> Counts:
    """Strict: both ends must be right."""
    return _matches(gold, system, lambda document: {(event.start, event.end) for event in document.events or ()})


def anchors(gold: Documents, system: Documents) -> Counts:
    """As in Minard et al. (2015), section 5.2: an anchor is its event's extent and its date's value."""
    return _matches(
        gold, system, lambda document: {(e.start, e.end, a.value) for e in document.events or () for a in e.anchors}
    )


def _matches(gold: Documents, system: Documents, items: Callable[[Document], set[Hashable]]) -> Counts:
    total: Counter[str] = Counter()
    for expected, found in zip(map(items, gold), map(items, system), strict=True):
        total.update(correct=len(expected & found), system=len(found), gold=len(expected))
    return Counts(total["correct"], total["system"], total["gold"])


def overlap(one: Placed, other: Placed) -> bool:
    return one.start < other.end and other.start < one.end


def paired_by_overlap(
    gold: Iterable[Mention], system: Iterable[Mention]
) -> Iterator[tuple[Mention | None, Mention | None]]:
    """Each mention with the one of the other side that overlaps it, one to one; None where there is none."""
    unmatched = list(system)
    for expected in gold:
        match = next((found for found in unmatched if overlap(expected, found)), None)
        if match:
            unmatched.remove(match)
        yield expected, match
    yield from ((None, found) for found in unmatched)


def paired_dates(gold: Document, system: Document) -> Iterator[tuple[Timex | None, Timex | None]]:
    """Only DATE and TIME expressions."""
    expected, found = ([timex for timex in document.timexes if timex.type.can_anchor] for document in (gold, system))
    return paired_by_overlap(expected, found)


def dates(gold: Documents, system: Documents, *, values: bool) -> Counts:
    """DATE and TIME expressions on overlapping spans, as in TempEval-3; with `values`, the value must be equal too."""
    pairs = [pair for expected, found in zip(gold, system, strict=True) for pair in paired_dates(expected, found)]
    correct = sum(a is not None and b is not None and (not values or a.value == b.value) for a, b in pairs)
    return Counts(correct, sum(b is not None for _, b in pairs), sum(a is not None for a, _ in pairs))
