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
        assert battle.outcome.winner == 0 and any(each.hp for each in battle.vitals(0))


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


@pytest.mark.parametrize(("ruleset", "least"), [("tempo", 0.2), ("formation", 0.1)])
async def test_the_first_blow_is_worth_guarding_for_every_pupil(game, ruleset, least):
    for setup in itertools.islice(lessons(game.pack, ruleset), 0, None, 3):
        battle = Battle(setup)
        for action in ("f1", "s0", "s1") if ruleset == "formation" else ():  # spares the striker, and guards nobody
            battle.submit(0, action)
        battle.advance(16_000)
        blow = max((each for each in battle.events if each.terms and not each.side), key=lambda each: each.amount)
        assert least <= blow.amount / battle.vitals(0)[blow.slot].max_hp <= 1 / 3


def asked_for(step, view):
    """The presses that would do as the coaching says."""
    match step.key:
        case "moves":
            return ["m0"]
        case "elements":
            return [f"m{index}" for index, each in enumerate(view.corners[0].moves) if each.edge > 1]
        case "windup" | "windup_again":
            return ["g"]
        case "focus":
            return ["f0", "f1", "f2"]
        case "skill":
            return [f"s{slot}" for slot, each in enumerate(view.teams[0].creatures) if each.hp and not each.ready_in]
        case "cover":
            return ["f2"]
    return []


@pytest.mark.parametrize("late_ms", [0, 3000, 11_000])
@pytest.mark.parametrize(("ruleset", "last"), [("tempo", "guarded"), ("formation", "reach")])
async def test_what_a_step_asks_for_has_a_button_that_works_however_late_it_is_done(game, ruleset, last, late_ms):
    for seed, setup in enumerate(itertools.islice(lessons(game.pack, ruleset), 0, None, 13)):
        battle, seen, due = Battle(setup), set(), late_ms
        while not battle.outcome:
            seen.add((step := step_of(battle)).key)
            if asked := asked_for(step, battle.view(0)):
                offered = [each for each in battle.actions(0) if step.shows is None or each.startswith(step.shows)]
                assert (possible := [each for each in asked if each in offered]), (step, battle.now)
                if battle.now >= due:
                    assert battle.submit(0, possible[seed % len(possible)])
                    due = battle.now + late_ms
                    continue
            assert asked or not step.holds
            battle.advance(battle.now + 1000)
        assert late_ms or {last, "guard" if ruleset == "formation" else "windup"} <= seen, seen
