"""Can a team of one species, with nobody pressing, beat `skilled` players with random teams?"""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.depth.figure import LAG_MS, Figure, score
from engine.analysis.simulate import random_setups
from engine.combat.dice import dice_from
from engine.combat.setup import Setup, Side
from engine.combat.simulation import Pilot, play, summarise
from engine.combat.stats import roll
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Species
from engine.content.rules.model import Rules

FINALISTS = 5


def idle_rate(species: Species, battles: int, seed: int, ruleset: str) -> float:
    pack = bundled_pack()

    def with_copies(setup: Setup) -> Setup:
        dice = dice_from(setup.seed, "copies")
        copies = Side(tuple(pack.fighter(species, each.level, roll(dice)) for each in setup.sides[0].fighters))
        return replace(setup, sides=(copies, setup.sides[1]))

    setups = map(with_copies, random_setups(pack, Rules(), ruleset, battles, seed))
    return score(summarise(play(setup, (Pilot(), Pilot("skilled", LAG_MS))) for setup in setups))


def figures(battles: int, seed: int, ruleset: str) -> Iterator[Figure]:
    """A short trial picks the finalists. Their figures come from other battles, so luck in the trial is not counted."""
    trial = sorted(bundled_pack().final_forms, key=lambda each: -idle_rate(each, battles // 20 + 1, -seed, ruleset))
    for species in trial[:FINALISTS]:
        rate = idle_rate(species, (battles + 2) // 3, seed, ruleset)
        yield Figure(f"Idle copies of {species.name} against `skilled` random teams", rate, 0, 50)
