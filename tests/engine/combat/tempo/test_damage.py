from dataclasses import replace

import pytest

from engine.combat.events import Kind
from engine.combat.tempo.formula import Terms, damage
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.ring import TempoRing
from tests.engine.combat.builders import amounts, events, fight, fighter, idler, move, scripted, setup

SOURCE = TempoParameters().model_dump()
FIRST, NO_CRITICAL, MIDDLE = 0.0, 0.99, 0.5
VARIED = (60, 80, 100, 130, 160, 200)


def strike(attacker, target, *rolls):
    """The first action under the default rules, after the roll that lets seat 0 go first."""
    seen = []
    with scripted(FIRST, *rolls) as dice:
        TempoRing(setup(attacker, target, **SOURCE), dice, seen.append).run(2000)
    return seen[-1]


@pytest.mark.parametrize(
    ("attack", "defense", "expected"),
    [
        *zip(VARIED, [100] * 6, (17, 19, 21, 24, 27, 30), strict=True),
        *zip([130] * 6, VARIED, (31, 27, 24, 21, 19, 17), strict=True),
    ],
)
def test_the_table_at_level_50_and_power_150(attack, defense, expected):
    hit = strike(fighter(move(power=150), attack=attack), idler(defense=defense), NO_CRITICAL, MIDDLE)
    assert (hit.amount, Terms(*hit.terms).roll) == (expected, 0.925)


@pytest.mark.parametrize(("rolled", "factor", "expected"), [(0, 0.85, 20), (0.999999, 1, 23)])
def test_random_runs_from_85_to_100_percent(rolled, factor, expected):
    hit = strike(fighter(move(power=150)), idler(), NO_CRITICAL, rolled)
    assert (Terms(*hit.terms).roll, hit.amount) == (factor, expected)


@pytest.mark.parametrize(
    ("effects", "rolled", "kind", "expected"),
    [
        ({}, 0.059, Kind.CRITICAL, 32),
        ({}, 0.06, Kind.HIT, 21),
        ({"keen": True}, 0.249, Kind.CRITICAL, 32),
        ({"keen": True}, 0.25, Kind.HIT, 21),
    ],
)
def test_criticals(effects, rolled, kind, expected):
    hit = strike(fighter(move(power=150, **effects)), idler(), rolled, MIDDLE)
    assert (hit.kind, hit.amount) == (kind, expected)


def test_accuracy():
    attacker = fighter(move(accuracy=90, burn=True))
    assert strike(attacker, idler(), 0.9).kind is Kind.MISS
    assert strike(attacker, idler(), 0.899, NO_CRITICAL, MIDDLE).kind is Kind.STATUS


@pytest.mark.parametrize(("rolled", "last"), [(0.299, Kind.STATUS), (0.3, Kind.HIT)])
def test_an_effect_with_a_chance_is_rolled(rolled, last):
    assert strike(fighter(move(burn=(0, 30))), idler(), NO_CRITICAL, MIDDLE, rolled).kind is last


@pytest.mark.parametrize(("elements", "expected"), [("normal", 69), ("ice normal", 69), ("ice", 46)])
def test_stab(elements, expected):
    assert amounts(fight(fighter(elements=elements), idler(), 2000)) == [expected]


@pytest.mark.parametrize(
    ("element", "target", "edge", "expected"),
    [
        ("electric", "earth water", 0, 0),
        ("fire", "rock water", 0.25, 12),
        ("fire", "water", 0.5, 23),
        ("fire", "water ice", 1, 46),
        ("fire", "ice", 2, 92),
        ("fire", "ice steel", 4, 184),
    ],
)
def test_type_is_the_product_over_the_defenders_elements(element, target, edge, expected):
    [hit] = events(
        fight(fighter(move(element=element)), idler(elements=target), 2000, presses=[(0, 0, "m0")]), Kind.HIT
    )
    assert (hit.edge, hit.amount) == (edge, expected)


@pytest.mark.parametrize(("category", "expected"), [("physical", 90), ("special", 24)])
def test_each_category_uses_its_own_pair_of_stats(category, expected):
    battle = fight(fighter(move(category=category), attack=400), idler(sp_defense=400), 2000)
    assert amounts(battle) == [expected]


def test_speed_is_not_in_the_damage():
    assert amounts(fight(fighter(speed=300), idler(speed=1), 2000)) == [46]


def test_a_hit_deals_at_least_1():
    assert damage(Terms(1, 1, 1, 999, 1, 1, 0.5, 0.85), 0.25, 0.34) == 1


def test_the_product_is_rounded_once_and_half_up():
    assert damage(Terms(50, 52.5, 100, 100, 1, 1, 1, 1), 1, 0.34) == 9  # 25 × 0.34 = 8.5
    assert damage(Terms(50, 52.5, 100, 100, 1.5, 1.5, 1, 1), 4, 0.34) == 77  # 76.5; step by step it is 78


@pytest.mark.parametrize("status", ["", "burn"])
@pytest.mark.parametrize("critical_roll", [0.0, NO_CRITICAL])
def test_the_ring_and_the_formula_agree(status, critical_roll):
    for attack in VARIED:
        attacker = replace(fighter(move(power=150), attack=attack), status=status)
        seen = []
        ties = [FIRST] * (2 if status else 1)  # a burn's first tick falls on the same moment
        with scripted(*ties, critical_roll, MIDDLE) as dice:
            TempoRing(setup(attacker, idler(), **SOURCE), dice, seen.append).run(2000)
        (hit,) = (each for each in seen if each.terms)
        assert (Terms(*hit.terms).burn < 1) == bool(status)
        assert hit.amount == damage(hit.terms, hit.edge, SOURCE["damage_scale"])
