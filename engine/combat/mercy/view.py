"""What a mercy frame shows. Only a side's own viewers see its picks before they resolve."""

from typing import NamedTuple

from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.state import Party
from engine.combat.mercy.volleys import Volley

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


class MercyView(NamedTuple):
    rules: MercyParameters
    exchange: int
    began_at: int
    resolves_in: int
    parties: tuple[PartyView, PartyView]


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
        reach=party.speed,
        incoming=party.incoming,
        wants=party.wants,
        offered=party.offered,
        items=tuple(party.items),
        gap=party.gap_to(foe),
        calm=party.calm,
        picked_lane=party.picked_lane if own else None,
        picked_deed=party.picked_deed if own else "",
    )
