import pytest

from engine.combat.events import Kind
from tests.engine.combat.builders import ONCE, amounts, corner, events, fight, fighter, idler, move, times


@pytest.mark.parametrize(("speed", "hundredths"), [(0, 100), (75, 94), (150, 88), (225, 81), (300, 75), (400, 75)])
def test_speed_sets_a_global_cooldown_that_locks_every_move(speed, hundredths):
    first, second = times(fight(fighter(move(cooldown=ONCE), move(), speed=speed), idler(), 3000), Kind.HIT)
    assert (second - first + 5) // 10 == hundredths


def test_each_move_has_its_own_cooldown():
    battle = fight(fighter(move(cooldown=1300)), idler(), 5000)
    assert times(battle, Kind.HIT) == [2000, 3300, 4600]
    assert corner(battle, 0).moves[0].ready_in == 900


def test_a_quick_move_beats_a_heavy_one_over_time():
    quick = fight(fighter(move(power=40, cooldown=1300)), idler(), 31_000)
    heavy = fight(fighter(move(power=150, cooldown=10_000)), idler(), 31_000)
    assert (sum(amounts(quick)), sum(amounts(heavy))) == (23 * 19, 3 * 68)


def test_mashing_buttons_is_no_faster():
    presses = [(at, 0, f"m{at // 100 % 2}") for at in range(2000, 5000, 100)]
    assert times(fight(idler(move(), move()), idler(), 4999, presses=presses), Kind.HIT) == [2000, 3000, 4000]


def test_a_pressed_move_waits_for_its_cooldown_while_orders_go_on():
    attacker = fighter(move("quick"), move("slow", cooldown=3000), orders=(0,))
    battle = fight(attacker, idler(), 6000, presses=[(0, 0, "m1"), (2100, 0, "m1")])
    assert [hit.ref for hit in events(battle, Kind.HIT)] == ["slow", "quick", "quick", "slow", "quick"]
