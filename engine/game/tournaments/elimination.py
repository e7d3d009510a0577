"""Single elimination."""

from collections.abc import Collection, Sequence

from engine.game.tournaments.results import Pair, Result


def rounds(entrants: int) -> int:
    return (entrants - 1).bit_length()


def next_pairs(entrants: int, results: Sequence[Result], _out: Collection[int]) -> list[Pair]:
    """One who is out keeps their slot, and gives a walkover."""
    if results:
        order = [each.winner for each in results if each.round == results[-1].round]
    else:
        order = [seed * (seed <= entrants) for seed in _spread(rounds(entrants))]
    return list(zip(order[::2], order[1::2], strict=True))


def merit(_entrants: int, results: Sequence[Result], out: Collection[int]) -> dict[int, int]:
    """A round's losers are level."""
    reached = {seed: each.round + (each.winner == seed) for each in results for seed in each.seeds if seed}
    return {seed: value for seed, value in reached.items() if seed not in out}


def _spread(rounds: int) -> list[int]:
    """The order in which the best seeds meet last, and get the byes."""
    order = [1]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order
