import pytest

from engine.combat.events import Kind
from tests.engine.combat.builders import ONCE, amounts, corner, events, fight, fighter, idler, move, times, trick


def test_hits_strikes_several_times_and_stops_at_a_knockout():
    assert amounts(fight(fighter(move(hits=3)), idler(), 2000)) == [46] * 3
    assert amounts(fight(fighter(move(hits=3)), [idler(hp=50), idler()], 2000)) == [46] * 2


@pytest.mark.parametrize(("health", "hp"), [(0.5, 523), (0.99, 1000)])
def test_drain(health, hp):
    assert fight(fighter(move(drain=50), health=health), idler(), 2000).vitals(0)[0].hp == hp


def test_recoil_can_make_a_draw():
    battle = fight(fighter(move(recoil=50), hp=23), idler(hp=46))
    assert battle.finish() == (2000, None, "knockout")
    assert amounts(battle, Kind.HURT) == [23]


def test_heals_are_limited_per_side():
    battle = fight(fighter(trick(heal=10, cooldown=1000), health=0.1), idler(), 20_000)
    assert (amounts(battle, Kind.HEAL), corner(battle, 0).heals_left) == ([100, 100], 0)


def test_a_heal_at_full_health_is_not_spent():
    assert corner(fight(idler(trick(heal=10)), idler(), 3000, presses=[(0, 0, "m0")]), 0).heals_left == 2


def test_a_shield_absorbs_all_but_1_until_it_is_used_up():
    battle = fight(fighter(), idler(trick(shield=6)), 5000, presses=[(2500, 1, "m0")])
    assert amounts(battle) == [46, 1, 31, 46]


def test_pierce_ignores_guard_and_shield():
    battle = fight(fighter(move(pierce=True)), idler(trick(shield=50)), 4000, presses=[(0, 1, "m0"), (2500, 1, "g")])
    assert amounts(battle) == [46] * 3
    assert (corner(battle, 1).shield, corner(battle, 1).guard_left) == (500, 3000)


def test_cleanse():
    battle = fight(fighter(trick(cleanse=True), status="poison"), idler(), 20_000)
    assert (times(battle, Kind.CURE), times(battle, Kind.HURT)) == ([2000], [2000])


def test_dispel_removes_only_raised_stages():
    foe = fighter(trick(attack=2, defense=-1))
    battle = fight(idler(trick(dispel=True)), foe, 3000, presses=[(3000, 0, "m0")])
    assert corner(battle, 1).stages == {"defense": -1}


def test_stagger_delays_the_next_action():
    battle = fight(idler(trick(stagger=400)), fighter(), 3500, presses=[(2500, 0, "m0")])
    assert times(battle, Kind.HIT) == [2000, 3400]


def test_staggers_do_not_pile_up_into_a_lock():
    battle = fight(fighter(move(power=1, stagger=2000)), fighter(move(power=1)), 32_000)
    assert len(times(battle, Kind.HIT, seat=0)) >= 9


def test_trap_delays_a_switch():
    battle = fight(fighter(trick(trap=4)), [idler(), idler()], 9000, presses=[(2500, 1, "s1")])
    assert times(battle, Kind.ENTER, seat=1) == [0, 6000]


def test_haste_shortens_the_other_moves_cooldowns():
    battle = fight(fighter(move(cooldown=9000), trick(haste=1500, cooldown=9000)), idler(), 3000)
    assert [each.ready_in for each in corner(battle, 0).moves] == [6500, 9000]


@pytest.mark.parametrize(
    ("effect", "own", "foe", "expected"),
    [
        ("finisher", {}, {"health": 0.333}, 90),
        ("finisher", {"health": 0.1}, {"health": 0.334}, 46),
        ("desperate", {"health": 0.333}, {}, 90),
        ("desperate", {"health": 0.334}, {"health": 0.1}, 46),
        ("exploit", {}, {"status": "paralysis"}, 90),
        ("exploit", {"status": "paralysis"}, {}, 46),
    ],
)
def test_power_boosts(effect, own, foe, expected):
    assert amounts(fight(fighter(move(**{effect: 100}), **own), idler(**foe), 2000)) == [expected]


def test_opener_lasts_six_seconds_from_entering():
    assert amounts(fight(fighter(move(opener=100)), idler(), 6000)) == [90, 90, 90, 90, 46]


def test_an_immune_target_takes_no_side_effects():
    battle = fight(idler(move(burn=True, hits=2)), idler(elements="ghost"), 5000, presses=[(0, 0, "m0")])
    assert (amounts(battle), events(battle, Kind.STATUS)) == ([0], [])


def test_side_effects_do_not_pass_to_the_replacement():
    battle = fight(fighter(move(burn=True, cooldown=ONCE)), [idler(hp=1), idler()], 5000)
    assert (times(battle, Kind.FAINT), events(battle, Kind.STATUS)) == ([2000], [])
