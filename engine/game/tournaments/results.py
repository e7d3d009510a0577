"""Decided matches, and the table that they make. Entrants are known by their seeds, from 1; 0 is nobody."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

Pair = tuple[int, int]
Merit = tuple[float, ...]


class Result(NamedTuple):
    round: int
    seeds: Pair
    wins: Pair
    winner: int
    drawn: bool = False
    walkover: bool = False

    @property
    def was_played(self) -> bool:
        return all(self.seeds) and not self.walkover

    def points_of(self, seed: int) -> float:
        """A win or a bye is 1, and a draw a half."""
        return 1 if self.winner == seed else self.drawn / 2


class Standing(NamedTuple):
    seed: int
    points: float
    rivals_points: float


def standings(entrants: int, results: Sequence[Result], out: Collection[int] = ()) -> list[Standing]:
    """The one order of a table, its podium and its prizes, without those who are out.

    By points, the direct result, rivals' points, the direct result again, games won less lost, and seed.
    A round with no rival counts as one against somebody on the player's own points.
    """
    own = {seed: [each for each in results if seed in each.seeds] for seed in range(1, entrants + 1)}
    points = {seed: sum(each.points_of(seed) for each in theirs) for seed, theirs in own.items()}
    rivals = {
        seed: sum(points[sum(each.seeds) - seed if each.was_played else seed] for each in theirs)
        for seed, theirs in own.items()
        if seed not in out
    }
    merit = with_direct_result({seed: (points[seed],) for seed in rivals}, results)
    merit = with_direct_result({seed: (*merit[seed], rivals[seed]) for seed in rivals}, results)
    order = sorted(merit, key=lambda seed: (*merit[seed], margin(seed, own[seed]), -seed), reverse=True)
    return [Standing(seed, points[seed], rivals[seed]) for seed in order]


def with_direct_result(merit: Mapping[int, Merit], results: Sequence[Result]) -> dict[int, Merit]:
    """Adds the points that those who are level took from each other, if they have all met."""
    level, direct = defaultdict(set), defaultdict[int, float](float)
    for seed, value in merit.items():
        level[value].add(seed)
    for group in level.values():
        among = [each for each in results if each.was_played and group.issuperset(each.seeds)]
        met = Counter(frozenset(each.seeds) for each in among)
        if all(frozenset(pair) in met for pair in combinations(group, 2)):
            for result in among:
                for seed in result.seeds:
                    direct[seed] += result.points_of(seed) / met[frozenset(result.seeds)]
    return {seed: (*value, direct[seed]) for seed, value in merit.items()}


def margin(seed: int, results: Sequence[Result]) -> int:
    """A round won with no rival counts as the narrowest win."""
    total = 0
    for each in results:
        side = each.seeds.index(seed)
        total += each.wins[side] - each.wins[1 - side] if each.was_played else each.winner == seed
    return total
