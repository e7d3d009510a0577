"""mercy's guided fight: a monster whose volley stings but cannot win, and whom two right acts calm."""

from engine.combat.mercy.kit import Monster, Soul
from engine.combat.mercy.parameters import MercyParameters
from engine.combat.mercy.ring import SHORTEST_EXCHANGE_MS
from engine.combat.mercy.view import ACT, FIGHT, LANE, SPARE, MercyView
from engine.combat.mercy.volleys import LANES, Cell
from engine.combat.setup import Setup, Side
from engine.combat.sparring import LONGEST_MS, Gym, Presses, Step

RULES = MercyParameters(speed=LANES - 1, inv_frames=90, green_chance=0, slow_chance=0)
"""The clear lane is always in reach, and INV outlasts a volley."""
PUPIL = Soul(lv=20, armour="ring_mail")
PARTNER = Monster(hp=60, attack=1, df=24, calm=30, thresholds=(76,) * 12)
"""Its first three hits take a third of the pupil's HP. Later ones take 1, too little to fell them in the time."""


def set_up(gym: Gym) -> Setup:
    partner = next((each for each in gym.partners if each.species != gym.pupil.species), gym.partners[0])
    sides = (Side((gym.pupil,), PUPIL.kit()), Side((partner,), PARTNER.kit(), wild=True))
    return Setup("mercy", RULES, gym.seed, sides, LONGEST_MS, timeout_winner=0)


def step(view: MercyView, now: int, presses: Presses) -> Step:
    own, foe = view.parties
    lane, fought = own.picked_lane, foe.hp < foe.max_hp
    in_the_way = lane is not None and any(beat[lane] is Cell.BULLET for beat in own.incoming)
    dodged = fought or view.exchange > 1 or bool(own.picked_deed) or (lane is not None and not in_the_way)
    shows = (LANE, *[FIGHT] * dodged, *[ACT] * fought, *[SPARE] * (foe.gap < 0))
    if own.picked_deed:
        return Step("picked", shows=shows)
    holds = now - view.began_at >= SHORTEST_EXCHANGE_MS  # or a deed would not end the exchange
    if foe.gap < 0:
        return Step("spare", holds, shows=shows)
    if in_the_way:
        return Step("bullets", holds, shows=shows)
    if fought:
        return Step("act", holds, {"act": ACT + foe.wants}, shows=shows)
    return Step("fight" if lane is not None else "lane_again" if dodged else "lane", holds, shows=shows)
