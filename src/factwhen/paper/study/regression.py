"""Section 6.2: does the model go wrong where the expected inference does?"""

import warnings

import numpy as np
import pandas as pd
from statsmodels.regression.linear_model import OLS
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.tools.sm_exceptions import ModelWarning

from factwhen.evaluation.intervals import Floats
from factwhen.paper.study import measures
from factwhen.paper.study.items import Record, by_corpus

_FEWEST_CORPORA = 3
"""With fewer, the spread of intercepts and slopes across corpora cannot be estimated."""
_FAR = 1.0


def mixed_model(rows: pd.DataFrame) -> Record:
    """error ~ 1 + (1 + expected_error | corpus), by REML. Table 6 gives no fixed slope, so there is none.

    With too few corpora, or no residual to estimate, each corpus gets its least-squares line and `method` says so.
    """
    lines = {corpus: OLS(group["error"].to_numpy(), _design(group)).fit() for corpus, group in by_corpus(rows)}
    if len(lines) >= _FEWEST_CORPORA and max(line.scale for line in lines.values()) > 1e-6:
        model = MixedLM(rows["error"].to_numpy(), np.ones((len(rows), 1)), rows["corpus"].to_numpy(), _design(rows))
        # statsmodels warns whenever a variance is under 0.01, which is the usual size of these.
        with warnings.catch_warnings(action="ignore", category=ModelWarning):
            result = model.fit(method="nm", maxiter=2000)
        effects = {
            c: (np.asarray(result.random_effects[c]), np.diag(result.random_effects_cov[c]) ** 0.5) for c in lines
        }
        whole = {"method": "mixed effects", "converged": bool(result.converged)}
        whole |= {"intercept": result.fe_params[0], "intercept_se": result.bse_fe[0]}
    else:
        effects = {corpus: (line.params, line.bse) for corpus, line in lines.items()}
        whole = {"method": "least squares", "converged": True, "intercept": None, "intercept_se": None}
    return {
        **whole,
        "n": len(rows),
        "intercepts": {corpus: values[0] for corpus, (values, _) in effects.items()},
        "intercepts_se": {corpus: errors[0] for corpus, (_, errors) in effects.items()},
        "slopes": {corpus: values[1] for corpus, (values, _) in effects.items()},
        "slopes_se": {corpus: errors[1] for corpus, (_, errors) in effects.items()},
    }


def _design(rows: pd.DataFrame) -> Floats:
    return np.column_stack([np.ones(len(rows)), rows["expected_error"]])


def slope_checks(rows: pd.DataFrame) -> Record:
    """Each corpus by itself. Both errors are distances from one label, so even a constant may get a positive slope."""
    results = {}
    for corpus, group in by_corpus(rows):
        x, gold = group["expected_error"].to_numpy(), group["gold"].to_numpy()
        results[corpus] = {
            **measures.slope("slope", group["text_id"], x, group["error"]),
            "constant_slope": measures.slope("slope", group["text_id"], x, np.abs(gold - gold.mean()))["slope"],
            "r_with_expected": measures.pearson(group["expected"].to_numpy(), group["prediction"].to_numpy()),
            "mae_near": group.loc[x <= _FAR, "error"].mean(),
            "mae_far": group.loc[x > _FAR, "error"].mean(),
            "n_far": int((x > _FAR).sum()),
        }
    return results
