from engine.combat.simulation import presses
from tests.engine.combat.builders import fight, fighter, move, scripted


def choice(battle):
    with scripted() as dice:
        return presses(battle, 0, "skilled", dice)


def test_it_guards_against_a_windup_unless_that_pierces():
    assert choice(fight(fighter(), fighter(move(windup=4000)), 4000)) == ("g",)
    assert choice(fight(fighter(), fighter(move(windup=4000, pierce=True)), 4000)) == ()


def test_it_switches_to_a_better_match_up_and_stays_there():
    fire, water = (fighter(move(element=element), elements=element) for element in ("fire", "water"))
    assert choice(fight([fire, water], fire)) == ("s1",)
    assert choice(fight([water, fire], fire)) == ()
