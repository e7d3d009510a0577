"""Does every trait matter? What a team loses when one final form fights without its trait, on standing orders."""

from collections.abc import Iterator
from dataclasses import replace
from math import sqrt
from statistics import fmean, pstdev

from benchmarks.depth.figure import Figure, Table
from engine.analysis.simulate import random_side
from engine.combat.dice import between, dice_from, pick, seed_from
from engine.combat.setup import Fighter, Side
from engine.combat.simulation import play
from engine.combat.stats import roll
from engine.combat.traits.definitions import TRAITS
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

RULES = Rules()
LEVEL = 50
BAND = (3, 8)


def costs(ruleset: str, trait: str, pairs: int, seed: int) -> list[float]:
    """In points, for each pair of duels that differ in nothing else: the same teams, seats and seed."""
    pack, size = bundled_pack(), RULES.team_size(ruleset)
    pool = [each for each in pack.final_forms if each.rarity != "legendary"]
    holders = [each for each in pool if each.trait == trait]

    def score(number: int, own: list[Fighter], foes: Side) -> float:
        winner = play(RULES.setup(ruleset, seed_from(seed, trait, number), (Side(tuple(own)), foes))).finish().winner
        return 50 if winner is None else 100 * (1 - winner)

    found = []
    for number in range(pairs):
        dice = dice_from(seed, trait, number, "teams")
        species, slot = pick(dice, holders), between(dice, 0, size - 1)
        holder = pack.fighter(species, LEVEL, roll(dice))
        mates = random_side(pack, [each for each in pool if each is not species], size - 1, LEVEL, dice).fighters
        foes = random_side(pack, pool, size, LEVEL, dice)
        held, bare = (
            score(number, [*mates[:slot], each, *mates[slot:]], foes) for each in (holder, replace(holder, trait=""))
        )
        found.append(held - bare)
    return found


def figures(battles: int, seed: int, ruleset: str) -> Iterator[Figure | Table]:
    for trait in TRAITS:
        found = costs(ruleset, trait, battles, seed)
        error = pstdev(found) / sqrt(battles)
        yield Figure(f"Removing {trait} costs (standard error {error:.1f})", fmean(found), *BAND, " points")
