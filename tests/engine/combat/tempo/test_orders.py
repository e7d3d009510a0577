import pytest

from engine.combat.events import Kind
from tests.engine.combat.builders import fight, fighter, idler, move, times, trick


def used(battle):
    return [event.ref for event in battle.events if event.kind in (Kind.HIT, Kind.USE)]


def test_the_first_ready_order_is_used():
    attacker = fighter(move("quick"), move("slow", cooldown=3000), move("unlisted"), orders=(1, 0))
    assert used(fight(attacker, idler(), 5000)) == ["slow", "quick", "quick", "slow"]


def test_the_newest_press_goes_first_and_only_once():
    attacker = fighter(move("a"), move("b"), move("c"))
    assert used(fight(attacker, idler(), 3000, presses=[(0, 0, "m1"), (1, 0, "m2")])) == ["c", "a"]


def test_orders_skip_a_move_the_foe_is_immune_to():
    attacker = fighter(move("useless"), move("flame", element="fire"))
    assert used(fight(attacker, idler(elements="ghost"), 2000)) == ["flame"]


@pytest.mark.parametrize(("health", "expected"), [(0.6, "tap"), (0.599, "trick")])
def test_orders_heal_below_sixty_percent(health, expected):
    assert used(fight(fighter(trick(heal=10), move(), health=health), idler(), 2000)) == [expected]


@pytest.mark.parametrize("effect", [{"attack": 1}, {"foe_attack": -1}, {"burn": True}, {"shield": 5}])
def test_orders_do_not_repeat_what_is_in_force(effect):
    assert used(fight(fighter(trick(cooldown=1000, **effect), move()), idler(), 4000)) == ["trick", "tap", "tap"]


@pytest.mark.parametrize("effect", ["cleanse", "dispel", "interrupt", "trap"])
def test_orders_hold_an_answer_until_it_is_needed(effect):
    assert used(fight(fighter(trick(**{effect: True}), move()), idler(), 2000)) == ["tap"]


def test_orders_interrupt_a_windup():
    battle = fight(fighter(trick(interrupt=True)), idler(move(windup=4000)), 9000, presses=[(2200, 1, "m0")])
    assert times(battle, Kind.INTERRUPT) == [2500]
