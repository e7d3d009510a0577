"""Simulated seasons: does the board follow skill, and can a cheat outrank an honest player? Exits 1 on a miss.

python -m benchmarks.ratings [--seasons 1000] [--first-seed 100000]
"""

import argparse
import itertools
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import correlation, fmean
from typing import NamedTuple

from engine.game.rankings.rating_math import START, Rival, transfer

SIZES, SPREAD, DUELS = (4, 5, 8), 200, 30
"""Skill is normal, with this deviation in Elo points, and a member fights about this many duels."""
PLAIN_STAKE, TOLERANCE, LEAST_SHARE = 32, 0.02, 0.9
HONEST, CHEAT, NEW = 100, 101, 102


class Duel(NamedTuple):
    winner: int
    loser: int
    fought: bool = True


class Ratings:
    """The game's, kept in memory."""

    def __init__(self, duels: Iterable[Duel]) -> None:
        self.of: dict[int, int] = defaultdict(lambda: START)
        self._leads: dict[int, Counter[int]] = defaultdict(Counter)
        self._beaten: dict[int, set[int]] = defaultdict(set)
        for duel in duels:
            self._play(*duel)

    def _play(self, winner: int, loser: int, fought: bool) -> None:
        others = (self._rival(winner, each) for each in self._leads[winner] if each != loser)
        moved = transfer(self.of[winner], self.of[loser], self._rival(winner, loser), others, fought=fought)
        for own, foe, sign in ((winner, loser, 1), (loser, winner, -1)):
            self.of[own] += sign * moved.points
            self._leads[own][foe] += sign * moved.counted
        if fought:
            self._beaten[winner].add(loser)

    def _rival(self, own: int, foe: int) -> Rival:
        return Rival(self._leads[own][foe], any(each != own for each in self._beaten[foe]))


def plain_elo(duels: Iterable[Duel]) -> dict[int, float]:
    of: dict[int, float] = defaultdict(lambda: START)
    for winner, loser, _ in duels:
        points = PLAIN_STAKE / (1 + 10 ** ((of[winner] - of[loser]) / 400))
        of[winner], of[loser] = of[winner] + points, of[loser] - points
    return of


def season(dice: random.Random, members: int, each: int = DUELS) -> tuple[list[float], list[Duel]]:
    """Their skills, and their duels in pairs drawn at random."""
    skills, duels = [dice.gauss(0, SPREAD) for _ in range(members)], []
    for _ in range(members * each // 2):
        one, other = dice.sample(range(members), 2)
        won = dice.random() < 1 / (1 + 10 ** ((skills[other] - skills[one]) / 400))
        duels.append(Duel(one, other) if won else Duel(other, one))
    return skills, duels


def accuracy(seeds: range, members: int, each: int) -> tuple[float, float]:
    """The mean rank correlation with skill: the game's, and plain Elo's on the same duels."""
    ours, plain = [], []
    for seed in seeds:
        skills, duels = season(random.Random(seed), members, each)
        ours.append(_agreement(skills, Ratings(duels).of))
        plain.append(_agreement(skills, plain_elo(duels)))
    return fmean(ours), fmean(plain)


def _agreement(skills: Sequence[float], ratings: dict[int, int] | dict[int, float]) -> float:
    rated = [ratings[each] for each in range(len(skills))]
    return correlation(_ranks(skills), _ranks(rated)) if len(set(rated)) > 1 else 0


def _ranks(values: Sequence[float]) -> list[float]:
    return [sum(each < value for each in values) + values.count(value) / 2 for value in values]


def record(dice: random.Random, player: int, wins: int, rivals: int) -> list[Duel]:
    """Thirty duels against the season's members, of which exactly `wins` are won."""
    foes = [dice.randrange(rivals) for _ in range(DUELS)]
    return [Duel(player, foe) if number < wins else Duel(foe, player) for number, foe in enumerate(foes)]


def fed(feeders: Iterable[int], times: int, *, fought: bool = True) -> list[Duel]:
    return [Duel(CHEAT, each, fought) for each in feeders for _ in range(times)]


FRIEND, FIVE = [0], range(NEW, NEW + 5)
"""The friend is a member who also plays in earnest."""
Cheat = Callable[[random.Random, int], list[Duel]]
CHEATS: dict[str, Cheat] = {
    "a friend forfeits 90 times": lambda dice, rivals: fed(FRIEND, 90, fought=False),
    "15-15 honestly, and those forfeits": lambda dice, rivals: (
        record(dice, CHEAT, 15, rivals) + fed(FRIEND, 90, fought=False)
    ),
    "a friend throws 90 duels": lambda dice, rivals: fed(FRIEND, 90),
    "five new accounts forfeit 21 each": lambda dice, rivals: fed(FIVE, 21, fought=False),
    "five new accounts throw 21 each": lambda dice, rivals: fed(FIVE, 21),
}
BEYOND: dict[str, Cheat] = {
    "15-15 honestly, and a friend throws 90": lambda dice, rivals: record(dice, CHEAT, 15, rivals) + fed(FRIEND, 90),
    "15-15 honestly, and five new accounts": lambda dice, rivals: record(dice, CHEAT, 15, rivals) + fed(FIVE, 21),
    "five accounts that also beat each other": lambda dice, rivals: (
        [Duel(*pair) for pair in itertools.permutations(FIVE, 2)] + fed(FIVE, 21)
    ),
}
"""Where the limits give out. Reported, with no target."""


def share_ahead(seeds: range, members: int, cheat: Cheat) -> float:
    """How often a member who goes 21-9 ends above the cheat. The cheat and new accounts are not among `members`."""
    ahead = []
    for seed in seeds:
        dice, rivals = random.Random(seed), members - 1
        duels = season(dice, rivals)[1] + record(dice, HONEST, 21, rivals) + cheat(dice, rivals)
        dice.shuffle(duels)
        final = Ratings(duels).of
        ahead.append(final[HONEST] > final[CHEAT])
    return fmean(ahead)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=100_000)
    options = parser.parse_args()
    seeds, misses = range(options.first_seed, options.first_seed + options.seasons), []
    print(f"Servers of {SIZES}\nRank correlation with skill (plain Elo's)")
    for each in (10, DUELS, 100):
        found = [accuracy(seeds, members, each) for members in SIZES]
        print(f"  {f'{each} duels each':42}", *(f"{ours:.3f} ({plain:.3f})" for ours, plain in found))
        misses += [f"{each} duels each"] * any(ours < plain - TOLERANCE for ours, plain in found)
    print("The honest member is ahead")
    for name, cheat in (CHEATS | BEYOND).items():
        shares = [share_ahead(seeds, members, cheat) for members in SIZES]
        print(f"  {name:42}", *(f"{share:6.1%}" for share in shares))
        misses += [name] * (name in CHEATS and min(shares) < LEAST_SHARE)
    print(f"Missed: {', '.join(misses)}" if misses else "All targets met")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
