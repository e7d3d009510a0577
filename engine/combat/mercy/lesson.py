"""mercy's guided fight: a monster whose volley costs 1 HP at most, and whom two right acts calm."""

from engine.combat.mercy.kit import Monster, Soul
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.ring import SHORTEST_EXCHANGE_MS
from engine.combat.mercy.view import ACT, FIGHT, LANE, MercyView
from engine.combat.mercy.volleys import LANES, Cell
from engine.combat.setup import Setup, Side
from engine.combat.sparring import LONGEST_MS, Gym, Presses, Step

RULES = MercyParameters(speed=LANES - 1, inv_frames=90, slow_chance=0)
"""The clear lane is always in reach, and INV outlasts a volley."""
PUPIL = Soul(lv=12, armour="ring_mail")
PARTNER = Monster(hp=60, attack=1, df=28, calm=30)


def set_up(gym: Gym) -> Setup:
    partner = next((each for each in gym.partners if each.species != gym.pupil.species), gym.partners[0])
    sides = (Side((gym.pupil,), PUPIL.kit()), Side((partner,), PARTNER.kit(), wild=True))
    return Setup("mercy", RULES, gym.seed, sides, LONGEST_MS, timeout_winner=0)


def step(view: MercyView, now: int, presses: Presses) -> Step:
    own, foe = view.parties
    if own.picked_deed:
        return Step("picked")
    holds = now - view.began_at >= SHORTEST_EXCHANGE_MS  # or a deed would not end the exchange
    if foe.gap < 0:
        return Step("spare", holds)
    lane = own.picked_lane
    if lane is not None and any(beat[lane] is Cell.BULLET for beat in own.incoming):
        return Step("bullets", holds)
    if any(action == FIGHT for _, action in presses):
        return Step("act", holds, {"act": ACT + foe.wants})
    if lane is not None:
        return Step("fight", holds)
    return Step("lane_again" if any(action.startswith(LANE) for _, action in presses) else "lane", holds)
