import pytest

from engine.combat.elements import Element
from engine.combat.formation.bonds import Bond, Lack, active_bonds, nearest_bond
from engine.combat.formation.formula import Terms, damage, type_multiplier
from engine.combat.formation.parameters import FormationParameters

RULES = FormationParameters()
DUAL, TRIAD, RAINBOW = Bond
CHART = """
         fire nature electric flying normal psychic ghost earth rock water ice steel
fire     0.5  2.5    1        1      1      1       1     1     0.5  0.5   2.5 2.5
nature   0.5  0.5    1        0.5    1      1       1     1     2.5  2.5   1   1
electric 1    1      0.5      2.5    1      1       1     0.1   1    2.5   1   2.5
flying   0.5  2.5    1        0.5    1      1       1     2.5   0.5  1     1   1
normal   1    1      1        1      1      1       0.1   1     0.5  1     1   1
psychic  1    1      1        1      1      0.5     2.5   1     1    1     1   0.1
ghost    1    1      1        1      0.5    2.5     2.5   1     1    1     1   0.1
earth    2.5  1      2.5      0.1    1      1       0.1   0.5   1    1     1   2.5
rock     2.5  1      1        2.5    1      1       1     1     0.5  1     1   0.5
water    2.5  0.5    1        1      1      1       1     1     2.5  0.5   0.5 2.5
ice      0.5  2.5    1        2.5    1      1       1     1     1    1     0.5 2.5
steel    1    0.5    1        0.5    2.5    2.5     0.1   1     2.5  1     2.5 0.5
"""


def elements(text):
    return tuple(map(Element, text.split("/")))


def team(text):
    return [elements(each) for each in text.split()]


def test_all_144_cells():
    targets, *rows = map(str.split, CHART.strip().splitlines())
    written = {(row[0], target): float(cell) for row in rows for target, cell in zip(targets, row[1:], strict=True)}
    assert len(written) == 144
    assert {(a, t): type_multiplier([a], [t], RULES) for a in Element for t in Element} == written


@pytest.mark.parametrize(
    ("attacker", "target", "own", "theirs", "multiplier"),
    [
        ("fire", "nature/ice", [], [], 4),
        ("fire", "rock/water", [], [], 0.2),
        ("fire", "nature/water", [], [], 1),
        ("fire", "nature/ghost", [], [], 2.5),
        ("fire", "water/ghost", [], [], 0.5),
        ("fire", "normal/ghost", [], [], 1),
        ("earth", "fire/flying", [], [], 0.1),
        ("earth", "earth/flying", [], [], 0.1),
        ("earth", "water/flying", [], [], 0.1),
        ("earth", "ghost/flying", [], [], 0.1),
        ("water/flying", "nature", [], [], 1.5),
        ("water/flying", "nature", [DUAL], [], 2),
        ("water/flying", "nature", [DUAL, TRIAD], [], 2.24),
        ("water/flying", "nature", [DUAL, TRIAD], [RAINBOW], 1.792),
        ("fire", "nature", [TRIAD], [], 2.8),
        ("fire", "normal", [TRIAD], [], 1),
        ("fire", "water", [TRIAD], [RAINBOW], 0.5),
        ("fire", "nature", [], [RAINBOW], 2),
        ("fire", "nature", [RAINBOW], [TRIAD, DUAL], 2.5),
    ],
)
def test_look_ups_means_and_bonds(attacker, target, own, theirs, multiplier):
    for order in (1, -1):
        assert type_multiplier(elements(attacker)[::order], elements(target)[::order], RULES, own, theirs) == multiplier


def test_rainbow_never_turns_an_advantage_into_a_handicap():
    rules = FormationParameters(strong=1.1)
    assert type_multiplier(elements("fire"), elements("nature"), rules, [], [RAINBOW]) == 1


@pytest.mark.parametrize(
    ("terms", "multiplier", "dealt"),
    [
        (Terms(100, 100), 1, 50),
        (Terms(120, 80), 2.5, 180),
        (Terms(100, 100, critical=1.5, roll=1100), 1, 83),  # 82.5 goes up
        (Terms(10, 20), 4, 13),  # rounding the base first would give 12
        (Terms(1, 500), 0.1, 1),
    ],
)
def test_damage_is_rounded_once_and_at_least_1(terms, multiplier, dealt):
    assert damage(terms, multiplier) == dealt


@pytest.mark.parametrize(
    ("members", "active", "nearest"),
    [
        ("", set(), Lack(TRIAD, 3, None)),
        ("fire ice/fire ice", set(), Lack(TRIAD, 1, Element.ICE)),
        ("fire fire fire", {TRIAD}, Lack(RAINBOW, 4, None)),
        ("fire ice rock water", set(), Lack(RAINBOW, 1, None)),
        ("fire ice rock water steel", {RAINBOW}, Lack(TRIAD, 2, Element.FIRE)),
        ("fire/ice fire/ice fire/ice rock/ice", {TRIAD}, Lack(DUAL, 1, None)),
        ("fire/ice fire/ice fire/ice rock/ice water/ice", {DUAL, TRIAD}, Lack(RAINBOW, 2, None)),
    ],
)
def test_bonds_come_from_the_make_up(members, active, nearest):
    assert (active_bonds(team(members), RULES), nearest_bond(team(members), RULES)) == (active, nearest)


def test_no_bond_is_suggested_that_the_team_size_forbids():
    assert nearest_bond(team("fire fire fire"), FormationParameters(team_size=4)) is None
