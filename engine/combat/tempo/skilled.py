"""How an attentive player plays tempo: seek the better match-up, and read the order of the foe's habits.

It reads its own team and, of the foe, only what the panel has shown: never its moves, stats or secrets.
"""

from collections.abc import Sequence
from math import sqrt

from engine.combat.dice import Dice
from engine.combat.habits import foresee
from engine.combat.setup import Side
from engine.combat.tempo.formula import effectiveness
from engine.combat.tempo.matchups import odds_table
from engine.combat.tempo.view import FEINT, FIRST_SIGHT_MS, GUARD, SWITCH, TempoView

WORTH_A_SWITCH = 1.15
"""How much better a match-up must be to pay for the lost action."""
WORTH_A_WINDUP = 8
"""And for a wind-up that the switch would drop."""
PER_STAGE = 1.08
"""And for each raised stage that it would lose. A lowered one counts the other way."""
USUAL_FEINTS, USUAL_GUARDS = 0.25, 0.35
"""What it expects of a foe that has shown nothing yet."""
GUARD_WEAK_BELOW, GUARD_BELOW, GUARD_STRONG_BELOW = 0.15, 0.3, 0.45
"""The odds of a feint below which a guard pays, against a weak blow, a plain one and a strong one."""
FEINT_ABOVE = 0.58
"""The odds of a guard above which a feint pays."""
DOUBT = 0.3
"""Within so wide a band around those odds it leaves the choice to chance, so that it cannot be read in turn."""


def skilled(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    own = view.corners[side]
    if own.queued.startswith(SWITCH) and not own.switch_in:
        return ()
    if not own.switch_in and (best := _best_creature(view, side, team)) != own.active:
        return (f"{SWITCH}{best}",)
    presses = []
    if view.can_guard(side) and _guards(view, side, dice):
        presses.append(GUARD)
    if view.can_bait(side) and _feints(view, side, dice):
        presses.append(FEINT)
    return presses


def _guards(view: TempoView, side: int, dice: Dice) -> bool:
    own, foe = view.corners[side], view.corners[1 - side]
    assert foe.winding
    edge = effectiveness(foe.winding.element, own.team[own.active].elements, view.rules)
    if not edge or not foe.winding.power or foe.winding.has("pierce"):
        return False
    limit = GUARD_STRONG_BELOW if edge > 1 else GUARD_BELOW if edge == 1 else GUARD_WEAK_BELOW
    return _dares(limit - foresee(foe.feints.latest, USUAL_FEINTS), foe.lands_in, dice)


def _feints(view: TempoView, side: int, dice: Dice) -> bool:
    own, foe = view.corners[side], view.corners[1 - side]
    assert own.winding
    if own.winding.has("pierce"):
        return False
    if foe.guard_left > own.lands_in:
        return True
    return _dares(foresee(foe.guards.latest, USUAL_GUARDS) - FEINT_ABOVE, own.lands_in, dice)


def _dares(margin: float, lands_in: int, dice: Dice) -> bool:
    """A close call is rolled once, at the wind-up's first frame."""
    chance = 0.5 + margin / DOUBT
    return chance >= 1 or (chance > 0 and lands_in > FIRST_SIGHT_MS and dice() < chance)


def _best_creature(view: TempoView, side: int, team: Side) -> int:
    own, foe, rules = view.corners[side], view.corners[1 - side], view.rules
    standing = [index for index, each in enumerate(own.team) if each.hp]
    if len(standing) == 1:
        return own.active
    odds = odds_table(team.fighters, tuple(each.elements for each in foe.team), rules)
    reserves = [index for index, each in enumerate(foe.team) if each.hp and index != foe.active]

    def worth(index: int) -> float:
        value = odds[index][foe.active]
        if reserves:  # one that is needed against another foe is better saved for it
            value /= sqrt(max(odds[index][each] for each in reserves))
        if index == own.active:
            value *= WORTH_A_SWITCH * (WORTH_A_WINDUP if own.winding else 1) * PER_STAGE ** sum(own.stages.values())
        return value

    return max(standing, key=worth)
