import pytest

from benchmarks import ratings as simulation
from engine.game.rankings.rating_math import Change, Duellist, Rival, changes

SETTLED = Rival(provisional=False)
PROVEN = [Rival(0, True, False)] * 10


@pytest.fixture(scope="module")
def seasons():
    return simulation.measure(simulation.Elo, range(500, 505))


def test_the_board_follows_skill(seasons):
    assert sum(seasons[0]) / 5 >= 0.85


@pytest.mark.parametrize("cheat", simulation.CHEATS)
def test_no_cheat_outranks_an_honest_winner(seasons, cheat):
    assert simulation.share_outranked(seasons[1], cheat) == 1


@pytest.mark.parametrize(
    ("first", "second", "result", "points"),
    [
        (1000, 1000, 1, 20),
        (1000, 1000, 0.5, 0),
        (1200, 1000, 1, 10),
        (1200, 1000, 0, -30),
        (1200, 1000, 0.5, -10),
        (2500, 1000, 1, 1),
        (1000, 2500, 0, -1),
        (1000, 2500, 1, 40),
    ],
)
def test_within_the_limits_one_gains_what_the_other_loses(first, second, result, points):
    pair = Duellist(first, SETTLED, PROVEN), Duellist(second, SETTLED, PROVEN)
    assert changes(*pair, result) == (Change(points), Change(-points))


@pytest.mark.parametrize(
    ("rival", "others", "expected"),
    [
        (Rival(35, True, False), PROVEN, Change(5, "same_opponent")),
        (Rival(), [*PROVEN, Rival(20, True)], Change(5, "newcomers")),
        (SETTLED, [Rival(40, True, False)], Change(5, "few_opponents")),
        (SETTLED, [Rival(40, True, False)] * 3, Change(0, "few_opponents")),
    ],
)
def test_a_limit_is_named_and_the_loser_pays_half(rival, others, expected):
    pair = Duellist(1000, rival, others), Duellist(1000, SETTLED, [])
    assert changes(*pair, 1) == (expected, Change(-10))
    assert changes(*pair[::-1], 0) == (Change(-10), expected)
