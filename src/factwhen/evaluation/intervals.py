"""Bootstrap intervals. A document's events are not independent, so documents are what is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Estimate:
    value: float
    resampled: Floats

    @property
    def interval(self) -> tuple[float, float]:
        """The central 95% of the resampled values."""
        low, high = np.percentile(self.resampled, [2.5, 97.5])
        return float(low), float(high)


def estimate(statistic: Callable[..., Floats], *columns: ArrayLike) -> Estimate:
    """A statistic of the columns' sums. Each column has one number for each document."""
    table = np.array(columns, dtype=float)
    size = table.shape[1]
    draws = np.random.default_rng(size).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    with np.errstate(invalid="ignore", divide="ignore"):
        values = np.nan_to_num(statistic(*(table @ np.vstack([np.ones(size), draws]).T)), posinf=0, neginf=0)
    return Estimate(float(values[0]), values[1:])


def ratio(numerators: ArrayLike, denominators: ArrayLike) -> Estimate:
    return estimate(np.divide, numerators, denominators)


def pearson(pairs: Sequence[Floats]) -> Estimate:
    """For each document, a row for each of its pairs of numbers."""

    def r(n: Floats, x: Floats, y: Floats, xx: Floats, yy: Floats, xy: Floats) -> Floats:
        spread = (n * xx - x * x).round(6) * (n * yy - y * y).round(6)
        return np.asarray((n * xy - x * y) / np.sqrt(spread))

    sums = [(len(x), x.sum(), y.sum(), x @ x, y @ y, x @ y) for x, y in (rows.T for rows in pairs)]
    return estimate(r, *zip(*sums, strict=True))


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """Of figures on separate corpora."""
    return Estimate(float(np.mean([e.value for e in estimates])), np.mean([e.resampled for e in estimates], axis=0))
