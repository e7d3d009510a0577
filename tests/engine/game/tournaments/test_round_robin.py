from collections import Counter
from itertools import combinations

import pytest

from engine.game.tournaments import pairing, round_robin
from engine.game.tournaments.results import Result


def beat(winner, loser, wins=(1, 0), **how):
    return Result(1, (winner, loser), wins, winner, **how)


def placed(count, results, out=()):
    places = pairing.places("round_robin", count, results, out)
    assert places == {row.seed: row.place for row in round_robin.table(count, results, out)}
    return places


@pytest.mark.parametrize("count", range(3, round_robin.MOST + 1))
def test_everyone_meets_everyone_once_and_rests_as_often(count):
    results = []
    for number in range(1, pairing.rounds_for("round_robin", count) + 1):
        pairs = pairing.next_pairs("round_robin", count, results, ())
        assert sorted(seed for pair in pairs for seed in pair if seed) == [*range(1, count + 1)]
        results += [Result(number, pair, (1, 0), min(pair) or max(pair)) for pair in pairs]
    met = sorted(tuple(sorted(each.seeds)) for each in results if all(each.seeds))
    assert met == [*combinations(range(1, count + 1), 2)] and set(pairs[0]) == {1, 2}
    rests = Counter(each.seeds[0] for each in results if not all(each.seeds))
    assert [*rests.values()] == [1] * count * (count % 2)
    assert [row.points for row in round_robin.table(count, results, ())] == [*reversed(range(count))]


def test_ties_go_head_to_head_then_by_games_and_else_share_place_and_prize():
    results = [beat(2, 1), beat(1, 3, (3, 0)), beat(1, 4), beat(2, 3), beat(4, 2), beat(3, 4)]
    assert placed(4, results) == {2: 1, 1: 2, 3: 3, 4: 4}
    first, second, *_ = round_robin.table(4, results, ())
    assert first.ahead_on(second) == "direct"

    ring = [beat(1, 2, (2, 1)), beat(2, 3, (2, 1)), beat(3, 1, (2, 0))]
    assert placed(3, ring) == {3: 1, 2: 2, 1: 3}
    first, second, _ = round_robin.table(3, ring, ())
    assert first.ahead_on(second) == "games"

    level = placed(3, [beat(1, 2), beat(2, 3), beat(3, 1, (0, 0), walkover=True)])
    assert pairing.prizes(300, level) == {1: 100, 2: 100, 3: 100}


def test_one_who_is_out_early_counts_for_nobody_and_one_who_had_finished_still_counts():
    among = [beat(1, 2), beat(2, 3), beat(3, 1)]
    early = [beat(4, 1), beat(2, 4), beat(3, 4, (0, 0), walkover=True)]
    assert placed(4, among + early, {4}) == {1: 1, 2: 1, 3: 1}
    assert placed(4, [*among, beat(4, 1), beat(2, 4), beat(3, 4)], {4}) == {2: 1, 3: 2, 1: 3}
