"""Other systems' figures on the test sets, by corpus and measure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Published:
    value: float
    source: str


MEAN = "mean of six"
_JIANG = "Jiang & de Marneffe 2021, Table 4: BERT-large, best regime"
_BEST_R_AND_MAE = {
    "megaveridicality": (0.876, 0.501),
    "cb": (0.890, 0.617),
    "rp": (0.870, 0.608),
    "meantime": (0.572, 0.319),
    "uw": (0.868, 0.349),
    "uds-ih2": (0.855, 0.760),
}

PUBLISHED = {
    **{
        (corpus, f"{measure}, {head} head"): Published(value, _JIANG)
        for corpus, values in _BEST_R_AND_MAE.items()
        for measure, value in zip(("r", "MAE"), values, strict=True)
        for head in ("general", "own")
    },
    (MEAN, "r, own head"): Published(0.822, _JIANG),
    (MEAN, "r, general head"): Published(0.793, "Jiang & de Marneffe 2021, Table 4: BERT-large, one head"),
    ("facta-pilot", "value accuracy"): Published(0.56, "FacTA 2016, best system: the whole pilot set, five values"),
}
