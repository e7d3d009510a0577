"""Simulated seasons: does the board follow skill, and can a cheat outrank an honest player? Exits 1 on a miss.

python -m benchmarks.ratings [--seasons 200] [--first-seed 1000]
"""

import argparse
import copy
import itertools
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import correlation, fmean

from openskill.models import PlackettLuce

from engine.game.rankings import rating_math
from engine.game.rankings.rating_math import OPPONENTS_TO_SETTLE, START, Duellist, Rival

PLAYERS, DUELS, SPREAD, QUEUED = 50, 30, 200, 0.5
"""Skill is normal, with this deviation in Elo points. That share of rounds pairs by rating, and the rest at random."""
LEAST_CORRELATION, LEAST_SHARE = 0.85, 0.95
HONEST, CHEAT, FRIEND = 100, 101, 102

Duels = list[tuple[int, int]]
"""(winner, loser)"""


class Elo:
    """The game's ratings, kept in memory."""

    def __init__(self) -> None:
        self.ratings: dict[int, int] = defaultdict(lambda: START)
        self.met: dict[int, dict[int, tuple[int, bool]]] = defaultdict(dict)

    def score(self, player: int) -> int:
        return self.ratings[player]

    def play(self, winner: int, loser: int) -> None:
        pairs = (winner, loser), (loser, winner)
        changes = rating_math.changes(self._duellist(winner, loser), self._duellist(loser, winner), 1)
        for (own, foe), (points, _) in zip(pairs, changes, strict=True):
            net, beaten = self.met[own].get(foe, (0, False))
            self.met[own][foe] = net + points, beaten or own == winner
            self.ratings[own] += points

    def _duellist(self, own: int, foe: int) -> Duellist:
        others = [self._rival(own, each) for each in self.met[own] if each != foe]
        return Duellist(self.ratings[own], self._rival(own, foe), others)

    def _rival(self, own: int, foe: int) -> Rival:
        return Rival(*self.met[own].get(foe, (0, False)), len(self.met[foe]) < OPPONENTS_TO_SETTLE)


class Baseline:
    """Release 94c3fcb's ratings: openskill's cautious estimate."""

    MODEL = PlackettLuce()

    def __init__(self) -> None:
        self.ratings = defaultdict(lambda: self.MODEL.rating())  # type: ignore[var-annotated]

    def score(self, player: int) -> int:
        return round(1000 + 40 * float(self.ratings[player].ordinal()))

    def play(self, winner: int, loser: int) -> None:
        (self.ratings[winner],), (self.ratings[loser],) = self.MODEL.rate(
            [[self.ratings[winner]], [self.ratings[loser]]]
        )


Board = Elo | Baseline


def season(
    board: Board, dice: random.Random, spread: int = SPREAD, queued: float = QUEUED, players: int = PLAYERS
) -> float:
    """Plays one, and returns the rank correlation of the board with skill."""
    skills, order = [dice.gauss(0, spread) for _ in range(players)], list(range(players))
    for _ in range(DUELS):
        dice.shuffle(order)
        if dice.random() < queued:  # among the ten or so who are online together
            order = [each for at in range(0, players, 10) for each in sorted(order[at : at + 10], key=board.score)]
        for one, other in zip(order[::2], order[1::2], strict=True):
            won = dice.random() < 1 / (1 + 10 ** ((skills[other] - skills[one]) / 400))
            board.play(*((one, other) if won else (other, one)))
    return correlation(_ranks(skills), _ranks([board.score(each) for each in range(players)]))


def _ranks(values: Sequence[float]) -> list[float]:
    return [sum(each < value for each in values) + values.count(value) / 2 for value in values]


def record(player: int, wins: int, dice: random.Random) -> Duels:
    """Thirty duels against members of the season, of which exactly `wins` are won."""
    foes = [dice.randrange(PLAYERS) for _ in range(DUELS)]
    duels = [(player, foe) if number < wins else (foe, player) for number, foe in enumerate(foes)]
    dice.shuffle(duels)
    return duels


def farm(accounts: int, times: int) -> Duels:
    return [(CHEAT, FRIEND + each) for each in range(accounts) for _ in range(times)]


