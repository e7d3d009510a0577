"""What a tempo frame shows. Durations are milliseconds from now; 0 means ready, or over."""

from typing import NamedTuple

from engine.combat.elements import Element
from engine.combat.moves import Move
from engine.combat.stats import Stats
from engine.combat.tempo.effects import STUNS
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.state import Corner, Press

USE, SWITCH, GUARD = "m", "s", "g"
"""Actions: `m0` uses the first move, `s2` switches to the third creature, `g` guards."""


class CreatureView(NamedTuple):
    elements: tuple[Element, ...]
    hp: int
    max_hp: int
    status: str
    status_left: int


class MoveView(NamedTuple):
    move: Move
    ready_in: int
    edge: float


class CornerView(NamedTuple):
    team: list[CreatureView]
    active: int
    moves: list[MoveView]
    stages: dict[str, int]
    shield: int
    winding: Move | None
    lands_in: int
    guard_left: int
    guard_in: int
    switch_in: int
    queued: str
    held_for: int
    """How long it is still asleep or frozen."""
    press: Press | None
    """Like `queued`, hidden from other viewers."""
    heals_left: int


class TempoView(NamedTuple):
    rules: TempoParameters
    corners: tuple[CornerView, CornerView]


def look_at(corner: Corner, now: int, *, own: bool) -> CornerView:
    return CornerView(
        team=[
            CreatureView(
                each.fighter.elements, each.hp, each.max_hp, each.status_at(now), max(0, each.status_until - now)
            )
            for each in corner.team
        ],
        active=corner.active.index,
        moves=[MoveView(slot.move, max(0, slot.ready_at - now), slot.edge) for slot in corner.active.slots],
        stages={Stats._fields[stat]: stage for stat in corner.stages if (stage := corner.stage(stat, now))},
        shield=corner.shield,
        winding=corner.winding.move if corner.winding else None,
        lands_in=corner.lands_at - now if corner.winding else 0,
        guard_left=max(0, corner.guard_until - now),
        guard_in=max(0, corner.guard_ready_at - now),
        switch_in=max(0, corner.switch_ready_at - now),
        queued=corner.queued if own else "",
        held_for=corner.active.status_until - now if corner.active.status_at(now) in STUNS else 0,
        press=corner.press if own else None,
        heals_left=corner.heals_left,
    )
