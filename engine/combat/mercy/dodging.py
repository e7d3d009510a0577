"""A volley, frame by frame: bullets, INV and KARMA."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.combat.dice import Dice
from engine.combat.events import Emit, Event, Kind
from engine.combat.mercy.gear import INV_ARMOUR, INV_WEAPON
from engine.combat.mercy.kit import Soul
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.state import Party
from engine.combat.mercy.stats import STRIKE_THRESHOLDS, damage_taken, hp_bonus
from engine.combat.mercy.volleys import BEATS, Cell

FRAMES_A_BEAT = 20
CONTACT_FRAMES = 5
"""A bullet touches the soul for the first few frames of its beat."""
VOLLEY_FRAMES = BEATS * FRAMES_A_BEAT

MAX_KR = 40
KR_A_HIT = 2
_DRAIN_PACE = ((40, 1), (30, 2), (20, 5), (10, 15), (1, 30))


class Ward(NamedTuple):
    """What the INV pieces do against KARMA, which sets INV itself to 0."""

    ignores_every: int = 0
    slow_chance: float = 0


def ward_of(soul: Soul) -> Ward:
    wards = {(True, False): Ward(5, 0.5), (False, True): Ward(4, 0.67), (True, True): Ward(3, 1)}
    return wards.get((soul.weapon == INV_WEAPON, soul.armour == INV_ARMOUR), Ward())


def drain_frames(kr: int, ward: Ward, dice: Dice) -> int:
    """Frames until KR next takes 1 HP."""
    frames = next(pace for least, pace in _DRAIN_PACE if kr >= least)
    return 2 * frames if ward.slow_chance and dice() < ward.slow_chance else frames


def take_strike(target: Party, boss: Party, now: int, emit: Emit) -> None:
    """A boss's blow hurts as a bullet does."""
    emit(_hurt(target, boss.threat.strike, STRIKE_THRESHOLDS, now))


def _hurt(target: Party, attack: int, thresholds: Sequence[int], now: int) -> Event:
    terms = (attack, hp_bonus(target.hp, thresholds), target.df)
    amount = damage_taken(attack, target.hp, target.df, thresholds)
    target.hp = max(0, target.hp - amount)
    return Event(now, Kind.BULLET, target.side, 0, "", amount, target.hp, 0, terms=terms)


def dodge(target: Party, shooter: Party, now: int, rules: MercyParameters, dice: Dice, emit: Emit) -> None:
    assert target.soul
    karma, thresholds = shooter.threat.karma, shooter.threat.thresholds
    ward = ward_of(target.soul) if karma else Ward()
    safe_until = drained = 0
    drain_at: int | None = None
    touched = False
    frame = -1
    while (frame := frame + 1) < VOLLEY_FRAMES:
        beat, offset = divmod(frame, FRAMES_A_BEAT)
        cell = target.incoming[beat][target.lane] if offset < CONTACT_FRAMES else Cell.EMPTY
        if cell is Cell.EMPTY and not target.kr:  # nothing can happen before the next beat
            frame += FRAMES_A_BEAT - 1 - offset
            continue
        ignored = frame < safe_until or (ward.ignores_every and (frame + 1) % ward.ignores_every == 0)
        if cell is Cell.GREEN and not offset:
            emit(Event(now, Kind.HEAL, target.side, 0, "", target.heal(rules.green_heal), target.hp))
        elif cell in (Cell.BULLET, Cell.SLOW) and not ignored:
            touched = True
            emit(_hurt(target, shooter.attack, thresholds, now))
            if cell is Cell.SLOW and not offset:
                target.speed = max(1, target.speed - 1)
            if karma:
                target.kr = min(MAX_KR, target.kr + KR_A_HIT)
            else:
                safe_until = frame + 1 + target.inv_frames
            if not target.hp:
                return
        target.kr = min(target.kr, target.hp - 1)  # the drain alone never kills
        if not target.kr:
            drain_at = None
        elif drain_at is None:
            drain_at = frame + drain_frames(target.kr, ward, dice)
        elif frame >= drain_at:
            target.hp, target.kr, drained = target.hp - 1, target.kr - 1, drained + 1
            drain_at = frame + drain_frames(target.kr, ward, dice) if target.kr else None
    if drained:
        emit(Event(now, Kind.HURT, target.side, 0, "karma", drained, target.hp))
    if not touched:
        emit(Event(now, Kind.DODGE, target.side, 0))
