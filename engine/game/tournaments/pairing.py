"""Who meets whom, and who finishes where, whatever the system."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from engine.game.tournaments import elimination, round_robin, swiss
from engine.game.tournaments.results import Pair, Result

System = Literal["elimination", "swiss", "round_robin"]

PRIZE_PERCENTS = (50, 30, 20)
MOST = 64


class Method(NamedTuple):
    rounds: Callable[[int], int]
    next_pairs: Callable[[int, Sequence[Result], Collection[int]], list[Pair]]
    merit: Callable[[int, Sequence[Result], Collection[int]], dict[int, int]]
    """By seed, without those who are out. More is better."""
    knocks_out: bool
    """Otherwise it has a table, and a match may be drawn."""
    most: int = MOST
    """Entrants."""


METHODS: dict[System, Method] = {
    "elimination": Method(elimination.rounds, elimination.next_pairs, elimination.merit, knocks_out=True),
    "swiss": Method(swiss.rounds, swiss.next_pairs, swiss.merit, knocks_out=False),
    "round_robin": Method(
        round_robin.rounds, round_robin.next_pairs, round_robin.merit, knocks_out=False, most=round_robin.MOST
    ),
}


def rounds_for(system: System, entrants: int) -> int:
    return METHODS[system].rounds(entrants)


def next_pairs(system: System, entrants: int, results: Sequence[Result], out: Collection[int]) -> list[Pair]:
    """`results` are those of every round so far, in the order in which they were paired."""
    return METHODS[system].next_pairs(entrants, results, out)


def places(system: System, entrants: int, results: Sequence[Result], out: Collection[int]) -> dict[int, int]:
    """Those who are out have none, and the others move up. Those of equal merit share a place."""
    merit = METHODS[system].merit(entrants, results, out)
    return {seed: 1 + sum(other > value for other in merit.values()) for seed, value in merit.items()}


def prizes(pot: int, placed: dict[int, int]) -> dict[int, int]:
    """Those who share a place share the prizes of the places that they fill."""
    sharing = Counter(placed.values())
    return {
        seed: pot * sum(PRIZE_PERCENTS[place - 1 : place - 1 + sharing[place]]) // 100 // sharing[place]
        for seed, place in placed.items()
    }
