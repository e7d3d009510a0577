"""What each pick would do, tried on copies of the two sides as a seat sees them. The foe's hidden pick is left out."""

import copy

from engine.combat.events import Event
from engine.combat.mercy.answers import breaks, calm_under_fire
from engine.combat.mercy.dodging import dodge, take_strike
from engine.combat.mercy.gear import ACTS, ITEMS
from engine.combat.mercy.state import Party, apply_change
from engine.combat.mercy.stats import aim_for, damage_dealt
from engine.combat.mercy.view import ACT, ITEM, MercyView, PartyView, nearness
from engine.combat.mercy.volleys import LANES, safest, within
from engine.combat.setup import SIDES, Setup

LEVEL_WITHIN = 0.03
ROLLS = (0, 2)


class Outlook:
    def __init__(self, setup: Setup, view: MercyView, side: int) -> None:
        self.rules, self.own, self.foe = view.rules, view.parties[side], view.parties[1 - side]
        parties = [_stand_in(setup, view, each) for each in SIDES]
        self._own, self._foe = parties[side], parties[1 - side]
        picked = self.own.picked_lane
        self.lane = refuge(self.own) if picked is None else picked
        """Where the seat would stand if the exchange ended now."""
        self.costs = [self._cost(lane) for lane in range(LANES)]
        """The HP that each lane takes, after the deed that is picked. Below zero it heals; None is a knockout."""

    def blocked(self, lane: int) -> bool:
        """Whether a boss's FIGHT would break an ACT or MERCY there."""
        return self.foe.striking and breaks(abs(lane - self.foe.lane), self.rules)

    def damage(self) -> tuple[int, int]:
        """The least and the most that FIGHT can deal."""
        own, foe = self.own, self.foe
        lanes = within(foe.lane, foe.reach) if foe.lv else [foe.lane] if foe.striking else range(LANES)
        aims = {aim_for(abs(self.lane - each), self.rules.best_aim) for each in lanes}
        amounts = [max(0, damage_dealt(own.at, foe.df, roll, aim)) for aim in aims for roll in ROLLS]
        return min(amounts), max(amounts)

    def mercy_after(self, act: str) -> float:
        """The foe's meter after an ACT that is not broken."""
        own, foe = copy.copy(self._own), copy.copy(self._foe)
        if act == self.foe.wants:
            distance = abs(self.lane - self.foe.lane)
            foe.mercy += calm_under_fire(foe.calm, distance, self.rules) if self.foe.striking else foe.calm
        apply_change(ACTS[act], own, foe)
        return nearness(foe, own)

    def _cost(self, lane: int) -> int | None:
        own, foe, deed = copy.copy(self._own), copy.copy(self._foe), self.own.picked_deed
        own.lane, healed = lane, 0
        if self.foe.striking and lane == self.foe.lane:
            take_strike(own, foe, 0, _ignore)
        if own.hp and deed.startswith(ITEM):
            healed = apply_change(ITEMS[deed.removeprefix(ITEM)], own, foe)
        elif deed.startswith(ACT) and not self.blocked(lane):
            apply_change(ACTS[deed.removeprefix(ACT)], own, foe)
        if own.hp:
            dodge(own, foe, 0, self.rules, _worst_luck, _ignore)
        return self.own.hp + healed - own.hp if own.hp else None


def refuge(party: PartyView) -> int:
    """The lane that standing orders take."""
    return safest(party.incoming, party.lane, party.reach)[0]


def leader(view: MercyView, time_left: int) -> int | None:
    """The side farther from defeat, by knockout or by sparing. HP alone decides once no exchange is left to play."""
    health = [each.hp / each.max_hp for each in view.parties]
    left = [min(health[side], 1 - view.parties[side].mercy * bool(view.parties[1 - side].lv)) for side in SIDES]
    if not any(left):  # both can be spared, and the side with more HP goes first
        one, other = (each.hp for each in view.parties)
        return None if one == other else int(other > one)
    if time_left < view.resolves_in and all(each.lv for each in view.parties):
        return None if health[0] == health[1] else int(health[1] > health[0])
    first = int(left[1] > left[0])
    close = all(left) and abs(left[0] - left[1]) <= LEVEL_WITHIN
    healthier = left[0] != left[1] and health[first] - health[1 - first] > LEVEL_WITHIN
    return None if close and not healthier else first


def _stand_in(setup: Setup, view: MercyView, side: int) -> Party:
    party, seen = Party(side, setup.sides[side], view.rules), view.parties[side]
    party.hp, party.at, party.df, party.attack = seen.hp, seen.at, seen.df, seen.attack
    party.kr, party.incoming = seen.kr, seen.incoming
    party.mercy = seen.hp + seen.df - view.parties[1 - side].at - seen.gap
    return party


def _worst_luck() -> float:
    """KARMA's drain is slowed only where it always is."""
    return 0.999


def _ignore(_event: Event) -> None:
    pass
