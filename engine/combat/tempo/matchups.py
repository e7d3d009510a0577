"""Which creature to have in the ring, judged from a player's own team and what the panel shows of the foe's."""

import functools
from collections.abc import Sequence
from math import sqrt

from engine.combat.elements import Element
from engine.combat.moves import Category, Move
from engine.combat.setup import Fighter
from engine.combat.tempo.formula import effectiveness, move_power
from engine.combat.tempo.parameters import TempoParameters

OWN_ELEMENT_SHARE = 0.8
"""How much of a foe's damage is taken to be of its own elements. Its moves are not on the panel."""
WAIT_MS = 400
"""How long a ready move waits for its turn, on average."""


def _force(move: Move, fighter: Fighter, rules: TempoParameters) -> float:
    """What one use would deal to a foe of no element, in no particular unit."""
    attack = fighter.stats.attack if move.category is Category.PHYSICAL else fighter.stats.sp_attack
    stab = rules.stab if move.element in fighter.elements else 1
    return move_power(move, rules) * move.value_of("hits", 1) * stab * sqrt(attack)


def odds(fighter: Fighter, foe: Sequence[Element], rules: TempoParameters) -> float:
    """How fast a creature would deal damage to a foe of these elements, over how fast it would take it."""
    dealt = sum(
        _force(move, fighter, rules) * effectiveness(move.element, foe, rules) / (move.cooldown_ms + WAIT_MS)
        for move in fighter.moves
    )
    edge = sum(effectiveness(element, fighter.elements, rules) for element in foe) / len(foe)
    return (dealt + 0.01) / (OWN_ELEMENT_SHARE * edge + 1 - OWN_ELEMENT_SHARE)


@functools.lru_cache(maxsize=64)
def odds_table(
    team: tuple[Fighter, ...], foes: tuple[tuple[Element, ...], ...], rules: TempoParameters
) -> list[list[float]]:
    """By own creature, then by foe."""
    return [[odds(fighter, foe, rules) for foe in foes] for fighter in team]
