import pytest

from engine.combat.events import Kind
from tests.engine.combat.builders import amounts, events, fight, fighter, idler, move, times, trick


@pytest.mark.parametrize(("status", "amount"), [("burn", 10), ("poison", 20)])
def test_damage_over_time_ticks_five_times(status, amount):
    battle = fight(fighter(trick(**{status: True})), idler(), 30_000)
    assert times(battle, Kind.HURT) == [4000, 6000, 8000, 10_000, 12_000]
    assert battle.vitals(1) == [(1000 - 5 * amount, 1000, "")]


def test_damage_over_time_can_end_a_battle():
    assert fight(fighter(trick(poison=True)), idler(hp=2)).finish() == (6000, 0, "knockout")


def test_the_bench_takes_no_damage_over_time():
    battle = fight(fighter(trick(poison=True)), [idler(), idler()], 30_000, presses=[(4500, 1, "s1")])
    assert times(battle, Kind.HURT) == [4000]


@pytest.mark.parametrize(("category", "burned"), [("physical", 23), ("special", 46)])
def test_burn_halves_physical_damage_only_while_it_lasts(category, burned):
    assert amounts(fight(fighter(move(category=category), status="burn"), idler(), 10_000)) == [burned] * 8 + [46]


def test_paralysis_lengthens_the_global_cooldown():
    assert times(fight(fighter(status="paralysis"), idler(), 5000), Kind.HIT) == [2000, 3400, 4800]


@pytest.mark.parametrize("status", ["sleep", "freeze"])
def test_a_stun_stops_a_creature_for_three_seconds(status):
    battle = fight(idler(trick(**{status: True})), fighter(), 6500, presses=[(2500, 0, "m0")])
    assert times(battle, Kind.HIT) == [2000, 5500, 6500]


@pytest.mark.parametrize(
    ("status", "again"), [("sleep", 17_000), ("freeze", 17_000), ("paralysis", 24_000), ("confusion", 24_000)]
)
def test_twelve_seconds_of_immunity_follow_a_status_that_hinders(status, again):
    battle = fight(fighter(move(power=1, **{status: True})), idler(), 25_000)
    assert times(battle, Kind.STATUS) == [2000, again]


def test_confusion_can_cost_the_action():
    battle = fight(fighter(status="confusion"), idler(), 10_000, confusion_chance=1)
    assert amounts(battle, Kind.HURT, seat=0) == [20] * 8
    assert times(battle, Kind.HIT) == [10_000]


def test_one_status_at_a_time():
    battle = fight(fighter(move(burn=True, poison=True)), idler(), 5000)
    assert [each.ref for each in events(battle, Kind.STATUS)] == ["burn"]


def test_a_carried_status_starts_when_the_creature_first_enters():
    battle = fight([idler(), idler(status="poison")], idler(), 20_000)
    assert battle.vitals(0)[1].status == "poison"
    battle.submit(0, "s1")
    battle.advance(22_000)
    assert times(battle, Kind.HURT) == [22_000]
