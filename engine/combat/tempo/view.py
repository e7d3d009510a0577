"""What a tempo frame shows. Durations are milliseconds from now; 0 means ready, or over."""

from typing import NamedTuple

from engine.combat.elements import Element
from engine.combat.moves import Move
from engine.combat.stats import Stats
from engine.combat.tempo.parameters import TempoParameters
from engine.combat.tempo.state import STUNS, Corner, Habit, Press

USE, SWITCH, GUARD, FEINT = "m", "s", "g", "f"
"""Actions: `m0` uses the first move, `s2` switches to the third creature, `g` guards, `f` feints."""
FIRST_SIGHT_MS = 2000
"""A wind-up with more than this to go is on its first frame."""
_new = tuple.__new__  # half the cost of calling a named tuple, of which each frame needs 14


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
    braced: bool
    """Its guard will go up as the foe's wind-up lands. Hidden from other viewers."""
    feinting: bool
    """Its wind-up is a feint. Hidden from other viewers."""
    paused_for: int
    """How long its guard still keeps it from acting."""
    feints: Habit
    guards: Habit


class TempoView(NamedTuple):
    rules: TempoParameters
    corners: tuple[CornerView, CornerView]

    def may_be_guarded(self, side: int) -> bool:
        """Whether the foe could have a guard up as this side's wind-up lands."""
        own, foe = self.corners[side], self.corners[1 - side]
        return bool(own.winding) and (foe.guard_left > own.lands_in or max(foe.guard_in, foe.held_for) <= own.lands_in)

    def can_guard(self, side: int) -> bool:
        """Whether a press would put a guard in the way of a wind-up that now has none."""
        own, foe = self.corners[side], self.corners[1 - side]
        return bool(foe.winding) and not own.braced and max(own.guard_left, own.guard_in, own.held_for) <= foe.lands_in

    def can_bait(self, side: int) -> bool:
        """Whether a press would make a feint of a wind-up that the foe might guard."""
        return self.may_be_guarded(side) and not self.corners[side].feinting


def look_at(corner: Corner, now: int, *, own: bool) -> CornerView:
    team = [
        _new(CreatureView, (each.fighter.elements, each.hp, each.max_hp, each.status, each.status_until - now))
        if now < each.status_until
        else _new(CreatureView, (each.fighter.elements, each.hp, each.max_hp, "", 0))
        for each in corner.team
    ]
    active = team[corner.active.index]
    return CornerView(
        team=team,
        active=corner.active.index,
        moves=[_new(MoveView, (slot.move, max(0, slot.ready_at - now), slot.edge)) for slot in corner.active.slots],
        stages={
            name: stage
            for name, (stage, until) in zip(Stats._fields, corner.stages, strict=True)
            if stage and now < until
        },
        shield=corner.shield,
        winding=corner.winding.move if corner.winding else None,
        lands_in=corner.lands_at - now if corner.winding else 0,
        guard_left=max(0, corner.guard_until - now),
        guard_in=max(0, corner.guard_ready_at - now),
        switch_in=max(0, corner.switch_ready_at - now),
        queued=corner.queued if own else "",
        held_for=active.status_left if active.status in STUNS else 0,
        press=corner.press if own else None,
        heals_left=corner.heals_left,
        braced=own and corner.braced,
        feinting=own and corner.feinting,
        paused_for=max(0, corner.paused_until - now),
        feints=corner.feints,
        guards=corner.guards,
    )
