"""The study's figures, as records with their intervals. Events of one sentence or RP pair are drawn together."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from factwhen.evaluation import intervals
from factwhen.evaluation.intervals import Estimate, Floats
from factwhen.paper.study.items import Record


def mean(name: str, clusters: ArrayLike, values: ArrayLike) -> Record:
    codes, _ = pd.factorize(np.asarray(clusters))
    return _record(name, intervals.ratio(np.bincount(codes, np.asarray(values, dtype=float)), np.bincount(codes)))


def slope(name: str, clusters: ArrayLike, x: ArrayLike, y: ArrayLike) -> Record:
    """Undefined, like r, for a constant."""
    return _record(name, intervals.slope(_pairs(clusters, x, y), np.nan) if np.ptp(x) else None)


def pearson(x: ArrayLike, y: ArrayLike) -> float:
    return float(np.corrcoef(np.array([x, y]))[0, 1]) if np.ptp(x) and np.ptp(y) else np.nan


def fit(rows: pd.DataFrame, scores: "pd.DataFrame | pd.Series[float]") -> Record:
    """r and MAE against the rows' gold. With a column for each run, they are the means of the runs', as in Table 4."""
    gold, runs = rows["gold"].to_numpy(dtype=float), np.asarray(scores, dtype=float).reshape(len(rows), -1).T
    r = None
    if np.ptp(gold) and np.ptp(runs, axis=1).all():
        r = intervals.mean_of([intervals.pearson(_pairs(rows["text_id"], gold, run), np.nan) for run in runs])
    return {"n": len(rows), **_record("r", r), **mean("mae", rows["text_id"], np.abs(runs - gold).mean(axis=0))}


def _pairs(clusters: ArrayLike, x: ArrayLike, y: ArrayLike) -> list[Floats]:
    codes, _ = pd.factorize(np.asarray(clusters))
    rows = np.array([x, y], dtype=float).T[np.argsort(codes, kind="stable")]
    return np.split(rows, np.cumsum(np.bincount(codes))[:-1])


def _record(name: str, estimate: Estimate | None) -> Record:
    interval = list(estimate.interval) if estimate and not np.isnan(estimate.interval[0]) else None
    return {name: estimate.value if estimate else np.nan, f"{name}_interval": interval}
