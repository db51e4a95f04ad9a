"""Sections 7.1 and 7.3: the kinds of item that the paper singles out, with people's and the model's scores on each."""

from collections.abc import Callable

import pandas as pd

from factwhen.paper.study.items import Record
from factwhen.paper.study.measures import mean

_NEG_RAISING_WORDS = r"\bdo (?:n't|not) (?:think|believe)\b"

_KINDS: dict[str, dict[str, Callable[[pd.DataFrame], "pd.Series[bool]"]]] = {
    "cb": {
        "factive verb": lambda d: d["factive"].eq(True),
        "modal": lambda d: d["environment"] == "modal",
        "negation": lambda d: d["environment"] == "negation",
        "neg-raising": lambda d: d["construction"] == "neg-raising",
        "neg-raising, yet judged factual": lambda d: (d["construction"] == "neg-raising") & (d["gold"] > 0),
        "not negated, with neg-raising words nearby": (
            lambda d: (d["environment"] != "negation") & d["text"].str.contains(_NEG_RAISING_WORDS)
        ),
        "polar question, nonfactive verb": lambda d: (d["construction"] == "polar question") & d["factive"].eq(False),
        "tag question": lambda d: d["construction"] == "tag question",
    },
    "megaveridicality": {
        "verb seen in this frame in training": lambda d: d["frame_seen"] == 1,
        "verb not seen in this frame": lambda d: d["frame_seen"] == 0,
        "affirmed, judged -1 or lower": lambda d: (d["polarity"] == "positive") & (d["gold"] <= -1),
        "mislead, dupe, deceive or fool someone to": lambda d: (
            d["verb"].isin(["mislead", "dupe", "deceive", "fool"])
            & d["frame"].str.contains("to VP")
            & (d["polarity"] == "positive")
        ),
    },
}


def patterns(everything: pd.DataFrame, pooled: pd.DataFrame) -> Record:
    """`people` describes every such item of the corpus, and `model` those with a prediction."""
    everything = everything.assign(frame_seen=None)  # it belongs to a split, not to the corpus
    results: Record = {}
    for corpus, kinds in _KINDS.items():
        whole, predicted = (rows[rows["corpus"] == corpus] for rows in (everything, pooled))
        results[corpus] = {
            name: {"people": _people(whole[chooses(whole)]), "model": _model(predicted[chooses(predicted)])}
            for name, chooses in kinds.items()
        }
    return results


def _people(rows: pd.DataFrame) -> Record | None:
    if rows.empty:
        return None
    return {"n": len(rows), "mean": rows["gold"].mean(), "positive": (rows["gold"] > 0).mean()}


def _model(rows: pd.DataFrame) -> Record | None:
    if rows.empty:
        return None
    means = {"n": len(rows), "gold": rows["gold"].mean(), "prediction": rows["prediction"].mean()}
    return means | mean("mae", rows["text_id"], rows["error"])
