"""Who meets whom, and who finishes where. Entrants are known by their seeds, from 1; 0 is nobody."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

System = Literal["elimination", "swiss"]
Pair = tuple[int, int]

PRIZE_PERCENTS = (50, 30, 20)


class Result(NamedTuple):
    round: int
    seeds: Pair
    wins: Pair
    winner: int
    drawn: bool = False


class Standing(NamedTuple):
    seed: int
    points: float
    rivals_points: float
    games: int
    """Won, less lost."""


def rounds_for(system: System, entrants: int) -> int:
    """With three rounds, a Swiss of three or four is all against all."""
    halvings = (entrants - 1).bit_length()
    return halvings if system == "elimination" else max(3, halvings)


def next_pairs(system: System, entrants: int, results: Sequence[Result], out: Collection[int]) -> list[Pair]:
    """`results` are those of every round so far, in the order in which they were paired."""
    if system == "swiss":
        return _swiss([each.seed for each in standings(entrants, results) if each.seed not in out], results)
    if results:
        order = [each.winner for each in results if each.round == results[-1].round]
    else:
        order = [seed * (seed <= entrants) for seed in _spread(rounds_for(system, entrants))]
    return list(zip(order[::2], order[1::2], strict=True))


def standings(entrants: int, results: Sequence[Result]) -> list[Standing]:
    """By points, then the points of those they met, then games, then seed. A win or a bye is 1, and a draw a half."""
    seeds = range(1, entrants + 1)
    points = {
        seed: sum(1 if each.winner == seed else each.drawn / 2 for each in results if seed in each.seeds)
        for seed in seeds
    }
    rivals, games = dict.fromkeys(seeds, 0.0), Counter[int]()
    for result in (each for each in results if all(each.seeds)):
        for side, seed in enumerate(result.seeds):
            rivals[seed] += points[result.seeds[1 - side]]
            games[seed] += result.wins[side] - result.wins[1 - side]
    table = (Standing(seed, points[seed], rivals[seed], games[seed]) for seed in seeds)
    return sorted(table, key=lambda each: (-each.points, -each.rivals_points, -each.games, each.seed))


def places(system: System, entrants: int, results: Sequence[Result], out: Collection[int]) -> dict[int, int]:
    """Those who are out have none, and the others move up. In an elimination, a round's losers share a place."""
    if system == "swiss":
        merit = {each.seed: -at for at, each in enumerate(standings(entrants, results))}
    else:
        merit = {seed: each.round + (each.winner == seed) for each in results for seed in each.seeds if seed}
    merit = {seed: value for seed, value in merit.items() if seed not in out}
    return {seed: 1 + sum(other > value for other in merit.values()) for seed, value in merit.items()}


def prizes(pot: int, placed: dict[int, int]) -> dict[int, int]:
    """Those who share a place share the prizes of the places that they fill."""
    sharing = Counter(placed.values())
    return {
        seed: pot * sum(PRIZE_PERCENTS[place - 1 : place - 1 + sharing[place]]) // 100 // sharing[place]
        for seed, place in placed.items()
    }


def _spread(rounds: int) -> list[int]:
    """The order in which the best seeds meet last, and get the byes."""
    order = [1]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _swiss(ranked: list[int], results: Sequence[Result]) -> list[Pair]:
    """Neighbours in the table meet, and the lowest gets the bye. Nothing is repeated unless dropouts force it."""
    field = [*ranked, *[0] * (len(ranked) % 2)]
    met = {frozenset(each.seeds) for each in results}
    return _without_repeats(field, met) or list(zip(field[::2], field[1::2], strict=True))


def _without_repeats(field: list[int], met: Collection[frozenset[int]]) -> list[Pair] | None:
    if not field:
        return []
    bye = field[-1] == 0
    chooser, others = (0, field[-2::-1]) if bye else (field[0], field[1:])
    for other in (each for each in others if frozenset((chooser, each)) not in met):
        rest = _without_repeats([each for each in field if each not in (chooser, other)], met)
        if rest is not None:
            return [*rest, (other, 0)] if bye else [(chooser, other), *rest]
    return None
