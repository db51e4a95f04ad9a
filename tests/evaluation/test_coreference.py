from itertools import permutations

import numpy as np
import pytest

from factwhen.evaluation.assignment import best_total
from factwhen.evaluation.coreference import figures, tally

KEY = "aaaaabbccccc"


def scores(*pairs):
    return {name: estimate.value for name, estimate, _ in figures([tally(*pair) for pair in pairs])}


@pytest.mark.parametrize(
    ("response", "muc", "b3", "ceaf"),
    [
        ("xxxxxyyyyyyy", 0.947, 0.865, 0.733),
        ("xxxxxyyxxxxx", 0.947, 0.737, 0.667),
        ("xxxxxxxxxxxx", 0.900, 0.545, 0.294),
        (range(12), 0, 0.400, 0.178),
        (KEY, 1, 1, 1),
    ],
)
def test_the_examples_of_luo_2005(response, muc, b3, ceaf):
    found = scores((KEY, response))
    expected = [muc, b3, ceaf, (muc + b3 + ceaf) / 3]
    assert [found[f"{name} F1"] for name in ("MUC", "B³", "CEAF-e", "CoNLL")] == pytest.approx(expected, abs=0.001)


def test_a_wrong_merge_costs_link_precision_and_a_missed_one_recall():
    wrong, missed = scores(("aabb", "xxxx")), scores(("aaaa", "xxyy"))
    assert (wrong["link precision"], wrong["link recall"]) == pytest.approx((2 / 6, 1))
    assert (missed["link precision"], missed["link recall"]) == pytest.approx((1, 2 / 6))


def test_topics_are_pooled_as_if_they_were_one_with_no_group_in_common():
    assert scores(("aab", "xyy"), ("", ""), ("aaaab", "xxyyz")) == pytest.approx(scores(("aabccccd", "xyyuuvvw")))


def test_with_no_link_on_either_side_only_muc_is_zero():
    assert scores(("abc", "xyz"))["CoNLL F1"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("shape", [(0, 0), (1, 4), (5, 5), (3, 6), (6, 3)])
def test_the_solver_finds_the_best_of_all_matchings(shape):
    random = np.random.default_rng(0)
    for _ in range(20):
        gains = random.integers(0, 6, shape) * random.integers(0, 2, shape) / 5
        wide = gains if shape[0] <= shape[1] else gains.T
        orders = permutations(range(max(shape)), min(shape))
        best = max(sum(wide[row, column] for row, column in enumerate(order)) for order in orders)
        assert best_total(gains) == pytest.approx(best)
