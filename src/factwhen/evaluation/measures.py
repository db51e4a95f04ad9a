"""Named figures with their intervals, from what was counted in each document."""

from collections.abc import Iterator, Sequence

import numpy as np

from factwhen.evaluation import intervals
from factwhen.evaluation.intervals import Estimate, Floats
from factwhen.evaluation.metrics import Counts, Share, Shares

Measured = Iterator[tuple[str, Estimate, int]]
"""Each measure's name and value, and the number of items behind it."""


def of_counts(name: str, counts: Sequence[Counts]) -> Measured:
    """F1, precision and recall."""
    correct, found, expected = np.array([(c.correct, c.system, c.gold) for c in counts]).T
    total = int(expected.sum())
    yield f"{name} F1", intervals.ratio(2 * correct, found + expected), total
    yield f"{name} precision", intervals.ratio(correct, found), total
    yield f"{name} recall", intervals.ratio(correct, expected), total


def of_shares(name: str, shares: Sequence[Share]) -> Measured:
    """Nothing, if there was nothing to count."""
    if total := sum(own.total for own in shares):
        yield name, intervals.ratio([own.hits for own in shares], [own.total for own in shares]), total


def of_both_shares(name: str, shares: Sequence[Shares]) -> Measured:
    """F1, precision and recall, where the last two are counted on different items."""

    def f1(right: Floats, given: Floats, found: Floats, wanted: Floats) -> Floats:
        return 2 * right * found / (right * wanted + found * given)

    right, given, found, wanted = np.array([(*own.precision, *own.recall) for own in shares]).T
    yield f"{name} F1", intervals.estimate(f1, right, given, found, wanted), int(wanted.sum())
    yield f"{name} precision", intervals.ratio(right, given), int(given.sum())
    yield f"{name} recall", intervals.ratio(found, wanted), int(wanted.sum())
