from collections import Counter

import pytest

from factwhen.server.turns import FIRST_SLICES, Dropped, Rota, Turn

SMALL, LARGE = 200, 1_000_000


def joined(rota, size):
    rota.join(turn := Turn(size))
    return turn


def running(rota):
    (turn,) = (turn for turn in rota.turns if turn.may_run.is_set())
    return turn


@pytest.mark.parametrize("slices", [0, 1, 5, 1000])
@pytest.mark.parametrize("others", [1, 2, 40])
def test_a_small_request_runs_at_once_beside_large_ones(others, slices):
    rota = Rota()
    large = [joined(rota, LARGE) for _ in range(others)]
    for _ in range(slices):
        rota.end_slice()
    small = joined(rota, SMALL)
    assert running(rota) is small
    rota.leave(small)
    assert running(rota) in large


def test_small_requests_run_in_the_order_of_their_coming():
    rota = Rota()
    for turn in [joined(rota, size) for size in (3000, 100, 2000)]:
        for _ in range(FIRST_SLICES - 1):
            rota.end_slice()
        assert running(rota) is turn
        rota.leave(turn)


def test_a_small_body_that_proves_costly_gives_way():
    rota = Rota()
    joined(rota, SMALL)
    for _ in range(FIRST_SLICES):
        rota.end_slice()
    assert joined(rota, SMALL) is running(rota)


def test_large_requests_share_evenly():
    rota, had = Rota(), Counter()
    large = [joined(rota, size) for size in (LARGE, LARGE // 10, LARGE // 20)]
    for _ in range(300):
        had[running(rota)] += 1
        rota.end_slice()
    assert [had[turn] for turn in large] == [100] * 3


def test_small_requests_without_end_do_not_starve_a_large_one():
    rota = Rota()
    large = joined(rota, LARGE)
    for _ in range(4):
        joined(rota, SMALL)
    for _ in range(200):
        turn = running(rota)
        rota.end_slice()
        if turn is not large:
            rota.leave(turn)
            joined(rota, SMALL)
    assert large.used >= 10


def test_work_that_has_left_stops_even_if_it_was_waiting():
    rota = Rota()
    first, second = joined(rota, SMALL), joined(rota, SMALL)
    rota.leave(second)
    first.wait()
    with pytest.raises(Dropped):
        second.wait()
