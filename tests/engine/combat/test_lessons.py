import itertools
import re

import pytest

from config.catalogue import catalogue
from engine.combat.dice import dice_from
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.combat.simulation import presses
from engine.combat.sparring import Gym
from engine.combat.stats import AVERAGE_ROLLS, Rolls, Stats
from engine.game.duels.tutorial import step_of, taught

FRAILEST = Rolls(Stats(0, 0, 0, 0, 0, 0), 900, "steady")


def lessons(pack, ruleset):
    for level in (1, 100):
        partners = [pack.fighter(each, level, AVERAGE_ROLLS) for each in pack.first_forms]
        for seed, species in enumerate(pack.species.values()):
            gym = Gym(pack.fighter(species, level, FRAILEST), partners, list(pack.moves.values()), seed)
            yield RULESETS[ruleset].lesson.set_up(gym)


@pytest.mark.parametrize("ruleset", taught())
async def test_no_lesson_can_be_lost_or_waits_for_a_press_that_cannot_be_made(game, ruleset):
    for setup in lessons(game.pack, ruleset):
        battle, dice = Battle(setup), dice_from(setup.seed)
        while not battle.outcome:
            holds = step_of(battle).holds
            taken = [battle.submit(0, each) for each in presses(battle, 0, "random", dice)]
            assert not holds or any(taken) or any(battle.submit(0, each) for each in battle.actions(0))
            battle.advance(battle.now + 1000)
        assert battle.outcome.winner == 0 and all(each.hp for each in battle.vitals(0))


async def test_the_most_exchanges_that_fit_do_not_fell_a_mercy_pupil(game):
    battle = Battle(next(lessons(game.pack, "mercy")))
    while not battle.outcome:
        incoming = battle.view(0).parties[0].incoming
        battle.submit(0, f"lane.{max(range(5), key=lambda lane: sum(beat[lane] == 'o' for beat in incoming))}")
        battle.advance(battle.now + 1000)
        battle.submit(0, "spare")
    assert battle.outcome[1:] == (0, "time") and battle.health(0) < 0.5


@pytest.mark.parametrize("ruleset", taught())
async def test_no_press_sends_a_lesson_back_a_step(game, ruleset):
    for setup in itertools.islice(lessons(game.pack, ruleset), 40):
        battle, dice, reached = Battle(setup), dice_from(setup.seed), []
        while not battle.outcome:
            key = step_of(battle).key
            if number := re.match(r"\*\*(\d)/", catalogue("en")[f"lesson.{ruleset}.{key}"]):
                reached.append(int(number[1]))
            elif key == "finish":
                reached.append(9)
            if actions := battle.actions(0):
                battle.submit(0, actions[int(dice() * len(actions))])
            battle.advance(battle.now + 500)
        assert reached == sorted(reached)
