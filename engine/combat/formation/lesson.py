"""formation's guided fight: the pupil and a lent ally against three partners.

The first has a blow that is worth guarding, the others are feeble, and the last is in the back row.
"""

import dataclasses
import itertools
from bisect import bisect_right

from engine.combat.formation.formula import base_damage, type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.ring import FormationRing
from engine.combat.formation.skills import FULL_POWER
from engine.combat.formation.view import FOCUS, SKILL, FormationView
from engine.combat.setup import Fighter, Setup, Side
from engine.combat.sparring import LONGEST_MS, Gym, Presses, Step, lasting, without_effects

RULES = FormationParameters(
    hp_scale=10,
    attack_seconds=4,
    charge_seconds=7,
    crowding_percent=0,
    strike_power=7,
    speed_weight=0,
    critical_chance=0,
)
FIGHT_MS = 30_000
BACK = 2
"""The slot of the covered partner."""
BLOW_SHARE = 0.2
"""Of a creature's HP, at most. All that fit in the lesson cannot fell both of the pupil's."""
FIRST_WINDUP_MS = round(1000 * RULES.charge_seconds)
FIRST_BLOW_MS = FIRST_WINDUP_MS + round(1000 * RULES.windup_seconds)


def set_up(gym: Gym) -> Setup:
    """The partners are those weakest to the pupil. All have one plain strike, so all charge together."""
    others = [each for each in gym.partners if each.species != gym.pupil.species] or gym.partners
    others = sorted(others, key=lambda each: -type_multiplier(gym.pupil.elements, each.elements, RULES))
    *partners, ally = map(_plain_striker, itertools.islice(itertools.cycle(others), BACK + 2))
    pupil = _plain_striker(gym.pupil)
    defense = min(pupil.stats.defense, pupil.stats.sp_defense)
    stats = pupil.stats._replace(defense=defense, sp_defense=defense)
    team = (dataclasses.replace(pupil, stats=stats), dataclasses.replace(ally, stats=stats, level=pupil.level))
    attacks = (_worth_guarding(partners[0], team), *[1] * BACK)
    foes = (
        dataclasses.replace(each, stats=each.stats._replace(attack=attack, sp_attack=attack))
        for each, attack in zip(partners, attacks, strict=True)
    )
    sides = (Side(team), Side(tuple(foes)))
    setup = Setup("formation", RULES, gym.seed, sides, LONGEST_MS, timeout_winner=0)
    return lasting(setup, FormationRing, FIGHT_MS, RULES.hp_scale)


def _plain_striker(fighter: Fighter) -> Fighter:
    strike = dataclasses.replace(fighter.moves[0], power=FULL_POWER)
    return without_effects(dataclasses.replace(fighter, moves=(strike,), orders=(0,)))


def _worth_guarding(partner: Fighter, team: tuple[Fighter, ...]) -> int:
    """The highest attack whose skill keeps to its share."""
    stats, edge = team[0].stats, max(type_multiplier(partner.elements, each.elements, RULES) for each in team)
    power = RULES.strike_power * edge
    most = BLOW_SHARE * stats.hp * RULES.hp_scale
    return bisect_right(range(1, 4096), most, key=lambda attack: power * base_damage(attack, stats.defense)) or 1


def step(view: FormationView, now: int, presses: Presses) -> Step:
    own, foes = view.teams
    since_focus = list(itertools.dropwhile(lambda action: action[0] != FOCUS, (action for _, action in presses)))
    if not since_focus:
        return Step("focus", holds=True, shows=(FOCUS,))
    if not any(action[0] == SKILL for action in since_focus):
        if now < FIRST_WINDUP_MS:
            return Step("charging", shows=(FOCUS,))
        ready = [each.hp and not (each.ready_in or each.called or each.lands_in) for each in own.creatures]
        if now < FIRST_BLOW_MS and all(ready) and foes.creatures[0].lands_in:
            return Step("guard")
        return Step("skill", holds=True) if any(ready) else Step("recharging")
    back = foes.creatures[BACK]
    if not (back.hp and back.covered):
        return Step("finish")
    if not (times_focused := since_focus.count(f"{FOCUS}{BACK}")):
        return Step("cover", holds=True)
    return Step("reach" if own.focus == BACK and times_focused == 1 else "finish")
