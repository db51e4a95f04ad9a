"""Section 5: how well the predictions fit, and how alike different runs are."""

from itertools import combinations

import pandas as pd

from factwhen.paper.study.items import EMBEDDED, KEY, Record, by_corpus, each_once
from factwhen.paper.study.measures import fit, pearson


def first_split(items: pd.DataFrame, runs: pd.DataFrame) -> Record:
    """Table 4."""
    results = {}
    for corpus, rows in by_corpus(items[(items["part"] == "test") & (items["split"] == 1)]):
        scores = runs.reindex(pd.MultiIndex.from_frame(rows[KEY])).dropna(axis=1)
        if not scores.empty:
            results[corpus] = {**fit(rows, scores), "runs": scores.shape[1]}
    return results


def all_items(items: pd.DataFrame, pooled: pd.DataFrame) -> Record:
    """Table 5's measure, for the corpora whose every item has a prediction. The three test sets together hold them."""
    sizes = each_once(items)["corpus"].value_counts()
    whole = ((corpus, rows) for corpus, rows in by_corpus(pooled) if corpus in EMBEDDED and len(rows) == sizes[corpus])
    return {corpus: fit(rows, rows["prediction"]) for corpus, rows in whole}


def likeness(runs: pd.DataFrame) -> list[Record]:
    """The correlation of each two runs over the items that both cover, as the paper compares BERT and RoBERTa."""
    pairs = (runs[list(names)].dropna() for names in combinations(runs.columns, 2))
    return [{"runs": list(both), "n": len(both), "r": pearson(*both.to_numpy().T)} for both in pairs if len(both)]
