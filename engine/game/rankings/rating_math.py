"""The arithmetic of ratings, with no storage: the game and `benchmarks/ratings.py` both run it.

It is Elo, with limits on where a season's gains may come from. How a duel ended is left out on purpose: friends can
play out a thrown duel, and a forfeit that cost less would be a way to dodge a loss.
"""

from collections.abc import Sequence
from typing import NamedTuple

START = 1000
STAKE = 40
"""The most that one duel moves a rating. Between equals it is half of this."""
OPPONENTS_TO_SETTLE = 5
"""A rating is provisional until its owner has met this many different members."""
FROM_ONE_OPPONENT = STAKE
FIRST_ROOM, ROOM_PER_SETTLED, ROOM_PER_PROVISIONAL, PROVISIONAL_COUNTED = 15, 15, 5, 8


class Rival(NamedTuple):
    """A player's season against one opponent."""

    net: int = 0
    """Points won less points lost."""
    beaten: bool = False
    provisional: bool = True
    """As the opponent is now."""


class Duellist(NamedTuple):
    """As they were before the duel."""

    rating: int
    rival: Rival
    """Their season against this opponent."""
    others: Sequence[Rival]


class Change(NamedTuple):
    points: int
    limit: str = ""
    """Which limit cut a gain, if any did."""


def changes(first: Duellist, second: Duellist, result: float) -> tuple[Change, Change]:
    """`result` is the first's: 1, 0.5 or 0."""
    points = round(STAKE * (result - 1 / (1 + 10 ** ((second.rating - first.rating) / 400))))
    if result != 0.5 and not points:
        points = 1 if result else -1
    if points < 0:
        return _transfer(second, -points, result == 0)[::-1]
    return _transfer(first, points, result == 1)


def _transfer(gainer: Duellist, points: int, won: bool) -> tuple[Change, Change]:
    rival = gainer.rival._replace(beaten=gainer.rival.beaten or won)
    limit, room = min(_room(rival, gainer.others), key=lambda each: each[1])
    if points <= (gain := max(room, 0)):
        return Change(points), Change(-points)
    # The loser still pays half, so that a few friends who have all met their limits go on sorting by skill.
    return Change(gain, limit), Change(-max(gain, (points + 1) // 2))


def _room(rival: Rival, others: Sequence[Rival]) -> list[tuple[str, int]]:
    """How many more points each limit allows. Of two that allow the same, the first is the better explanation."""
    everyone = [rival, *others]
    newcomers = [each for each in everyone if each.provisional]
    from_newcomers = FIRST_ROOM + ROOM_PER_PROVISIONAL * min(sum(e.beaten for e in newcomers), PROVISIONAL_COUNTED)
    in_all = from_newcomers + ROOM_PER_SETTLED * sum(each.beaten and not each.provisional for each in everyone)
    room = [("same_opponent", FROM_ONE_OPPONENT - rival.net)]
    if rival.provisional:
        room.append(("newcomers", from_newcomers - sum(each.net for each in newcomers)))
    return [*room, ("few_opponents", in_all - sum(each.net for each in everyone))]
