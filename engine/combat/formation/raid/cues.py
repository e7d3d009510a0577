"""What a raider should do now. The panel says it, and `skilled` does it."""

from enum import StrEnum

from engine.combat.formation.raid.boss import BREAKERS, BossMove
from engine.combat.formation.raid.view import RaidView

REACTION_MS = 2000
"""From a frame to the tap that it asks for, for someone who has to read it first."""


class Cue(StrEnum):
    USE = "use"
    FREE = "free"
    STUNNED = "stunned"
    HOLD = "hold"
    QUEUED = "queued"
    COUNTED = "counted"
    GUARDING = "guarding"
    SAFE = "safe"
    LATE = "late"
    WAIT = "wait"
    OUT = "out"


ASKS_FOR_SKILL = (Cue.USE, Cue.FREE, Cue.STUNNED)


def cue(view: RaidView, slot: int) -> Cue:
    own = view.teams[0].creatures[slot]
    if not own.hp:
        return Cue.OUT
    if not own.lands_in:
        if use := _use(view, slot):
            return use if not own.called else Cue.SAFE if use is Cue.FREE else Cue.QUEUED
        if own.called or not own.steered:
            return Cue.HOLD
    if slot in view.given:
        return Cue.COUNTED
    if not view.lands_in:
        return Cue.WAIT
    if view.move is BossMove.CRUSH and view.target != slot:
        return Cue.SAFE
    if own.lands_in or own.ready_in >= view.lands_in:
        return Cue.LATE
    return Cue.GUARDING if own.guarding and view.move not in BREAKERS else Cue.WAIT


def _use(view: RaidView, slot: int) -> Cue | None:
    """A skill breaks the announced move. It is spent on anything else only if it will be back when it is needed."""
    own, cycle = view.teams[0].creatures[slot], view.cycles[slot]
    goes_in = own.ready_in if own.called else max(own.ready_in, REACTION_MS)
    if not view.lands_in:
        return Cue.STUNNED if view.broke and goes_in + cycle < view.announced_in + view.warning_ms else None
    if view.move in BREAKERS:
        return Cue.USE if slot not in view.given and goes_in < view.lands_in else None
    if view.move is BossMove.CRUSH and view.target != slot:
        # It must then break the next move, and be back to guard against the one after.
        return Cue.FREE if goes_in + 2 * max(cycle, view.beat_ms) < view.lands_in + 2 * view.beat_ms else None
    return None
