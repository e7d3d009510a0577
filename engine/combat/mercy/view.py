"""What a mercy frame shows. Only a side's own viewers see its picks before they resolve."""

from typing import NamedTuple

from engine.combat.events import Event
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.state import Party, Pick
from engine.combat.mercy.stats import aim_for, mercy_gap
from engine.combat.mercy.volleys import LANES, Volley, safest

FIGHT, SPARE, LANE, ACT, ITEM = "fight", "spare", "lane.", "act.", "item."
"""Actions: `lane.0` to `lane.4`, `fight`, `act.hum`, `item.cheese_bun`, `spare`."""


class PartyView(NamedTuple):
    lv: int
    """0 for a monster."""
    hp: int
    max_hp: int
    at: int
    df: int
    attack: int
    kr: int
    lane: int
    strike: int
    """The attack value of a boss's blow, or 0."""
    striking: bool
    """It will deal that blow in this exchange, in the lane where it stands."""
    reach: int
    incoming: Volley
    wants: str
    offered: tuple[str, ...]
    items: tuple[str, ...]
    gap: int
    """Below zero, it can be spared."""
    calm: int
    picked_lane: int | None
    picked_deed: str
    last_deed: str
    chose_last_lane: bool
    chose_last_deed: bool
    picks: tuple[Pick, ...]
    brought: tuple[str, ...]
    """The kinds of item it began with."""
    mercy: float
    """How near it is to being spared, from 0 to 1."""
    mercy_before: float
    """The same, before the last exchange."""


class MercyView(NamedTuple):
    rules: MercyParameters
    exchange: int
    began_at: int
    resolves_in: int
    parties: tuple[PartyView, PartyView]
    last_exchange: tuple[Event, ...]


def look_at(party: Party, foe: Party, *, own: bool) -> PartyView:
    return PartyView(
        lv=party.soul.lv if party.soul else 0,
        hp=party.hp,
        max_hp=party.max_hp,
        at=party.at,
        df=party.df,
        attack=party.attack,
        kr=party.kr,
        lane=party.lane,
        strike=party.threat.strike,
        striking=party.striking,
        picks=party.picks,
        reach=party.speed,
        incoming=party.incoming,
        wants=party.wants,
        offered=party.laid_out,
        items=tuple(party.items),
        gap=party.gap_to(foe),
        calm=party.calm,
        last_deed=party.last_deed,
        chose_last_lane=party.chose_last_lane,
        chose_last_deed=party.chose_last_deed,
        brought=party.brought,
        mercy=nearness(party, foe),
        mercy_before=party.nearness_before,
        picked_lane=party.picked_lane if own else None,
        picked_deed=party.picked_deed if own else "",
    )


def likely_aim(view: MercyView, foe: PartyView, lane: int) -> float:
    """Supposes that a soul takes one of its safest lanes. A monster may be anywhere, unless it is about to strike."""
    guesses = safest(foe.incoming, foe.lane, foe.reach) if foe.lv else [foe.lane] if foe.striking else range(LANES)
    return sum(aim_for(abs(lane - each), view.rules.best_aim) for each in guesses) / len(guesses)


def nearness(party: Party, foe: Party) -> float:
    gap, at_first = party.gap_to(foe), mercy_gap(party.max_hp, party.threat.df, foe.at, party.threat.mercy)
    return 1.0 if gap < 0 else max(0.0, 1 - (gap + 1) / (max(at_first, gap) + 1))
