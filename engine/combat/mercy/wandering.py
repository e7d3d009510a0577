"""The skilled pick against a monster, which hides nothing: the most progress for the least HP."""

from engine.combat.mercy.answers import breaks, calm_under_fire
from engine.combat.mercy.dodging import CONTACT_FRAMES
from engine.combat.mercy.gear import ITEMS
from engine.combat.mercy.stats import STRIKE_THRESHOLDS, damage_taken
from engine.combat.mercy.view import ACT, FIGHT, ITEM, SPARE, MercyView, PartyView, likely_aim
from engine.combat.mercy.volleys import LANES, danger, within

MEAL = 10
"""The least healing that is worth an exchange."""


def choose(view: MercyView, own: PartyView, foe: PartyView, stance: str) -> tuple[int, str]:
    lanes = sorted(within(own.lane, own.reach), key=lambda lane: abs(lane - LANES // 2))
    sting, left = damage_taken(foe.attack, own.hp, own.df) * (CONTACT_FRAMES if own.kr else 1), own.hp - own.kr
    blow = damage_taken(foe.strike, own.hp, own.df, STRIKE_THRESHOLDS) if foe.striking else 0
    costs = {lane: sting * danger(own.incoming, lane) + blow * (lane == foe.lane) for lane in lanes}
    deeds = {"fight": [FIGHT], "spare": []}.get(stance, [FIGHT] * (foe.gap >= 0))
    if stance != "fight":
        deeds.append(SPARE if foe.gap < 0 else ACT + foe.wants)
    gains = {(lane, deed): _progress(view, own, foe, lane, deed) for lane in lanes for deed in deeds}
    meal = min((item for item in own.items if ITEMS[item].heal >= MEAL), key=lambda item: ITEMS[item].heal, default="")
    stock = left + sum(ITEMS[item].heal for item in own.items)

    def worth(pick: tuple[int, str]) -> float:
        cost = costs[pick[0]]
        ends_it = gains[pick] >= 1 and not (foe.striking and pick[0] == foe.lane)
        return gains[pick] if ends_it else min(1, gains[pick]) - cost / stock - (cost >= left)

    best = max(gains, key=worth)
    if meal and gains[best] < 1 and left - costs[best[0]] <= max(2 * sting, own.max_hp // 4) and own.hp < own.max_hp:
        return min(lanes, key=costs.__getitem__), ITEM + meal
    return best


def _progress(view: MercyView, own: PartyView, foe: PartyView, lane: int, deed: str) -> float:
    """As a share of what is left to do."""
    distance = abs(lane - foe.lane)
    if deed == FIGHT:
        return (own.at - foe.df + 1) * likely_aim(view, foe, lane) / (foe.hp + 2)
    if deed == SPARE:
        return not (foe.striking and breaks(distance, view.rules))
    calm = calm_under_fire(foe.calm, distance, view.rules) if foe.striking else foe.calm
    return calm / (max(calm, foe.gap) + foe.calm + 1)
