"""The statistical code, on data simulated from known parameters."""

import numpy as np
import pandas as pd
import pytest

from factwhen.paper.study import measures
from factwhen.paper.study.categories import agreement
from factwhen.paper.study.expected import BACK_OFF, back_off
from factwhen.paper.study.regression import mixed_model, slope_checks
from factwhen.paper.study.signatures import INFERENCES, ordered_logit
from factwhen.paper.study.variance import within_groups

LINES = {"a": (0.20, 0.07), "b": (0.15, 0.18), "c": (0.25, 0.26), "d": (0.36, 0.14), "e": (0.30, 0.47)}


@pytest.fixture
def chance():
    return np.random.default_rng(1)


def judgments(chance, n):
    gold = chance.uniform(-3, 3, n)
    levels = np.digitize(1.5 * gold + chance.logistic(size=n), [-2.2, 0.4])
    return pd.DataFrame({"gold": gold, "inference": np.array(INFERENCES)[levels]})


def errors(chance, sizes):
    frames = []
    for (corpus, (intercept, slope)), n in zip(LINES.items(), sizes, strict=False):
        x = chance.exponential(0.8, n)
        y = intercept + slope * x + chance.normal(0, 0.3, n)
        frames.append(pd.DataFrame({"corpus": corpus, "expected_error": x, "error": y}))
    return pd.concat(frames, ignore_index=True)


def test_the_ordered_logit_recovers_its_slope_and_thresholds(chance):
    fit, rows = ordered_logit(judgments(chance, 8000))
    assert fit["slope"] == pytest.approx(1.5, abs=0.07)
    assert fit["thresholds"] == pytest.approx([-2.2, 0.4], abs=0.12)
    factual = rows[rows["inference"] == "+"]
    assert factual["probability"].to_numpy() == pytest.approx(1 / (1 + np.exp(0.4 - 1.5 * factual["gold"])), abs=0.03)


def test_its_standard_errors_are_the_spread_of_its_estimates(chance):
    fits = [ordered_logit(judgments(chance, 400))[0] for _ in range(100)]
    estimates = np.array([[fit["slope"], *fit["thresholds"]] for fit in fits])
    stated = np.array([[fit["slope_se"], *fit["thresholds_se"]] for fit in fits])
    assert stated.mean(axis=0) == pytest.approx(estimates.std(axis=0), rel=0.2)


def test_the_mixed_model_recovers_each_line(chance):
    fit = mixed_model(errors(chance, [2000] * 5))
    assert (fit["method"], fit["converged"]) == ("mixed effects", True)
    for corpus, (intercept, slope) in LINES.items():
        assert fit["slopes"][corpus] == pytest.approx(slope, abs=0.025)
        assert fit["intercept"] + fit["intercepts"][corpus] == pytest.approx(intercept, abs=0.03)
        assert fit["slopes_se"][corpus] == pytest.approx(0.3 / 0.8 / 2000**0.5, rel=0.15)


def test_a_small_corpus_borrows_from_the_others(chance):
    rows = errors(chance, [500, 500, 500, 500, 3])
    alone = mixed_model(rows[rows["corpus"] == "e"].assign(error=lambda d: 3 * d["expected_error"]))
    rows.loc[rows["corpus"] == "e", "error"] = 3 * rows["expected_error"]
    assert 0 < mixed_model(rows)["slopes"]["e"] < alone["slopes"]["e"] - 0.01


def test_two_corpora_get_least_squares(chance):
    fit = mixed_model(errors(chance, [2000, 2000]))
    assert fit["method"] == "least squares"
    assert fit["slopes"] == pytest.approx({"a": 0.07, "b": 0.18}, abs=0.025)


def test_the_slope_tells_a_pattern_matcher_from_a_reasoner(chance):
    expected = chance.uniform(-2, 2, 3000)
    gold = expected + chance.normal(0, 1, 3000)

    def slope(prediction):
        rows = pd.DataFrame({"corpus": "a", "text_id": range(3000), "gold": gold, "expected": expected})
        rows = rows.assign(prediction=prediction, error=abs(prediction - gold), expected_error=abs(expected - gold))
        return slope_checks(rows)["a"]

    assert slope(expected)["slope"] == pytest.approx(1)
    low, high = slope(gold + chance.normal(0, 0.5, 3000))["slope_interval"]
    assert -0.05 < low < 0 < high < 0.05


def test_variance_within_groups_ignores_their_means(chance):
    groups = chance.integers(2000, size=6000)
    rows = pd.DataFrame({"verb": groups, "gold": groups % 7 + chance.normal(0, 0.8, 6000)})
    assert within_groups(rows, ["verb"], "gold", "v")["v"] == pytest.approx(0.64, abs=0.05)


def test_the_bootstrap_draws_whole_clusters(chance):
    values = chance.normal(0, 1, 400)
    low, high = measures.mean("m", np.repeat(range(400), 9), np.repeat(values, 9))["m_interval"]
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 400**0.5, rel=0.1)


def test_fit_recovers_r_and_mae_and_averages_runs(chance):
    gold = chance.normal(0, 1, 4000)
    rows, noisy = pd.DataFrame({"gold": gold, "text_id": range(4000)}), gold + chance.normal(0, 0.75, 4000)
    fit = measures.fit(rows, pd.Series(noisy))
    assert fit["r_interval"][0] < 0.8 < fit["r_interval"][1] < fit["r_interval"][0] + 0.03
    assert fit["mae"] == pytest.approx(0.75 * (2 / np.pi) ** 0.5, abs=0.02)
    both = measures.fit(rows, pd.DataFrame({"a": noisy, "b": gold}))
    assert (both["r"], both["mae"]) == pytest.approx(((fit["r"] + 1) / 2, fit["mae"] / 2))


def test_kappa_recovers_the_share_of_copied_labels(chance):
    first, guess = chance.choice(["prior", "qud", "lexical"], (2, 3000), p=[0.2, 0.2, 0.6])
    second = np.where(chance.random(3000) < 0.7, first, guess)
    result = agreement([*first, "qud", None], [*second, None, "qud"])
    assert result["n"] == 3000
    assert (result["kappa"], result["share"]) == pytest.approx((0.7, 0.7 + 0.3 * 0.44), abs=0.03)


def test_the_back_off_order():
    columns = ["verb", "polarity", "frame", "gold"]
    train = [("a", "+", "to", 3), ("a", "+", "to", 2), ("a", "+", "that", -2), ("b", "-", "to", -3)]
    test = [("a", "+", "to", 0), ("a", "+", "for", 0), ("b", "+", "to", 0), ("c", "-", "to", 0)]
    result = back_off(pd.DataFrame(train, columns=columns), pd.DataFrame(test, columns=columns), BACK_OFF["rp"])
    assert list(result["expected"]) == [2.5, 1, -3, -3]
    assert list(result["matched"]) == ["verb, polarity, frame", "verb, polarity", "verb", "polarity"]
