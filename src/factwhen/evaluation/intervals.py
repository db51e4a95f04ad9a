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
        """The central 95% of the resampled values that are defined, or NaN if none is."""
        defined = self.resampled[~np.isnan(self.resampled)]
        low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
        return float(low), float(high)


def estimate(statistic: Callable[..., Floats], *columns: ArrayLike, undefined: float = 0.0) -> Estimate:
    """A statistic of the columns' sums. Each column has one number for each document."""
    table = np.array(columns, dtype=float)
    size = table.shape[1]
    draws = np.random.default_rng(size).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    with np.errstate(invalid="ignore", divide="ignore"):
        values = statistic(*(table @ np.vstack([np.ones(size), draws]).T))
    values = np.where(np.isfinite(values), values, undefined)
    return Estimate(float(values[0]), values[1:])


def ratio(numerators: ArrayLike, denominators: ArrayLike) -> Estimate:
    return estimate(np.divide, numerators, denominators)


def pearson(pairs: Sequence[Floats], undefined: float = 0.0) -> Estimate:
    """For each document, a row for each of its pairs of numbers."""
    return _of_moments(lambda xx, yy, xy: xy / np.sqrt(xx * yy), pairs, undefined)


def slope(pairs: Sequence[Floats], undefined: float = 0.0) -> Estimate:
    """Of the least-squares line, for the same input."""
    return _of_moments(lambda xx, _, xy: xy / xx, pairs, undefined)


def _of_moments(statistic: Callable[..., Floats], pairs: Sequence[Floats], undefined: float) -> Estimate:
    def centred(n: Floats, x: Floats, y: Floats, xx: Floats, yy: Floats, xy: Floats) -> Floats:
        # Rounded, so that a constant's variance is zero.
        return statistic((n * xx - x * x).round(6), (n * yy - y * y).round(6), n * xy - x * y)

    sums = [(len(x), x.sum(), y.sum(), x @ x, y @ y, x @ y) for x, y in (rows.T for rows in pairs)]
    return estimate(centred, *zip(*sums, strict=True), undefined=undefined)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """Of figures on separate corpora, or of runs on the same documents, which are drawn alike."""
    return Estimate(float(np.mean([e.value for e in estimates])), np.mean([e.resampled for e in estimates], axis=0))
