"""A creature's charged skill, which comes from the move that leads its standing orders."""

import functools
from enum import StrEnum
from typing import NamedTuple

from engine.combat.formation.parameters import FormationParameters
from engine.combat.moves import FOE_STAGES, Move
from engine.combat.setup import Fighter

FULL_POWER = 140
LIGHTEST, HEAVIEST, POWERLESS = 0.6, 1.2, 0.8
UNCROWDED = 2


class SkillKind(StrEnum):
    STRIKE = "strike"
    SWEEP = "sweep"
    HEAL = "heal"
    SHIELD = "shield"
    STUN = "stun"
    WEAKEN = "weaken"


FOR_ALLIES = (SkillKind.HEAL, SkillKind.SHIELD)
WOUND_UP = (SkillKind.STRIKE, SkillKind.SWEEP, SkillKind.WEAKEN)
"""These show in advance. The others go at once, so that they can answer them."""


class Skill(NamedTuple):
    kind: SkillKind
    move: str
    weight: float
    """Scales both its strength and its time to charge."""


_KIND_OF_EFFECT = {
    **dict.fromkeys(("heal", "drain", "cleanse"), SkillKind.HEAL),
    **dict.fromkeys(("shield", "defense", "sp_defense"), SkillKind.SHIELD),
    **dict.fromkeys(("sleep", "freeze", "paralysis", "stagger", "interrupt", "trap"), SkillKind.STUN),
    **dict.fromkeys((*FOE_STAGES, "confusion", "dispel"), SkillKind.WEAKEN),
    **dict.fromkeys(("hits", "burn", "poison"), SkillKind.SWEEP),
}


def skill_of(fighter: Fighter) -> Skill:
    return _skill_from(fighter.moves[fighter.orders[0] if fighter.orders else 0])


@functools.lru_cache(maxsize=1024)
def _skill_from(move: Move) -> Skill:
    weight = min(HEAVIEST, max(LIGHTEST, move.total_power / FULL_POWER)) if move.power else POWERLESS
    return Skill(kind_of(move), move.id, round(weight, 2))


def crowding(alike: int, rules: FormationParameters) -> float:
    """What a skill's time to charge is multiplied by, on a team that enters with so many of its kind."""
    return 1 + rules.crowding_percent / 100 * max(0, alike - UNCROWDED)


def power_of(kind: SkillKind, rules: FormationParameters) -> float:
    """Of an attacking skill at weight 1, in plain attacks."""
    powers = {
        SkillKind.SWEEP: rules.sweep_power,
        SkillKind.STUN: rules.stun_power,
        SkillKind.WEAKEN: rules.weaken_power,
    }
    return powers.get(kind, rules.strike_power)


def kind_of(move: Move) -> SkillKind:
    """Its first effect that suggests a kind decides. A move's cost to its user, a negative value, suggests none."""
    effects = (each.name for each in move.effects if each.value >= 0 or each.name in FOE_STAGES)
    return next((_KIND_OF_EFFECT[name] for name in effects if name in _KIND_OF_EFFECT), SkillKind.STRIKE)
