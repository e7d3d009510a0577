import pytest

from engine.combat.events import Kind
from tests.engine.combat.builders import ONCE, amounts, corner, events, fight, fighter, idler, move, times, trick

HEAVY = move("heavy", power=200, cooldown=ONCE, windup=4000)  # deals 90


def test_a_windup_is_in_plain_sight_until_it_lands():
    battle = fight(fighter(HEAVY), idler(), 3000)
    assert (corner(battle, 0).winding, corner(battle, 0).lands_in) == (HEAVY, 3000)
    battle.advance(9000)
    assert (times(battle, Kind.HIT), amounts(battle), corner(battle, 0).winding) == ([6000], [90], None)


def test_other_moves_go_on_during_a_windup_but_not_a_second_windup():
    battle = fight(fighter(HEAVY, HEAVY, move()), idler(), 5999, presses=[(2500, 0, "m1")])
    assert (times(battle, Kind.WINDUP), times(battle, Kind.HIT)) == ([2000], [3000, 4000, 5000])


@pytest.mark.parametrize(("at", "taken"), [(2001, 18), (5999, 18), (2000, 90)])
def test_a_guard_that_is_up_takes_a_fifth_of_a_windup(at, taken):
    battle = fight(fighter(HEAVY), idler(), 6000, presses=[(at, 1, "g")])
    assert amounts(battle) == [taken]
    assert sum(amounts(battle, Kind.BLOCK)) == 90 - taken


def test_a_guard_takes_three_quarters_of_other_hits_for_four_seconds():
    assert amounts(fight(fighter(), idler(), 7000, presses=[(2500, 1, "g")])) == [46, 35, 35, 35, 35, 46]


def test_a_guard_costs_an_action_and_has_a_cooldown():
    battle = fight(fighter(), idler(), 12_000, presses=[(0, 0, "g"), (2500, 0, "g")])
    assert times(battle, Kind.GUARD) == [2000, 11_000]
    assert times(battle, Kind.HIT) == [*range(3000, 11_000, 1000), 12_000]


def test_a_switch_puts_another_creature_under_the_windup():
    battle = fight(fighter(HEAVY), [idler(), idler(elements="ghost")], 6000, presses=[(4000, 1, "s1")])
    assert [(hit.slot, hit.amount) for hit in events(battle, Kind.HIT)] == [(1, 0)]


@pytest.mark.parametrize("effect", ["interrupt", "sleep", "freeze"])
def test_a_windup_can_be_broken(effect):
    battle = fight(fighter(HEAVY), idler(trick(**{effect: True})), 20_000, presses=[(4000, 1, "m0")])
    assert (times(battle, Kind.INTERRUPT), amounts(battle)) == ([4000], [])


def test_leaving_the_ring_drops_a_windup():
    battle = fight([fighter(HEAVY), idler()], idler(), 20_000, presses=[(4000, 0, "s1")])
    assert (times(battle, Kind.WINDUP), amounts(battle)) == ([2000], [])
