"""Are status moves worth a slot? Searches for each final form's best four moves, and counts them.

The search starts from attacks alone and knows nothing of what a move is for. A moveset's merit is how much of a random
team it takes down alone, on standing orders, before it falls.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations

from benchmarks.depth.figure import Figure, Table
from engine.analysis.simulate import random_side
from engine.combat.dice import dice_from, seed_from
from engine.combat.moves import MAX_MOVES
from engine.combat.setup import Side
from engine.combat.simulation import play
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import Rules

RULES = Rules()
LEVEL = 50
MOST_SWAPS = 3

Moveset = tuple[str, ...]


class MovesetSearch:
    def __init__(self, pack: Pack, duels: int, seed: int) -> None:
        """Each candidate gets `duels` at first. They treble each time that a third of the candidates go on."""
        self.pack, self.duels, self.seed = pack, duels, seed
        self._foes = cache(self._random_team)
        self._taken_down = cache(self._fight)

    def tuned(self, species: Species, fits: Callable[[Moveset], bool] = lambda moves: True) -> Moveset:
        """The best found among the sets that fit, by swapping one move at a time while that helps; empty if none do."""
        known = species.known_at(LEVEL)
        attacks = set(self.pack.rounded_set(species, [move for move in known if self.pack.moves[move].power]))
        sets = [each for each in combinations(known, MAX_MOVES) if fits(each)]
        best = max(sets, key=lambda each: len(attacks.intersection(each)), default=())
        for _ in range(MOST_SWAPS):
            swaps = [each for each in sets if len(set(each) - set(best)) == 1]
            if not swaps or (found := self._fittest(species, best, swaps)) == best:
                break
            best = found
        return best

    def merit(self, species: Species, moves: Moveset, duels: int) -> float:
        return sum(self._taken_down(species.id, moves, number) for number in range(duels)) / duels

    def _fittest(self, species: Species, held: Moveset, rivals: list[Moveset]) -> Moveset:
        """All meet the same foes. The set that is held stays in to the end, so that only a long trial can unseat it."""
        duels = self.duels
        while len(rivals) > 1:
            merits = {each: self.merit(species, each, duels) for each in rivals}
            rivals = sorted(rivals, key=merits.__getitem__, reverse=True)[: max(1, len(rivals) // 3)]
            duels *= 3
        return max([held, *rivals], key=lambda each: self.merit(species, each, duels))

    def _random_team(self, number: int) -> Side:
        dice = dice_from(self.seed, number, "foes")
        return random_side(self.pack, self.pack.final_forms, RULES.team_size("tempo"), LEVEL, dice)

    def _fight(self, species: str, moves: Moveset, number: int) -> float:
        own = Side((self.pack.fighter(self.pack.species[species], LEVEL, AVERAGE_ROLLS, moves),))
        return 1 - play(RULES.setup("tempo", seed_from(self.seed, number), (own, self._foes(number)))).health(1)


def figures(battles: int, seed: int) -> Iterator[Figure | Table]:
    pack = bundled_pack()
    search = MovesetSearch(pack, battles // 200 + 1, seed)
    tuned = {each.name: search.tuned(each) for each in pack.final_forms}
    slots = [move for moves in tuned.values() for move in moves]
    status = Counter(move for move in slots if not pack.moves[move].power)
    name = f"Status moves in tuned movesets: {status.total()} of {len(slots)} slots, {len(status)} different"
    yield Figure(name, 100 * status.total() / len(slots), 10, 100)
    rows = [[name, ", ".join(pack.move_names[move]["en"] for move in moves)] for name, moves in tuned.items()]
    yield Table(["Species", "Tuned moves"], rows)