def ring(size: int) -> Duels:
    """For a week the others trade wins, to look settled, and lose all they may to the cheat."""
    return [*itertools.permutations(range(FRIEND, FRIEND + size - 1), 2), *farm(size - 1, 3)] * 7


CHEATS: dict[str, Callable[[random.Random], Duels]] = {
    "a friend forfeits for a week": lambda dice: farm(1, 21),
    "a friend throws duels for a month": lambda dice: farm(1, 90),
    "five newcomers, three times each": lambda dice: farm(5, 3),
    "trading wins for a week": lambda dice: [(FRIEND, CHEAT), (CHEAT, FRIEND)] * 10,
    "30 fresh accounts": lambda dice: farm(30, 1),
    "a ring of three, in a circle": lambda dice: [(FRIEND, FRIEND + 1), (FRIEND + 1, CHEAT), (CHEAT, FRIEND)] * 21,
    "a ring of three, feeding one": lambda dice: ring(3),
    "a ring of five, feeding one": lambda dice: ring(5),
}
BEYOND: dict[str, Callable[[random.Random], Duels]] = {
    "a ring of six, feeding one": lambda dice: ring(6),
    "a ring of ten, feeding one": lambda dice: ring(10),
    "15-15 honestly, then a friend's week": lambda dice: record(CHEAT, 15, dice) + farm(1, 21),
    "15-15 honestly, then 30 fresh accounts": lambda dice: record(CHEAT, 15, dice) + farm(30, 1),
}
"""Where the limits give out. Reported, with no target."""


def after(board: Board, duels: Iterable[tuple[int, int]], player: int) -> int:
    board = copy.deepcopy(board)
    for duel in duels:
        board.play(*duel)
    return board.score(player)


def measure(system: Callable[[], Board], seeds: range) -> tuple[list[float], dict[str, list[int]]]:
    """Each season's correlation, and the rating that each way of playing reached in it."""
    correlations, reached = [], defaultdict(list)
    for seed in seeds:
        board, dice = system(), random.Random(seed)
        correlations.append(season(board, dice))
        reached["honest"].append(after(board, record(HONEST, 21, dice), HONEST))
        for name, cheat in (CHEATS | BEYOND).items():
            duels = cheat(dice)
            apart = all(min(duel) >= PLAYERS for duel in duels)  # then the season has no bearing on it
            if apart and reached[name]:
                reached[name].append(reached[name][0])
            else:
                reached[name].append(after(board, duels, CHEAT))
    return correlations, reached


def share_outranked(reached: dict[str, list[int]], name: str) -> float:
    return fmean(honest > cheat for honest, cheat in zip(reached["honest"], reached[name], strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    seeds, misses = range(options.first_seed, options.first_seed + options.seasons), []
    for system in (Elo, Baseline):
        correlations, reached = measure(system, seeds)
        good = fmean(each >= LEAST_CORRELATION for each in correlations)
        print(f"\n{system.__name__}: correlation {fmean(correlations):.3f}, lowest {min(correlations):.3f}")
        print(f"  {good:.0%} of seasons reach {LEAST_CORRELATION}; honest 21-9: {fmean(reached['honest']):.0f}")
        for name in CHEATS | BEYOND:
            print(f"  {name:40} {fmean(reached[name]):5.0f}  honest is ahead in {share_outranked(reached, name):.1%}")
        for spread, queued in ((100, QUEUED), (150, QUEUED), (300, QUEUED), (SPREAD, 0), (SPREAD, 1)):
            mean = fmean(season(system(), random.Random(seed), spread, queued) for seed in seeds[::5])
            print(f"  spread {spread}, {queued:.0%} queued: correlation {mean:.3f}")
        for players in (4, 10):
            mean = fmean(season(system(), random.Random(seed), players=players) for seed in seeds)
            print(f"  {players} players: correlation {mean:.3f}")
        if system is Elo:
            misses = [name for name in CHEATS if share_outranked(reached, name) < LEAST_SHARE]
            misses += ["correlation"] * (fmean(correlations) < LEAST_CORRELATION)
    print(f"\nMissed: {', '.join(misses)}" if misses else "\nAll targets met")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
