"""Ways to play mercy that fit in a sentence. Most pick MERCY as soon as the meter is full."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.combat.dice import Dice, pick
from engine.combat.interface import Policy
from engine.combat.mercy.answers import breaks
from engine.combat.mercy.view import ACT, FIGHT, LANE, SPARE, MercyView, PartyView, likely_aim
from engine.combat.mercy.volleys import LANES, danger, safest, within
from engine.combat.setup import Side


class Turn(NamedTuple):
    view: MercyView
    own: PartyView
    foe: PartyView
    dice: Dice

    @property
    def foe_fought(self) -> bool:
        return bool(self.foe.picks) and self.foe.picks[-1].deed == FIGHT


def safe(turn: Turn) -> int:
    return safest(turn.own.incoming, turn.own.lane, turn.own.reach)[0]


def _cheapest(turn: Turn, wanted: Callable[[int], float]) -> int:
    """Of the lanes most wanted, the safest."""
    own = turn.own
    return max(within(own.lane, own.reach), key=lambda lane: (wanted(lane), -danger(own.incoming, lane)))


def keenest(turn: Turn) -> int:
    return _cheapest(turn, lambda lane: likely_aim(turn.view, turn.foe, lane))


def near(turn: Turn) -> int:
    """Near enough to break what the foe does in its safest lane."""
    theirs = safe(turn._replace(own=turn.foe))
    return _cheapest(turn, lambda lane: breaks(abs(lane - theirs), turn.view.rules))


def far(turn: Turn) -> int:
    """Out of the way of a FIGHT from the foe's safest lane."""
    theirs = safe(turn._replace(own=turn.foe))
    return _cheapest(turn, lambda lane: not breaks(abs(lane - theirs), turn.view.rules))


def feint(turn: Turn) -> int:
    """Out of the way of a FIGHT that is aimed at one's own safest lane."""
    theirs = near(turn._replace(own=turn.foe, foe=turn.own))
    return _cheapest(turn, lambda lane: not breaks(abs(lane - theirs), turn.view.rules))


def middle(turn: Turn) -> int:
    """The safest of the three middle lanes, from which a FIGHT reaches most others."""
    return _cheapest(turn, lambda lane: 0 < lane < LANES - 1)


def centre(turn: Turn) -> int:
    return _cheapest(turn, lambda lane: -abs(lane - LANES // 2))


def anywhere(turn: Turn) -> int:
    return pick(turn.dice, within(turn.own.lane, turn.own.reach))


Lane = Callable[[Turn], int]


def _policy(
    fights: Callable[[Turn], bool], fight_from: Lane = safe, act_from: Lane = safe, *, spares: bool = True
) -> Policy[MercyView]:
    def decide(view: MercyView, side: int, team: Side, dice: Dice) -> Sequence[str]:
        own, foe = view.parties[side], view.parties[1 - side]
        if not own.lv or own.picked_deed:
            return ()
        turn = Turn(view, own, foe, dice)
        deed = SPARE if spares and foe.gap < 0 else FIGHT if fights(turn) else ACT + foe.wants
        return f"{LANE}{(fight_from if deed == FIGHT else act_from)(turn)}", deed

    return decide


ONE_LINERS = {
    "pacifist": _policy(lambda turn: False),
    "hider": _policy(lambda turn: False, act_from=far),
    "feinter": _policy(lambda turn: False, act_from=feint),
    "drifter": _policy(lambda turn: False, act_from=anywhere),
    "brawler": _policy(lambda turn: True),
    "slayer": _policy(lambda turn: True, keenest, spares=False),
    "hunter": _policy(lambda turn: True, near, far),
    "stalker": _policy(lambda turn: True, near, feint),
    "copycat": _policy(lambda turn: turn.foe_fought, near, far),
    "alternate": _policy(lambda turn: turn.view.exchange % 2 == 0),
    "coin": _policy(lambda turn: turn.dice() < 0.5, near, far),
    "answer": _policy(lambda turn: not turn.foe_fought, near, far),
    "spacing": _policy(lambda turn: near(turn) == safe(turn)),
    "turncoat": _policy(lambda turn: turn.view.exchange > 2, middle, far, spares=False),
    "stall": _policy(lambda turn: turn.own.hp <= turn.foe.hp, near, far),
}
