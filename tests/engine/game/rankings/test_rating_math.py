import random

import pytest

from benchmarks import ratings as simulation
from benchmarks.ratings import CHEAT, CHEATS, Duel, Ratings, fed
from engine.game.rankings.rating_math import Rival, transfer


@pytest.mark.parametrize(("winner", "points"), [(1000, 8), (1200, 4), (800, 12), (2500, 1)])
def test_it_is_elo(winner, points):
    assert transfer(winner, 1000, Rival(), []).points == points


def test_five_new_accounts_are_worth_one_friend():
    assert Ratings(fed([1], 90)).of[CHEAT] == 1030
    assert Ratings(fed(range(5), 1) * 20).of[CHEAT] == 1031


def test_a_long_lead_is_not_lost_by_the_last_duel():
    assert Ratings([*fed([1], 30), Duel(1, CHEAT), Duel(1, CHEAT)]).of[CHEAT] == 1030


@pytest.mark.parametrize("seed", range(20))
def test_no_routine_between_two_accounts_pumps_points(seed):
    dice = random.Random(seed)
    routine = [Duel(*dice.sample([CHEAT, 1], 2), dice.random() < 0.5) for _ in range(dice.randint(2, 6))]
    final = Ratings(fed([2], 4) * (seed % 2) + routine * 200).of
    assert sum(final.values()) == 1000 * len(final)
    assert max(final.values()) < 1060


def test_the_order_of_five_follows_skill():
    ours, plain = simulation.accuracy(range(60), 5, 30)
    assert ours > plain - simulation.TOLERANCE


@pytest.mark.parametrize("name", CHEATS)
def test_an_honest_winner_stays_ahead(name):
    assert simulation.share_ahead(range(40), 5, CHEATS[name]) >= simulation.LEAST_SHARE
