"""Section 6.1: the label that an item's surface features alone would give it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from factwhen.paper.study.items import Record, by_corpus
from factwhen.paper.study.measures import fit

_BY_FRAME = (("verb", "polarity", "frame"), ("verb", "polarity"), ("verb",), ("polarity",))
BACK_OFF = {
    "megaveridicality": _BY_FRAME,
    "cb": (("verb", "environment"), ("verb",), ("environment",)),
    "rp": _BY_FRAME,
}
"""The paper's footnote 11: the features that training items must share with a test item, best match first."""


def back_off(train: pd.DataFrame, test: pd.DataFrame, order: Sequence[Sequence[str]]) -> pd.DataFrame:
    """For each test item, the mean label of its best matches in `train`, and the features that they matched on."""
    result = pd.DataFrame({"expected": np.nan, "matched": ""}, index=test.index)
    for features in map(list, order):
        means = test[features].join(train.groupby(features)["gold"].mean(), on=features)["gold"]
        found = result["expected"].isna() & means.notna()
        result.loc[found, "expected"] = means[found]
        result.loc[found, "matched"] = ", ".join(features)
    return result


def with_expected(items: pd.DataFrame) -> pd.DataFrame:
    """Give each test item its expected inference: from its own split's training items, or the rule-based system's."""
    items = items.assign(expected=items["rule"].astype(float), matched="rules", frame_seen=np.nan)
    for corpus, order in BACK_OFF.items():
        for _, rows in items[items["corpus"] == corpus].groupby("split"):
            train, test = rows[rows["part"] == "train"], rows[rows["part"] == "test"]
            items.update(back_off(train, test, order))
            items.loc[test.index, "frame_seen"] = 1.0 * back_off(train, test, [("verb", "frame")])["expected"].notna()
    return items


def expected_inference(items: pd.DataFrame) -> Record:
    """How well the expected inference itself fits the first split's test sets."""
    rows = items[(items["split"] == 1) & items["expected"].notna()]
    return {
        corpus: {**fit(test, test["expected"]), "matched": test["matched"].value_counts().to_dict()}
        for corpus, test in by_corpus(rows)
    }
