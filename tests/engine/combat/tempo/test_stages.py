import pytest

from engine.combat.events import Kind
from engine.combat.tempo.formula import stage_factor, staged
from tests.engine.combat.builders import amounts, corner, fight, fighter, idler, move, times, trick


def test_the_factors():
    expected = [1 / 4, 2 / 7, 1 / 3, 2 / 5, 1 / 2, 2 / 3, 1, 1.5, 2, 2.5, 3, 3.5, 4]
    assert [stage_factor(stage) for stage in range(-6, 7)] == pytest.approx(expected)


def test_a_staged_stat_is_not_floored():
    assert staged(101, 1, 101, -2, critical=False) == (151.5, 50.5)


@pytest.mark.parametrize(
    ("effect", "category", "plain", "critical"),
    [
        ({"attack": 6}, "physical", 90, 135),
        ({"attack": -6}, "physical", 24, 69),
        ({"foe_defense": 6}, "physical", 24, 69),
        ({"foe_defense": -6}, "physical", 90, 135),
        ({"sp_attack": 6}, "special", 90, 135),
        ({"foe_sp_defense": -6}, "special", 90, 135),
        ({"attack": 6}, "special", 46, 69),
    ],
)
def test_six_stages_double_or_halve_damage_and_a_critical_ignores_bad_ones(effect, category, plain, critical):
    attacker = fighter(move(category=category), trick(**effect), orders=(0,))
    for chance, kind, expected in ((0, Kind.HIT, plain), (1, Kind.CRITICAL, critical)):
        battle = fight(attacker, idler(), 3000, presses=[(0, 0, "m1")], critical_chance=chance)
        assert amounts(battle, kind) == [expected]


@pytest.mark.parametrize(
    ("effect", "category"),
    [
        ({"defense": 6}, "physical"),
        ({"foe_attack": -6}, "physical"),
        ({"sp_defense": 6}, "special"),
        ({"foe_sp_attack": -6}, "special"),
    ],
)
def test_defensive_stages(effect, category):
    battle = fight(fighter(trick(**effect)), idler(move(category=category)), 3000, presses=[(3000, 1, "m0")])
    assert amounts(battle) == [24]


def test_stages_stop_at_six():
    battle = fight(fighter(move(attack=4, foe_speed=-4)), idler(), 4000)
    assert amounts(battle, Kind.STAGE) == [4, -4, 2, -2]


def test_stages_expire_after_fifteen_seconds():
    assert amounts(fight(fighter(trick(attack=6), move()), idler(hp=5000), 17_000)) == [90] * 14 + [46]


def test_stages_clear_on_leaving_the_ring():
    battle = fight([fighter(trick(attack=2)), idler()], idler(), 2000, switch_cooldown_seconds=1)
    assert corner(battle, 0).stages == {"attack": 2}
    for at, action in ((3000, "s1"), (4000, "s0")):
        battle.submit(0, action)
        battle.advance(at)
    assert (corner(battle, 0).active, corner(battle, 0).stages) == (0, {})


def test_a_speed_stage_shortens_the_global_cooldown():
    battle = fight(fighter(trick(speed=2), move(cooldown=1), speed=150), idler(), 4400)
    assert times(battle, Kind.HIT) == [2875, 3625, 4375]
