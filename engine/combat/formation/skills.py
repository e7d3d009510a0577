"""A creature's charged skill, which comes from the move that leads its standing orders."""

from enum import StrEnum
from typing import NamedTuple

from engine.combat.moves import FOE_STAGES, Move
from engine.combat.setup import Fighter

FULL_POWER = 140
LIGHTEST, HEAVIEST, POWERLESS = 0.6, 1.2, 0.8


class SkillKind(StrEnum):
    STRIKE = "strike"
    SWEEP = "sweep"
    HEAL = "heal"
    SHIELD = "shield"
    STUN = "stun"
    WEAKEN = "weaken"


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
    move = fighter.moves[fighter.orders[0] if fighter.orders else 0]
    weight = min(HEAVIEST, max(LIGHTEST, move.total_power / FULL_POWER)) if move.power else POWERLESS
    return Skill(kind_of(move), move.id, round(weight, 2))


def kind_of(move: Move) -> SkillKind:
    """Its first effect that suggests a kind decides. A move's cost to its user, a negative value, suggests none."""
    effects = (each.name for each in move.effects if each.value >= 0 or each.name in FOE_STAGES)
    return next((_KIND_OF_EFFECT[name] for name in effects if name in _KIND_OF_EFFECT), SkillKind.STRIKE)
