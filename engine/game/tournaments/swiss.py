"""The Swiss system."""

from collections.abc import Callable, Collection, Iterable, Sequence

from engine.game.tournaments.results import Pair, Result, standings

Field = tuple[int, ...]
ANYONE = -1
"""Stands for the lower score group that an odd one out will meet."""
REPEAT = 100
"""What a repeated pair costs, where meeting another score group costs 1."""


def rounds(entrants: int) -> int:
    """With three rounds, a Swiss of three or four is all against all."""
    return max(3, (entrants - 1).bit_length())


def next_pairs(entrants: int, results: Sequence[Result], out: Collection[int]) -> list[Pair]:
    """In each score group, by seed, the top half meets the bottom half. An odd one out meets the next group's best.

    The lowest gets the bye. Rivals change places so that as few pairs and byes as possible are repeated.
    """
    points = {each.seed: each.points for each in standings(entrants, results, out)}
    field, past = tuple(sorted(points, key=lambda seed: (-points[seed], seed))), _Past(results)
    pairs, bye = [], []
    if len(field) % 2:
        resting, _ = _cheapest(reversed(field), lambda seed: past.repeats_after((*field, 0), seed, 0))
        field, bye = _without(field, resting), [(resting, 0)]
    while field:
        group = tuple(seed for seed in field if points[seed] == points[field[0]])
        pairs.append((field[0], _rival_of_first(field, group, past)))
        field = _without(field, *pairs[-1])
    return pairs + bye


def merit(entrants: int, results: Sequence[Result], out: Collection[int]) -> dict[int, int]:
    return {each.seed: -at for at, each in enumerate(standings(entrants, results, out))}


class _Past:
    """Who has met whom. Nobody has met more than a few, so only a small field has to be searched far."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._met = {frozenset(each.seeds) for each in results}
        self._fewest: dict[Field, int] = {(): 0}

    def repeats_after(self, field: Field, first: int, second: int) -> int:
        """The fewest repeats with which this field can be paired, if these two meet."""
        return (frozenset((first, second)) in self._met) + self.repeats(_without(field, first, second))

    def repeats(self, field: Field) -> int:
        if field not in self._fewest:
            self._fewest[field] = _cheapest(field[1:], lambda seed: self.repeats_after(field, field[0], seed))[1]
        return self._fewest[field]


def _rival_of_first(field: Field, group: Field, past: _Past) -> int:
    first, half = field[0], max(1, len(group) // 2)

    def cost(seed: int) -> int:
        rest = _without(group, first, seed)
        sent_down = past.repeats(rest + (ANYONE,) * (len(rest) % 2)) + (len(group) > 1 and seed not in group)
        return REPEAT * past.repeats_after(field, first, seed) + sent_down

    return _cheapest((*group[half:], *reversed(group[1:half]), *field[len(group) :]), cost)[0]


def _cheapest(seeds: Iterable[int], cost: Callable[[int], int]) -> tuple[int, int]:
    """The first of those that cost least, and its cost."""
    costs = {}
    for seed in seeds:
        costs[seed] = cost(seed)
        if not costs[seed]:
            break
    return min(costs.items(), key=lambda each: each[1])


def _without(field: Field, *seeds: int) -> Field:
    return tuple(each for each in field if each not in seeds)
