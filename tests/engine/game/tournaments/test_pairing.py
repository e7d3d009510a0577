import random
from collections import Counter

import pytest

from engine.game.tournaments import pairing
from engine.game.tournaments.results import Result, standings


def played(system, count, winner_of, out=()):
    results = []
    for number in range(1, pairing.rounds_for(system, count) + 1):
        for pair in pairing.next_pairs(system, count, results, out):
            winner = winner_of(pair) if all(pair) else max(pair)
            results.append(Result(number, pair, (int(winner == pair[0]), int(winner == pair[1])), winner, not winner))
    return results


@pytest.mark.parametrize("count", [3, 4, 5, 11, 16, 33, 64])
def test_an_elimination_gives_byes_to_the_best_and_keeps_them_apart(count):
    results = played("elimination", count, min)
    byes = sorted(each.winner for each in results if not all(each.seeds))
    assert byes == list(range(1, (1 << (count - 1).bit_length()) - count + 1))
    assert sorted(results[-1].seeds) == [1, 2]
    places = pairing.places("elimination", count, results, ())
    assert [places[seed] for seed in range(1, count + 1)] == [
        1,
        *(1 + (1 << each.bit_length() - 1) for each in range(1, count)),
    ]


def test_a_swiss_repeats_no_pair_and_no_bye():
    dice = random.Random(1)
    for count in range(3, 65):
        results = played("swiss", count, lambda pair: dice.choice([*pair, *pair, 0]))
        assert max(Counter(frozenset(each.seeds) for each in results).values()) == 1, count
        for number in range(1, pairing.rounds_for("swiss", count) + 1):
            seated = [seed for each in results if each.round == number for seed in each.seeds if seed]
            assert sorted(seated) == list(range(1, count + 1))
        assert sorted(pairing.places("swiss", count, results, ()).values()) == list(range(1, count + 1))


def test_a_swiss_goes_on_when_dropouts_force_a_repeat():
    assert [each.seeds for each in played("swiss", 4, min, out={2, 3})] == [(1, 4)] * 3


def test_swiss_ties_go_by_rivals_points_then_games_then_seed():
    first = [Result(1, (1, 2), (2, 1), 1), Result(1, (3, 4), (2, 0), 3)]
    assert [each.seed for each in standings(4, first)] == [3, 1, 2, 4]
    both = [*first, Result(2, (4, 0), (0, 0), 4)]
    assert [each.seed for each in standings(4, both)] == [4, 3, 1, 2]
    assert [each.seed for each in standings(4, [])] == [1, 2, 3, 4]


def test_whoever_is_out_has_no_place_and_the_pot_is_never_overpaid():
    results = played("elimination", 4, min)
    assert pairing.prizes(1000, pairing.places("elimination", 4, results, ())) == {1: 500, 2: 300, 3: 100, 4: 100}
    assert pairing.prizes(1000, pairing.places("elimination", 4, results, {1})) == {2: 500, 3: 250, 4: 250}


def test_a_swiss_pairs_the_top_half_of_each_score_group_with_its_bottom_half():
    results = played("swiss", 8, min)
    assert [each.seeds for each in results[:8]] == [(1, 5), (2, 6), (3, 7), (4, 8), (1, 3), (2, 4), (5, 7), (6, 8)]


@pytest.mark.parametrize("count", [4, 8, 16, 32, 64])
def test_with_no_upset_the_two_best_seeds_of_a_swiss_finish_first_and_second(count):
    places = pairing.places("swiss", count, played("swiss", count, min), ())
    assert (places[1], places[2]) == (1, 2)


def test_a_swiss_repeats_as_few_pairs_as_it_can():
    met = [Result(1, pair, (0, 0), 0, True) for pair in ((1, 2), (1, 3), (1, 4), (3, 4))]
    pairs = pairing.next_pairs("swiss", 4, met, ())
    assert sum(tuple(sorted(pair)) in [each.seeds for each in met] for pair in pairs) == 1


def test_of_two_who_are_level_the_winner_of_their_match_is_ahead():
    won = [(4, 1), (1, 2), (2, 3), (4, 5), (2, 6)]
    results = [Result(1, pair, (1, 0), pair[0]) for pair in [*won, (1, 3), (2, 5)]]
    assert [pairing.places("swiss", 6, results, ())[seed] for seed in (2, 4, 1)] == [1, 2, 3]


def test_a_bye_counts_as_a_rival_with_the_player_s_own_score():
    results = [Result(1, (1, 2), (1, 0), 1), Result(1, (3, 0), (0, 0), 3)]
    assert [(each.seed, each.rivals_points) for each in standings(3, results)] == [(3, 1), (1, 0), (2, 1)]
