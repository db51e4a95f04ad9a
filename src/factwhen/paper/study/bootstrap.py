"""Percentile intervals. Events of one sentence, or of one RP pair, are not independent, so they are drawn together."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from factwhen.paper.study.items import Record

RESAMPLES = 1000

Floats = NDArray[np.float64]


def estimate(name: str, statistic: Callable[..., float], clusters: ArrayLike, *columns: ArrayLike) -> Record:
    """The statistic of the columns under `name`, and its 95% interval under `name_interval`."""
    arrays = [np.asarray(column, dtype=float) for column in columns]
    codes, names = pd.factorize(np.asarray(clusters))
    generator, rows = np.random.default_rng(0), np.arange(len(codes))
    values = []
    for _ in range(RESAMPLES):
        draws = np.bincount(generator.integers(len(names), size=len(names)), minlength=len(names))
        chosen = np.repeat(rows, draws[codes])
        values.append(statistic(*(array[chosen] for array in arrays)))
    defined = [value for value in values if not np.isnan(value)]
    interval = np.percentile(defined, [2.5, 97.5]).tolist() if defined else None
    return {name: statistic(*arrays), f"{name}_interval": interval}


def mean(values: Floats) -> float:
    return float(values.mean())


def slope(x: Floats, y: Floats) -> float:
    """Of the least-squares line. Undefined, like r, for a constant."""
    return float(((x - x.mean()) * y).mean() / x.var()) if np.ptp(x) else np.nan


def pearson(x: Floats, y: Floats) -> float:
    return slope(x, y) * float(x.std() / y.std()) if np.ptp(y) else np.nan


def fit(rows: pd.DataFrame, scores: "pd.DataFrame | pd.Series[float]") -> Record:
    """r and MAE against the rows' gold. With a column for each run, they are the means of the runs', as in Table 4."""
    columns = rows["text_id"], rows["gold"], np.asarray(scores).reshape(len(rows), -1)
    return {
        "n": len(rows),
        **estimate("r", lambda gold, runs: float(np.mean([pearson(gold, run) for run in runs.T])), *columns),
        **estimate("mae", lambda gold, runs: mean(np.abs(runs.T - gold)), *columns),
    }
