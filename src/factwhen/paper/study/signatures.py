"""Section 3: what a verb's signature predicts, against what people judged."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from statsmodels.miscmodels.ordinal_model import OrderedModel

from factwhen.paper.study.items import Record
from factwhen.paper.study.measures import mean

INFERENCES = ("-", "o", "+")

_TABLE_2 = (
    ("continue", "V to VP", "negative", "+"),
    ("pretend", "V to VP", "negative", "-"),
    ("add", "V that S", "positive", "o"),
    ("warn", "V that S", "positive", "o"),
    ("decline", "V to VP", "negative", "o"),
    ("refuse", "V to VP", "negative", "o"),
)
"""The verbs that the paper finds at odds with their signatures, each with the inference that it expects."""


def signed(rows: pd.DataFrame, signatures: Mapping[tuple[str, str], str]) -> pd.DataFrame:
    """The items whose verb and frame have a signature, with the inference that it gives at their polarity."""
    rows = rows.assign(signature=[signatures.get(key, "") for key in zip(rows["verb"], rows["frame"], strict=True)])
    rows = rows[rows["signature"] != ""]
    return rows.assign(
        inference=rows["signature"].str[0].where(rows["polarity"] == "positive", rows["signature"].str[-1])
    )


def more_signatures(mega: pd.DataFrame, rp: pd.DataFrame, adjectives: Mapping[str, str]) -> dict[tuple[str, str], str]:
    """Karttunen's verb list has no factive or neutral verb. His adjectives and RP's signatures bring some."""
    of_rp = rp_signatures(rp)
    signatures = {}
    for verb, frame, text in mega[["verb", "frame", "text"]].itertuples(index=False):
        participle = text.partition(" that ")[0].split()[-1]
        if signature := adjectives.get(participle) if frame == "was Ved that S" else of_rp.get((verb, _plain(frame))):
            signatures[verb, frame] = signature
    return signatures


def rp_signatures(rp: pd.DataFrame) -> dict[tuple[str, str], str]:
    return {(verb, frame): kind for verb, frame, kind in rp[["verb", "frame", "signature"]].itertuples(index=False)}


def _plain(frame: str) -> str:
    return frame.partition("-")[0]


def ordered_logit(rows: pd.DataFrame) -> tuple[Record, pd.DataFrame]:
    """P(inference <= k) = logistic(threshold_k - slope * gold). The rows come back with their own inference's P."""
    levels = rows["inference"].map(INFERENCES.index).to_numpy()
    model = OrderedModel(levels, rows[["gold"]].to_numpy(), distr="logit")
    result = model.fit(method="bfgs", disp=False)
    # statsmodels holds the second threshold as the logarithm of its distance from the first.
    gradient = np.array([0, 1, np.exp(result.params[2])])
    summary = {
        "n": len(rows),
        "slope": result.params[0],
        "slope_se": result.bse[0],
        "thresholds": model.transform_threshold_params(result.params)[1:-1].tolist(),
        "thresholds_se": [result.bse[1], np.sqrt(gradient @ result.cov_params() @ gradient)],
    }
    fitted = rows.assign(probability=result.predict()[np.arange(len(rows)), levels])
    summary["probability"] = fitted.groupby("inference")["probability"].mean().to_dict()
    return summary, fitted


def bias(rows: pd.DataFrame) -> Record:
    """People's mean judgment where the signature says that nothing follows."""
    return {
        str(polarity): {"n": len(group), **mean("mean", group["verb"], group["gold"])}
        for polarity, group in rows[rows["inference"] == "o"].groupby("polarity")
    }


def exceptions(mega: pd.DataFrame, rp: pd.DataFrame) -> list[Record]:
    """Table 2, as the mean judgment in each corpus."""

    def judged(rows: pd.DataFrame, verb: str, frame: str, polarity: str) -> float:
        chosen = (rows["verb"] == verb) & (rows["frame"].map(_plain) == frame) & (rows["polarity"] == polarity)
        return float(rows.loc[chosen, "gold"].mean())

    return [
        {"verb": verb, "frame": frame, "polarity": polarity, "inference": inference}
        | {"megaveridicality": judged(mega, verb, frame, polarity), "rp": judged(rp, verb, frame, polarity)}
        for verb, frame, polarity, inference in _TABLE_2
    ]
