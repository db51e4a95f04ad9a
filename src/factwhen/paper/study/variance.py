"""Section 7.2: among items with the same surface features, how much do people and the model vary?"""

import pandas as pd

from factwhen.paper.study.expected import BACK_OFF
from factwhen.paper.study.items import Record, by_corpus
from factwhen.paper.study.measures import mean


def within_groups(rows: pd.DataFrame, features: list[str], column: str, name: str) -> Record:
    """The mean, over the groups of two items or more, of the sample variance. The interval resamples groups."""
    variances = rows.groupby(features)[column].var().dropna()
    if variances.empty:
        return {}
    return {**mean(name, range(len(variances)), variances), f"{name}_groups": len(variances)}


def variance(everything: pd.DataFrame, pooled: pd.DataFrame) -> Record:
    """`gold` is over the whole corpus. `predicted_gold` is over the items that have a prediction."""
    results = {}
    for corpus, rows in by_corpus(everything):
        features, predicted = list(BACK_OFF[corpus][0]), pooled[pooled["corpus"] == corpus]
        results[corpus] = {
            "features": features,
            **within_groups(rows, features, "gold", "gold"),
            **within_groups(predicted, features, "gold", "predicted_gold"),
            **within_groups(predicted, features, "prediction", "predictions"),
        }
    return results
