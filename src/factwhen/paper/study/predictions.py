"""A run is a score for each test item that it covers, indexed by corpus, split and item."""

import math
import re
import warnings
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from factwhen.analyzer import Analyzer
from factwhen.corpora.factbank import read_factbank
from factwhen.corpora.scored import read_scored
from factwhen.errors import FactwhenError, at
from factwhen.model.config import GENERAL
from factwhen.model.model import Model
from factwhen.paper.study.items import KEY
from factwhen.paper.study.sheets import read_sheet

_FURTHEST = 10
"""A regression may overshoot the scale a little. A score beyond this is on some other scale."""

Key = tuple[str, int, str]


def run_model(model: Model, root: Path, corpora: Sequence[str]) -> "pd.Series[float]":
    """The first split alone: a model that trained on it has seen the other splits' test items."""
    scores: dict[Key, float | None] = {}
    for corpus in corpora:
        documents = read_factbank(root, "test") if corpus == "factbank" else read_scored(corpus, root, "test")
        analyzer = Analyzer(model, corpus if corpus in model.config.heads else GENERAL)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            for line, document in enumerate(analyzer.pipe(documents)):
                scores |= {(corpus, 1, f"{line}:{i}"): event.score for i, event in enumerate(document.events or ())}
    return pd.Series(scores, dtype=float).rename_axis(KEY)


def read_predictions(path: Path, items: pd.DataFrame) -> "pd.Series[float]":
    """A file may leave out any test set, but not a part of one."""
    tests: dict[tuple[str, int], set[str]] = {}
    for corpus, split, item in items.loc[items["part"] == "test", KEY].itertuples(index=False):
        tests.setdefault((corpus, split), set()).add(item)
    scores: dict[Key, float] = {}
    for place, (corpus, split, item, score) in read_sheet(path, [*KEY, "score"]):
        with at(place):
            key = _key(corpus.lower(), split.removesuffix(".0"), item, tests)
            if key in scores:
                raise FactwhenError(f"a second score for {corpus}, split {split}, item {item}; give each run a file")
            scores[key] = _score(score)
    if not scores:
        raise FactwhenError(f"{path}: there is a header but no prediction")
    for test in dict.fromkeys(key[:2] for key in scores):
        if missing := sorted(item for item in tests[test] if (*test, item) not in scores):
            count = f"{len(missing):,} of the {len(tests[test]):,} test items"
            raise FactwhenError(f"{path}: {test[0]}, split {test[1]}, lacks {count}, such as {missing[0]}")
    return pd.Series(scores).rename_axis(KEY)


def _key(corpus: str, split: str, item: str, tests: dict[tuple[str, int], set[str]]) -> Key:
    splits = {str(number): number for name, number in tests if name == corpus}
    if not splits:
        known = ", ".join(dict.fromkeys(name for name, _ in tests))
        raise FactwhenError(f"no corpus in the data folder is called {corpus!r}; there are {known}")
    if split not in splits:
        raise FactwhenError(f"{corpus} has no split {split!r}, only {', '.join(splits)}")
    # A spreadsheet takes 3:0 for a time of day, and saves it as 03:00 or 03:00:00.
    numbers = re.fullmatch(r"(\d{1,9}):(\d{1,9})(?::00)?", item)
    name = f"{int(numbers[1])}:{int(numbers[2])}" if numbers else ""
    if name not in tests[corpus, splits[split]]:
        raise FactwhenError(f"{corpus}, split {split}, has no test item {item!r}; write LINE:TARGET, both from 0")
    return corpus, splits[split], name


def _score(cell: str) -> float:
    try:
        score = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        score = math.nan
    if not abs(score) <= _FURTHEST:
        raise FactwhenError(f"the score {cell!r} is not a number on the scale from -3 to +3")
    return score


def pool(items: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    """Each predicted item once, with its mean prediction and expected inference over runs and splits (section 6)."""
    rows = items[items["part"] == "test"].join(runs.mean(axis=1).rename("prediction"), on=KEY, how="inner")
    means = ["prediction", "expected", "frame_seen"]
    rows[means] = rows.groupby(["corpus", "id"])[means].transform("mean")
    pooled = rows.drop_duplicates(["corpus", "id"]).reset_index(drop=True)
    return pooled.assign(
        error=(pooled["prediction"] - pooled["gold"]).abs(), expected_error=(pooled["expected"] - pooled["gold"]).abs()
    )
