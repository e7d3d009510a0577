import pytest

from engine.combat.estimates import Conditions
from engine.combat.events import Kind
from engine.combat.tempo.estimate import estimate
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


@pytest.mark.parametrize(("at", "taken"), [(2000, 18), (2001, 18), (5999, 18)])
def test_a_guard_pressed_early_or_late_takes_a_fifth_of_a_windup(at, taken):
    battle = fight(fighter(HEAVY), idler(), 6000, presses=[(at, 1, "g")])
    assert amounts(battle) == [taken]
    assert sum(amounts(battle, Kind.BLOCK)) == 90 - taken


def test_a_guard_takes_three_quarters_of_other_hits_for_four_seconds():
    assert amounts(fight(fighter(), idler(), 7000, presses=[(2500, 1, "g")])) == [46, 35, 35, 35, 35, 46]


def test_a_guard_costs_three_seconds_and_has_a_cooldown():
    battle = fight(fighter(), idler(), 12_000, presses=[(0, 0, "g"), (2500, 0, "g")])
    assert times(battle, Kind.GUARD) == [2000, 11_000]
    assert times(battle, Kind.HIT) == [*range(5000, 11_000, 1000)]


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


def test_a_windup_has_extra_power_and_other_moves_do_not():
    battle = fight(fighter(HEAVY, move(cooldown=ONCE)), idler(), 6000, windup_bonus_percent=75)
    assert [(each.terms[1], each.amount) for each in events(battle, Kind.HIT)] == [(100, 46), (350, 156)]


def test_a_guard_waits_for_the_windup_while_its_owner_fights_on():
    battle = fight(fighter(HEAVY), fighter(), 9000, presses=[(2500, 1, "g"), (3500, 1, "m0")], seed=1)
    assert times(battle, Kind.GUARD) == [6000]
    assert [at for at in times(battle, Kind.HIT, 0) if at != 6000] == [2000, 3000, 4000, 5000, 9000]


@pytest.mark.parametrize("press", [(0, "s1"), (1, "m0")])
def test_a_waiting_guard_costs_nothing_if_the_windup_never_lands(press):
    presses = [(2500, 1, "g"), (3000, *press)]
    battle = fight([fighter(HEAVY), idler()], idler(trick(interrupt=True)), 7000, presses=presses)
    own = battle.view(1).corners[1]
    assert (times(battle, Kind.GUARD), own.braced, own.guard_in) == ([], False, 0)


def test_a_guard_that_was_queued_before_a_windup_waits_for_it_too():
    battle = fight(idler(HEAVY), idler(), 12_000, presses=[(2000, 1, "g"), (6000, 1, "g"), (8000, 0, "m0")])
    assert (times(battle, Kind.GUARD), amounts(battle)) == ([2000, 12_000], [18])


def test_a_sleeper_raises_no_guard():
    battle = fight(
        fighter(HEAVY, trick(sleep=True), orders=(0,)), idler(), 6000, presses=[(2500, 1, "g"), (4000, 0, "m1")]
    )
    assert (times(battle, Kind.GUARD), amounts(battle)) == ([], [90])


def test_a_guard_that_would_come_too_late_is_refused():
    battle = fight(idler(HEAVY), idler(), 7000, presses=[(2000, 1, "g"), (6500, 0, "m0")])
    assert not battle.submit(1, "g")
    in_time = fight(idler(HEAVY), idler(), 11_000, presses=[(2000, 1, "g"), (7000, 0, "m0"), (7100, 1, "g")])
    assert amounts(in_time) == [18]


def test_a_move_that_stops_a_windup_misses_the_next():
    jab = move("jab", cooldown=3000, interrupt=True)
    battle = fight(fighter(move(windup=4000, cooldown=7000)), idler(jab), 2500, presses=[(2500, 1, "m0")])
    assert corner(battle, 1).moves[0].ready_in == 12_000
    assert corner(fight(idler(), idler(jab), 2500, presses=[(2500, 1, "m0")]), 1).moves[0].ready_in == 3000


def test_an_estimate_counts_a_windups_extra_power():
    battle = fight(fighter(HEAVY), idler(), 6000, windup_bonus_percent=75)
    (blow,) = estimate(*battle.setup.sides, battle.setup.parameters, Conditions()).blows
    assert [blow.high.amount] == amounts(battle) == [156]
