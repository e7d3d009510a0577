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
FIRST_ROOM, ROOM_PER_SETTLED, ROOM_PER_PROVISIONAL, PROVISIONAL_COUNTED = 15, 15, 5, 10


class Rival(NamedTuple):
    """A player's season against one opponent."""

    net: int = 0
    """Points won less points lost."""
    beaten: bool = False
    provisional: bool = True
    """As the opponent is now."""


class Change(NamedTuple):
    points: int
    limit: str = ""
    """Which limit cut a gain, if any did."""


def change(rating: int, opposing: int, result: float, rival: Rival, others: Sequence[Rival]) -> Change:
    """`result` is 1, 0.5 or 0. `rival` is this opponent before the duel, and `others` all the rest."""
    points = round(STAKE * (result - 1 / (1 + 10 ** ((opposing - rating) / 400))))
    if result != 0.5 and not points:
        points = 1 if result else -1
    if points <= 0:
        return Change(points)
    limit, room = min(_room(rival._replace(beaten=rival.beaten or result == 1), others), key=lambda each: each[1])
    return Change(points) if points <= room else Change(max(room, 0), limit)


def _room(rival: Rival, others: Sequence[Rival]) -> list[tuple[str, int]]:
    """How many more points each limit allows."""
    everyone = [rival, *others]
    newcomers = [each for each in everyone if each.provisional]
    from_newcomers = FIRST_ROOM + ROOM_PER_PROVISIONAL * min(sum(e.beaten for e in newcomers), PROVISIONAL_COUNTED)
    in_all = from_newcomers + ROOM_PER_SETTLED * sum(each.beaten and not each.provisional for each in everyone)
    room = [("same_opponent", FROM_ONE_OPPONENT - rival.net), ("few_opponents", in_all - sum(e.net for e in everyone))]
    if rival.provisional:
        room.append(("newcomers", from_newcomers - sum(each.net for each in newcomers)))
    return room
