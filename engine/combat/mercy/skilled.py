"""How an attentive player plays mercy: weigh each lane's bullets against its aim, and take the shorter road."""

from collections.abc import Sequence

from engine.combat.dice import Dice
from engine.combat.mercy.stats import damage_taken
from engine.combat.mercy.view import ACT, FIGHT, LANE, SPARE, MercyView, PartyView, likely_aim
from engine.combat.mercy.volleys import LANES, danger, within
from engine.combat.setup import Side


def skilled(view: MercyView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    own, foe = view.parties[side], view.parties[1 - side]
    if not own.lv:
        return ()
    sting, lanes = damage_taken(foe.attack, own.hp, own.df), within(own.lane, own.reach)
    blows = {lane: _expected_blow(view, own, foe, lane) for lane in lanes}
    safest = min(lanes, key=lambda lane: (danger(own.incoming, lane), abs(lane - LANES // 2)))
    keenest = max(lanes, key=lambda lane: blows[lane] - sting * danger(own.incoming, lane))
    if foe.gap < 0:
        return f"{LANE}{safest}", SPARE
    exchanges_to_kill = -(-foe.hp // blows[keenest]) if blows[keenest] > 0 else float("inf")
    exchanges_to_spare = foe.gap // foe.calm + 2 if foe.calm else float("inf")
    if exchanges_to_spare < exchanges_to_kill:
        return f"{LANE}{safest}", ACT + foe.wants
    return f"{LANE}{keenest}", FIGHT


def _expected_blow(view: MercyView, own: PartyView, foe: PartyView, lane: int) -> float:
    return (own.at - foe.df + 1) * likely_aim(view, foe, lane)
