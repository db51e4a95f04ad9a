"""The figures of Jiang & de Marneffe (2021), TACL 9, under the keys that the study uses for its own."""

from typing import Any

from factwhen.evaluation.published import PUBLISHED

NAMES = {
    "megaveridicality": "MegaVeridicality",
    "cb": "CB",
    "rp": "RP",
    "meantime": "MEANTIME",
    "uw": "UW",
    "uds-ih2": "UDS-IH2",
    "factbank": "FactBank",
}

SIZES = {
    "megaveridicality": (2200, 626, 2200),
    "cb": (250, 56, 250),
    "rp": (1100, 308, 1100),
    "meantime": (1012, 195, 188),
    "uw": (9422, 3358, 864),
    "uds-ih2": (22108, 2642, 2539),
    "factbank": (6636, 2462, 663),
}
"""Table 3: events in train, dev and test."""

PAPER: dict[str, Any] = {
    "sizes": SIZES,
    "performance": {
        **{
            corpus: {"r": PUBLISHED[corpus, "r, own head"].value, "mae": PUBLISHED[corpus, "MAE, own head"].value}
            for corpus in NAMES
            if corpus != "factbank"
        },
        "factbank": {"r": 0.914, "mae": 0.228},
    },
    "all_items": {"megaveridicality": {"r": 0.60, "mae": 1.09}, "cb": {"r": 0.59, "mae": 1.40}},
    "likeness": 0.95,
    "signatures": {
        "n": 618,
        "slope": 1.488,
        "slope_se": 0.097,
        "thresholds": (-2.165, 0.429),
        "thresholds_se": (0.188, 0.144),
    },
    "mixed_model": {
        "intercept": 0.228,
        "intercept_se": 0.033,
        # The random intercept, its standard error, the slope and its standard error.
        "factbank": (-0.039, 0.018, 0.073, 0.015),
        "meantime": (-0.058, 0.033, 0.181, 0.024),
        "uw": (0.004, 0.016, 0.261, 0.016),
        "megaveridicality": (0.134, 0.008, 0.142, 0.006),
        "cb": (0.099, 0.020, 0.265, 0.016),
        "rp": (0.059, 0.011, 0.468, 0.012),
    },
    "variance": {"rp": {"gold": 0.64, "predictions": 0.19}},
    "errors": {
        "cb": {
            **{"n": 55, "of": 556, "min": 1.10, "max": 4.35, "mean": 1.95, "agreement": 0.9},
            # Two more items fall among the other four categories.
            "counts": {"prior": 5, "context": 34, "lexical": 12, "annotation": 2},
        },
        "rp": {
            **{"n": 250, "of": 2508, "min": 1.23, "max": 4.36, "mean": 1.70, "agreement": 0.8},
            "counts": {
                "prior": 32,
                "context": 29,
                "qud": 20,
                "tense": 8,
                "authority": 14,
                "interaction": 26,
                "lexical": 88,
                "annotation": 33,
            },
        },
    },
}
