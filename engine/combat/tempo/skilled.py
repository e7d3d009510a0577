"""How an attentive player plays tempo: seek the better match-up, and guard against wind-ups."""

from collections.abc import Iterable, Sequence

from engine.combat.dice import Dice
from engine.combat.elements import Element
from engine.combat.moves import Move
from engine.combat.setup import Side
from engine.combat.tempo.formula import effectiveness
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.view import GUARD, SWITCH, CornerView, TempoView

WORTH_A_SWITCH = 1.35
"""How much better a match-up must be to pay for the lost action and the dropped stages."""


def skilled(view: TempoView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    own, foe = view.corners[side], view.corners[1 - side]
    if not own.switch_in:
        odds = {index: _odds(index, team, foe, view.rules) for index, each in enumerate(own.team) if each.hp}
        best = max(odds, key=odds.__getitem__)
        if odds[best] > odds[own.active] * WORTH_A_SWITCH:
            return (f"{SWITCH}{best}",)
    threat = foe.winding
    if threat and not threat.has("pierce") and own.guard_left < foe.lands_in and own.guard_in < foe.lands_in:
        hurts = effectiveness(threat.element, own.team[own.active].elements, view.rules) >= 1
        return (GUARD,) if hurts else ()
    return ()


def _odds(index: int, team: Side, foe: CornerView, rules: TempoParameters) -> float:
    """How fast one of our creatures would deal damage, over how fast it would take it."""
    ours, theirs = team.fighters[index], foe.team[foe.active].elements
    dealt = _pressure(ours.moves, ours.elements, theirs, rules)
    return dealt / _pressure((each.move for each in foe.moves), theirs, ours.elements, rules)


def _pressure(
    moves: Iterable[Move], own: Sequence[Element], target: Sequence[Element], rules: TempoParameters
) -> float:
    return 1 + sum(
        move.total_power
        * (rules.stab if move.element in own else 1)
        * effectiveness(move.element, target, rules)
        / (move.cooldown_ms / 1000 + 0.5)
        for move in moves
    )
