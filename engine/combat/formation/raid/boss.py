"""The boss's moves, what answers each, and the kit that a raid is stored with."""

from enum import StrEnum

from engine.combat.formation.skills import SkillKind
from engine.combat.setup import Parameters, Setup

KIT_KEY = "boss"


class BossMove(StrEnum):
    QUAKE = "quake"
    CRUSH = "crush"
    RUIN = "ruin"
    MEND = "mend"
    BLIGHT = "blight"

    @property
    def ref(self) -> str:
        """In events. The dot keeps it apart from a pack's moves."""
        return f"{KIT_KEY}.{self}"


BREAKERS = {
    BossMove.RUIN: (SkillKind.STUN, SkillKind.WEAKEN),
    BossMove.MEND: (SkillKind.STRIKE, SkillKind.SWEEP),
    BossMove.BLIGHT: (SkillKind.HEAL, SkillKind.SHIELD),
}
"""The moves that skills break, with the kinds that count double. Guards answer the others, and only those."""
POWERS = {BossMove.QUAKE: 8, BossMove.CRUSH: 10, BossMove.RUIN: 5, BossMove.BLIGHT: 3}
"""In plain attacks."""
LEAST_EDGE, MOST_EDGE = 0.8, 1.5
"""A raider's Type stays within these, so that no creature is useless in any week."""


class Boss(Parameters):
    members: int
    """The first so many raiders are members' own. The raid is lost with the last of them."""
    rotation: tuple[BossMove, ...]
    warning_ms: int
    rest_ms: int
    stagger_ms: int
    mend_percent: float
    fury_percent: float


def is_raid(setup: Setup) -> bool:
    return KIT_KEY in setup.sides[1].kit


def boss_of(setup: Setup) -> Boss:
    return Boss.model_validate(setup.sides[1].kit[KIT_KEY])


def points(kind: SkillKind, move: BossMove) -> int:
    """What a skill adds towards breaking a move."""
    return 0 if move not in BREAKERS else 2 if kind in BREAKERS[move] else 1


def evened(edge: float) -> float:
    return min(MOST_EDGE, max(LEAST_EDGE, edge))
