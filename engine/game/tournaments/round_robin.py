"""Round robin: everyone meets everyone once."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.game.tournaments.results import Merit, Pair, Result, margin, with_direct_result

MOST = 10
CRITERIA = ("points", "direct", "games", "direct")
"""What each figure of a row's merit is."""


class Row(NamedTuple):
    place: int
    seed: int
    won: int
    drawn: int
    lost: int
    merit: Merit

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> float:
        return self.merit[0]

    def ahead_on(self, other: "Row") -> str | None:
        """None if they share a place."""
        return next((name for name, a, b in zip(CRITERIA, self.merit, other.merit, strict=True) if a != b), None)


def rounds(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def pairs_of(entrants: int, number: int) -> list[Pair]:
    """The circle method, with the top two seeds in the last round. In an odd field, each rests once."""
    last = rounds(entrants)
    others = [seed * (seed <= entrants) for seed in range(2, last + 2)]
    circle = [1, *others[last - number :], *others[: last - number]]
    pairs = [(circle[0], circle[1]), *((circle[at], circle[1 - at]) for at in range(2, (last + 3) // 2))]
    return sorted((pair if pair[0] else pair[::-1] for pair in pairs), key=lambda pair: not pair[1])


def next_pairs(entrants: int, results: Sequence[Result], _out: Collection[int]) -> list[Pair]:
    return pairs_of(entrants, results[-1].round + 1 if results else 1)


def struck(entrants: int, results: Sequence[Result], out: Collection[int]) -> set[int]:
    """Those who are out with a match unplayed. Free wins for some would be unfair to the others, who had to fight."""
    fought = Counter(seed for each in results if each.was_played for seed in each.seeds)
    return {seed for seed in out if fought[seed] < entrants - 1}


def table(entrants: int, results: Sequence[Result], out: Collection[int]) -> list[Row]:
    """The one order of its table, podium and prizes. A rest is worth nothing, and a seed breaks no tie."""
    void = {0, *struck(entrants, results, out)}
    counted = [_as_played(each) for each in results if void.isdisjoint(each.seeds)]
    own = {seed: [each for each in counted if seed in each.seeds] for seed in range(1, entrants + 1) if seed not in out}
    merit = with_direct_result({seed: (sum(each.points_of(seed) for each in own[seed]),) for seed in own}, counted)
    merit = with_direct_result({seed: (*merit[seed], margin(seed, own[seed])) for seed in own}, counted)
    rows = []
    for seed, theirs in own.items():
        won, drawn = sum(each.winner == seed for each in theirs), sum(each.drawn for each in theirs)
        place = 1 + sum(other > merit[seed] for other in merit.values())
        rows.append(Row(place, seed, won, drawn, len(theirs) - won - drawn, merit[seed]))
    return sorted(rows)


def merit(entrants: int, results: Sequence[Result], out: Collection[int]) -> dict[int, int]:
    return {row.seed: -row.place for row in table(entrants, results, out)}


def _as_played(result: Result) -> Result:
    """A walkover counts as the narrowest win."""
    first, second = (int(seed == result.winner) for seed in result.seeds)
    return result._replace(wins=(first, second), walkover=False) if result.walkover else result
