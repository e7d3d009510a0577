from itertools import islice

import pytest

from benchmarks.depth.team_search import Effort, TeamSearch
from engine.combat.dice import dice_from
from engine.combat.moves import MAX_MOVES
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

PACK = bundled_pack()
GLANCE = Effort(population=4, generations=2, duels=1, finalists=2, final_duels=1)


def assert_legal(team, size):
    species = [PACK.species[member.species] for member in team]
    assert len(team) == len({each.id for each in species}) == size
    assert sum(each.rarity == "legendary" for each in species) <= 1
    for each, (_, moves) in zip(species, team, strict=True):
        assert len(set(moves)) == len(moves) <= MAX_MOVES
        assert set(moves) <= set(each.known_at(50))
        assert any(PACK.moves[move].power for move in moves)


@pytest.mark.parametrize(("ruleset", "size"), [("tempo", 3), ("formation", 5)])
def test_every_team_that_is_tried_is_legal(ruleset, size):
    tried = set()

    class Watched(TeamSearch):
        def side(self, team):
            tried.add(team)
            return super().side(team)

    Watched(PACK, Rules(), ruleset, GLANCE._replace(population=12, generations=12)).best(None, 1)
    assert len(tried) > 50
    for team in tried:
        assert_legal(team, size)
    assert len({member for team in tried for member in team}) > len({name for team in tried for name, _ in team})


def test_banned_species_are_left_out():
    allowed = {"alarido", "canastor", "zabumbo", "boitata"}
    rules = Rules.model_validate({"battle": {"banned_species": sorted(set(PACK.species) - allowed)}})
    teams = islice(TeamSearch(PACK, rules, "tempo", GLANCE).chain(1), 3)
    assert {member.species for team in teams for member in team} <= allowed


def test_the_seed_decides_the_chain():
    search = TeamSearch(PACK, Rules(), "tempo", GLANCE)
    first, again, other = (list(islice(search.chain(seed), 2)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_counter_beats_its_rival_on_fresh_seeds():
    search = TeamSearch(PACK, Rules(), "formation", Effort(12, 8, 2, 2, 2))
    rival = search.random_team(dice_from(1))
    counter = search.counter(rival, 1)
    assert search.win_rate(counter, rival, 10, 1) >= 80
    assert search.win_rate(rival, counter, 10, 1) <= 20


def test_a_side_follows_the_order_of_its_members_moves():
    search = TeamSearch(PACK, Rules(), "tempo", GLANCE)
    team = tuple(member._replace(moves=member.moves[::-1]) for member in search.random_team(dice_from(1)))
    fighters = search.side(team).fighters
    assert [(each.species, tuple(each.moves[index].id for index in each.orders)) for each in fighters] == list(team)


@pytest.mark.parametrize(("rates", "kept"), [([90], 0), ([10, 80], 1), ([10, 50, 30], 1)])
def test_an_unconvincing_counter_is_bred_again_with_steering(rates, kept):
    breeders, found = [], []

    class Scripted(TeamSearch):
        def best(self, rival, seed, breeder):
            breeders.append(breeder.policy)
            found.append(self.random_team(dice_from(seed)))
            return found[-1]

        def win_rate(self, team, rival, battles, seed):
            return rates[found.index(team)]

    search = Scripted(PACK, Rules(), "formation", GLANCE)
    assert search.counter(search.random_team(dice_from(0)), 1) == found[kept]
    assert breeders == ["orders", "skilled", "skilled"][: len(rates)]
