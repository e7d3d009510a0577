"""Ways to play mercy that fit in a sentence. All but `slayer` pick MERCY as soon as the meter is full."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.combat.dice import Dice, pick
from engine.combat.interface import Policy
from engine.combat.mercy.answers import breaks
from engine.combat.mercy.view import ACT, FIGHT, LANE, SPARE, MercyView, PartyView, likely_aim
from engine.combat.mercy.volleys import danger, safest, within
from engine.combat.setup import Side


class _Turn(NamedTuple):
    view: MercyView
    own: PartyView
    foe: PartyView
    dice: Dice

    @property
    def foe_fought(self) -> bool:
        return bool(self.foe.picks) and self.foe.picks[-1].deed == FIGHT


def _safe(turn: _Turn) -> int:
    return safest(turn.own.incoming, turn.own.lane, turn.own.reach)[0]


def _cheapest(turn: _Turn, wanted: Callable[[int], float]) -> int:
    """Of the lanes most wanted, the safest."""
    own = turn.own
    return max(within(own.lane, own.reach), key=lambda lane: (wanted(lane), -danger(own.incoming, lane)))


def _keenest(turn: _Turn) -> int:
    return _cheapest(turn, lambda lane: likely_aim(turn.view, turn.foe, lane))


def _near(turn: _Turn) -> int:
    """Near enough to break what the foe does in its safest lane."""
    theirs = _safe(turn._replace(own=turn.foe))
    return _cheapest(turn, lambda lane: breaks(abs(lane - theirs), turn.view.rules))


def _far(turn: _Turn) -> int:
    """Out of the way of a FIGHT from the foe's safest lane."""
    theirs = _safe(turn._replace(own=turn.foe))
    return _cheapest(turn, lambda lane: not breaks(abs(lane - theirs), turn.view.rules))


def _feint(turn: _Turn) -> int:
    """Out of the way of a FIGHT that is aimed at one's own safest lane."""
    theirs = _near(turn._replace(own=turn.foe, foe=turn.own))
    return _cheapest(turn, lambda lane: not breaks(abs(lane - theirs), turn.view.rules))


def _anywhere(turn: _Turn) -> int:
    return pick(turn.dice, within(turn.own.lane, turn.own.reach))


_Lane = Callable[[_Turn], int]


def _policy(
    fights: Callable[[_Turn], bool], fight_from: _Lane = _safe, act_from: _Lane = _safe, *, spares: bool = True
) -> Policy[MercyView]:
    def decide(view: MercyView, side: int, team: Side, dice: Dice) -> Sequence[str]:
        own, foe = view.parties[side], view.parties[1 - side]
        if not own.lv or own.picked_deed:
            return ()
        turn = _Turn(view, own, foe, dice)
        deed = SPARE if spares and foe.gap < 0 else FIGHT if fights(turn) else ACT + foe.wants
        return f"{LANE}{(fight_from if deed == FIGHT else act_from)(turn)}", deed

    return decide


ONE_LINERS = {
    "pacifist": _policy(lambda turn: False),
    "hider": _policy(lambda turn: False, act_from=_far),
    "feinter": _policy(lambda turn: False, act_from=_feint),
    "drifter": _policy(lambda turn: False, act_from=_anywhere),
    "brawler": _policy(lambda turn: True),
    "slayer": _policy(lambda turn: True, _keenest, spares=False),
    "hunter": _policy(lambda turn: True, _near, _far),
    "stalker": _policy(lambda turn: True, _near, _feint),
    "copycat": _policy(lambda turn: turn.foe_fought, _near, _far),
    "alternate": _policy(lambda turn: turn.view.exchange % 2 == 0),
    "coin": _policy(lambda turn: turn.dice() < 0.5, _near, _far),
    "answer": _policy(lambda turn: not turn.foe_fought, _near, _far),
    "spacing": _policy(lambda turn: _near(turn) == _safe(turn)),
    "stall": _policy(lambda turn: turn.own.hp <= turn.foe.hp, _near, _far),
}
