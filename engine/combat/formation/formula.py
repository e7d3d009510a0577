"""formation's arithmetic."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.combat.elements import Element, Matchup, matchup
from engine.combat.formation.bonds import Bond
from engine.combat.formation.parameters import FormationParameters
from engine.combat.rounding import round_half_up


class Terms(NamedTuple):
    """The order of `Event.terms` in a hit. With the last seven at 1, it is the source's formula."""

    attack: float
    defense: float
    critical: float = 1
    roll: float = 1000
    """The variance, in thousandths."""
    skill: float = 1
    focus: float = 1
    cover: float = 1
    weakened: float = 1
    guard: float = 1
    follow_up: float = 1
    overcharge: float = 1


def base_damage(attack: float, defense: float) -> float:
    return attack * attack / (attack + defense)


def damage(terms: tuple[float, ...], multiplier: float) -> int:
    attack, defense, critical, roll, skill, focus, cover, weakened, guard, follow_up, overcharge = terms
    product = base_damage(attack, defense) * multiplier * critical * roll / 1000 * skill * focus * cover * weakened
    return max(1, round_half_up(product * guard * follow_up * overcharge))


def look_up(element: Element, target: Sequence[Element], rules: FormationParameters) -> float:
    """One attacking element against a target's one or two: a look-up, not a product."""
    kinds = [matchup(element, each) for each in target]
    if Matchup.SCRATCH in kinds:
        return rules.scratch
    balance = kinds.count(Matchup.STRONG) - kinds.count(Matchup.WEAK)
    return (rules.both_weak, rules.weak, 1.0, rules.strong, rules.both_strong)[balance + 2]


def type_multiplier(
    attacker: Sequence[Element],
    target: Sequence[Element],
    rules: FormationParameters,
    attacker_bonds: Collection[Bond] = (),
    target_bonds: Collection[Bond] = (),
) -> float:
    values = [look_up(element, target, rules) for element in attacker]
    value = sum(values) / len(values)
    if Bond.DUAL_NATURE in attacker_bonds:
        value += (max(values) - value) * rules.dual_nature_share
    if value > 1 and Bond.TRIAD in attacker_bonds:
        value *= rules.triad_factor
    if value > 1 and Bond.RAINBOW in target_bonds:
        value = max(1.0, value * rules.rainbow_factor)
    return round(value, 9)  # 2.5 * 1.12 is 2.8, not 2.8000000000000003


def overcharge(held_ms: int, rules: FormationParameters) -> float:
    """What a skill's damage, heal or shield is multiplied by, for each whole second that it was held."""
    return round(1 + rules.overcharge_percent / 100 * min(max(0, held_ms) // 1000, rules.overcharge_seconds), 4)


def attack_interval_ms(speed: float, mean_speed: float, rules: FormationParameters) -> int:
    """Speed counts against the ring's mean, so that the pace is the same at every level."""
    ratio = min(2.0, max(0.5, max(1, speed) / max(1, mean_speed)))
    return round_half_up(1000 * rules.attack_seconds / (1 + rules.speed_weight * (ratio - 1)))
