import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from factwhen.chronology.merging.clusters import Links, clusters_of
from factwhen.chronology.merging.limits import BARRED


def clusters(count, chances, days=None):
    ones, others = np.array(list(chances), dtype=np.int32).reshape(-1, 2).T
    firsts, lasts = np.array([(days or {}).get(i, (-np.inf, np.inf)) for i in range(count)], dtype=float).T
    return list(clusters_of(Links(ones, others, np.array([*chances.values()], dtype=np.float32)), firsts, lasts))


def groups(*arguments):
    return sorted(sorted(own.members) for own in clusters(*arguments))


def test_one_likely_pair_does_not_join_two_groups():
    chances = {(1, 0): 0.9, (3, 2): 0.9, (2, 1): 0.8, (2, 0): 0.1, (3, 0): 0.1, (3, 1): 0.1}
    assert groups(5, chances) == [[0, 1], [2, 3], [4]]


def test_an_undated_mention_is_no_bridge_between_two_days():
    found = clusters(3, {(1, 0): 0.95, (2, 1): 0.9, (2, 0): 0.9}, {0: (10, 10), 2: (11, 11)})
    assert sorted((sorted(own.members), len(own.rivals)) for own in found) == [([0, 1], 1), ([2], 1)]


def test_a_month_holds_only_one_of_its_days():
    chances = {(1, 0): 0.95, (2, 1): 0.9, (2, 0): 0.9}
    assert groups(3, chances, {0: (10, 10), 1: (1, 31), 2: (11, 11)}) == [[0, 1], [2]]


def test_nor_is_a_third_mention_a_bridge_over_a_barred_pair():
    assert groups(3, {(1, 0): 0.95, (2, 1): 0.9, (2, 0): BARRED}) == [[0, 1], [2]]


def test_links_that_are_sorted_out_in_rounds_give_the_same_groups(monkeypatch):
    monkeypatch.setattr("factwhen.chronology.merging.clusters._AT_ONCE", 2)
    chances = {(1, 0): 0.9, (3, 2): 0.9, (2, 1): 0.2, (5, 4): 0.8, (6, 4): 0.8, (6, 5): 0.8}
    assert groups(8, chances) == [[0, 1], [2, 3], [4, 5, 6], [7]]


PAIRS = st.tuples(st.integers(0, 11), st.integers(0, 11)).filter(lambda pair: pair[0] > pair[1])


@given(st.dictionaries(PAIRS, st.floats(0, 1, width=32)), st.dictionaries(st.integers(0, 11), st.integers(1, 3)))
def test_each_mention_is_in_one_group_and_no_group_has_two_days(chances, days):
    found = groups(12, chances, {i: (day, day) for i, day in days.items()})
    assert sorted(i for group in found for i in group) == list(range(12))
    assert all(len({days[i] for i in group if i in days}) <= 1 for group in found)
