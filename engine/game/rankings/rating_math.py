"""The arithmetic of duel ratings and ladder points, with no storage: the game and `benchmarks/ratings.py` both run it.

It is Elo. The winner takes what the loser gives, so a limit binds both, and a board always sums to zero.
"""

from collections.abc import Iterable
from typing import NamedTuple

START = 1000
STAKE = 16
"""The most that one duel moves. Between equals it is half of this."""
LONGEST_LEAD = 4
"""The wins by which one member leads another move points up to this many."""
FOUGHT_SECONDS = 20
"""A duel that is given up sooner was not really fought."""


class Rival(NamedTuple):
    """A member's season against one opponent."""

    lead: int = 0
    """Wins less losses, of those that counted."""
    proven: bool = False
    """Whether the opponent has beaten anybody else in a duel that was fought."""


class Transfer(NamedTuple):
    points: int
    counted: bool = True
    """Whether it adds to the winner's lead."""
    limit: str = ""
    """Why no points moved, if none did."""


def transfer(winner: int, loser: int, rival: Rival, others: Iterable[Rival], *, fought: bool = True) -> Transfer:
    """From the two ratings, and the winner's season against the loser and against everybody else.

    Beyond the longest lead, the duels that shorten it are as free as those that built it. A win that another limit
    voids is left out of the lead, or two friends could trade free losses for paid wins for ever.
    """
    if not fought and rival.lead > 0:
        return Transfer(0, False, "unfought")
    if not -LONGEST_LEAD <= rival.lead < LONGEST_LEAD:
        return Transfer(0, True, "lead" if rival.lead > 0 else "behind")
    over_unproven = rival.lead + sum(max(0, each.lead) for each in others if not each.proven)
    if not rival.proven and rival.lead >= 0 and over_unproven >= LONGEST_LEAD:
        return Transfer(0, False, "unproven")
    return Transfer(max(1, round(STAKE / (1 + 10 ** ((winner - loser) / 400)))))
