"""formation's guided fight: the pupil and a lent ally against three feeble partners, one of them in the back row."""

import dataclasses
import itertools

from engine.combat.formation.formula import type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.ring import FormationRing
from engine.combat.formation.view import FOCUS, SKILL, FormationView
from engine.combat.setup import Setup, Side
from engine.combat.sparring import LONGEST_MS, Gym, Presses, Step, lasting, without_effects

RULES = FormationParameters(
    hp_scale=10,
    attack_seconds=2.5,
    charge_seconds=7,
    crowding_percent=0,
    strike_power=2.5,
    speed_weight=0,
    critical_chance=0,
)
FIGHT_MS = 30_000
BACK = 2
"""The slot of the covered partner."""


def set_up(gym: Gym) -> Setup:
    """The partners are those weakest to the pupil. With no effects, every skill is a strike."""
    others = [each for each in gym.partners if each.species != gym.pupil.species] or gym.partners
    others = sorted(others, key=lambda each: -type_multiplier(gym.pupil.elements, each.elements, RULES))
    *partners, ally = map(without_effects, itertools.islice(itertools.cycle(others), BACK + 2))
    feeble = (dataclasses.replace(each, stats=each.stats._replace(attack=1, sp_attack=1)) for each in partners)
    sides = (Side((without_effects(gym.pupil), ally)), Side(tuple(feeble)))
    setup = Setup("formation", RULES, gym.seed, sides, LONGEST_MS, timeout_winner=0)
    return lasting(setup, FormationRing, FIGHT_MS, RULES.hp_scale)


def step(view: FormationView, now: int, presses: Presses) -> Step:
    own, foes = view.teams
    since_focus = list(itertools.dropwhile(lambda action: action[0] != FOCUS, (action for _, action in presses)))
    if not since_focus:
        return Step("focus", holds=True)
    if not any(action[0] == SKILL for action in since_focus):
        ready = any(not (each.charged_in or each.called or each.lands_in) for each in own.creatures)
        return Step("skill", holds=True) if ready else Step("charging")
    back = foes.creatures[BACK]
    last = Step("guard" if any(foe.lands_in for foe in foes.creatures) else "finish")
    if not (back.hp and back.covered):
        return last
    if not (times_focused := since_focus.count(f"{FOCUS}{BACK}")):
        return Step("cover", holds=True)
    return Step("reach") if own.focus == BACK and times_focused == 1 else last
