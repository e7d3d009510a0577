"""tempo's arithmetic."""

from collections.abc import Iterable
from math import floor, sqrt
from typing import NamedTuple

from engine.combat.elements import Element, Matchup, matchup
from engine.combat.moves import Move
from engine.combat.rounding import EPSILON, round_half_up
from engine.combat.tempo.parameters import TempoParameters

MAX_STAGE = 6
_PARAMETER_OF = {
    attacker: {target: kind.value for target in Element if (kind := matchup(attacker, target)) is not Matchup.NEUTRAL}
    for attacker in Element
}
"""By attacker and target, the parameter that holds the multiplier, unless it is 1."""


class Terms(NamedTuple):
    """The order of `Event.terms` in a hit."""

    level: float
    power: float
    attack: float
    defense: float
    stab: float
    critical: float
    burn: float
    roll: float


def might(level: float) -> float:
    return 2 * level / 5 + 2


def base_damage(level: float, power: float, attack: float, defense: float) -> int:
    return floor(might(level) * power * sqrt(attack / defense) / 50 + 2 + EPSILON)


def damage(terms: tuple[float, ...], effectiveness: float, scale: float) -> int:
    """The ring writes this out for speed, so change both."""
    if not effectiveness:
        return 0
    level, power, attack, defense, stab, critical, burn, roll = terms
    product = base_damage(level, power, attack, defense) * stab * effectiveness * critical * burn * roll * scale
    return floor(product + 0.5 + EPSILON) or 1


def move_power(move: Move, rules: TempoParameters) -> int:
    """Before any boost that depends on the moment."""
    return move.power * (100 + rules.windup_bonus_percent) // 100 if move.windup_ms else move.power


def stage_factor(stage: int) -> float:
    return (2 + stage) / 2 if stage >= 0 else 2 / (2 - stage)


STAGE_FACTORS = {stage: stage_factor(stage) for stage in range(-MAX_STAGE, MAX_STAGE + 1)}


def staged(attack: float, attack_stage: int, defense: float, defense_stage: int, critical: bool) -> tuple[float, float]:
    """A critical hit ignores the stages that would work against it. The ring writes this out, so change both."""
    if critical:
        attack_stage, defense_stage = max(attack_stage, 0), min(defense_stage, 0)
    return attack * STAGE_FACTORS[attack_stage], defense * STAGE_FACTORS[defense_stage]


def effectiveness(element: Element, targets: Iterable[Element], rules: TempoParameters) -> float:
    product, row = 1.0, _PARAMETER_OF[element]
    for target in targets:
        if target in row:
            product *= getattr(rules, row[target])
    return product


def global_cooldown_ms(speed: float, rules: TempoParameters) -> int:
    return round_half_up(1000 * rules.global_cooldown_seconds * (1 - 0.25 * (speed if speed < 300 else 300) / 300))
