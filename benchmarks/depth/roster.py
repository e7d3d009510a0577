"""Is every creature worth fielding? The win rate of each final form, element and starter, on standing orders."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

from benchmarks.depth.figure import Figure, Table
from engine.analysis.simulate import random_setups, random_side
from engine.combat.dice import dice_from, seed_from
from engine.combat.elements import Element
from engine.combat.setup import Setup, Side
from engine.combat.simulation import play
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import RARITIES, Pack
from engine.content.rules.model import Rules

RULES = Rules()
STARTER_LEVEL, WILD_LEVEL = 5, 4
SPECIES_BAND, LEGENDARY_BAND, ELEMENT_BAND = (42, 58), (48, 62), (45, 55)
STARTER_GAP = 10
"""The most points by which the best starter may lead the worst."""
ROSTER_DUELS, STARTER_DUELS = 10, 2
"""As multiples of `battles`. Under tempo, only one duel in eight counts towards a species' unshared rate."""


class Duel(NamedTuple):
    sides: tuple[Side, Side]
    score: float
    """The first side's: 1 for a win, a half for a draw."""


def score_of(setup: Setup) -> float:
    winner = play(setup).finish().winner
    return 0.5 if winner is None else 1 - winner


def duels(pack: Pack, ruleset: str, battles: int, seed: int) -> list[Duel]:
    """Between random teams from the whole roster, legendaries included."""
    setups = random_setups(pack, RULES, ruleset, battles, seed)
    return [Duel(setup.sides, score_of(setup)) for setup in setups]


def starter_rate(pack: Pack, ruleset: str, starter: str, battles: int, seed: int) -> float:
    wilds = [each for each in pack.first_forms if each.rarity != "legendary"]
    scores = []
    for number in range(battles):
        dice = dice_from(seed, number, "wilds")
        own = random_side(pack, [pack.species[starter]], 1, STARTER_LEVEL, dice)
        wild = random_side(pack, wilds, 1, WILD_LEVEL, dice)
        scores.append(score_of(RULES.setup(ruleset, seed_from(seed, number), (own, wild))))
    return 100 * fmean(scores)


def species_of(side: Side) -> set[str]:
    return {each.species for each in side.fighters}


def elements_of(side: Side) -> set[str]:
    return {element for each in side.fighters for element in each.elements}


def rates(played: Iterable[Duel], fielded: Callable[[Side], set[str]], *, unshared: bool = False) -> dict[str, float]:
    """The percentage won by teams that field each thing. `unshared` leaves out the duels where both teams do."""
    scores = defaultdict(list)
    for duel in played:
        first, second = map(fielded, duel.sides)
        for own, other, score in ((first, second, duel.score), (second, first, 1 - duel.score)):
            for name in own - other if unshared else own:
                scores[name].append(score)
    return {name: 100 * fmean(values) for name, values in scores.items()}


def cell(found: Mapping[str, float], name: str) -> str:
    return f"{found[name]:.1f}" if name in found else "-"


def extremes(
    label: str, found: Mapping[str, float], names: Mapping[str, str], band: tuple[int, int]
) -> Iterator[Figure]:
    """The lowest, the highest and every miss. What no team fielded has won nothing."""
    ranked = sorted((found.get(key, 0.0), name) for key, name in names.items())
    for place, (rate, name) in enumerate(ranked):
        end = {0: " (lowest)", len(ranked) - 1: " (highest)"}.get(place, "")
        figure = Figure(f"{label}: {name}{end}", rate, *band)
        if end or not figure.met:
            yield figure


def figures(battles: int, seed: int, ruleset: str) -> Iterator[Figure | Table]:
    pack = bundled_pack()
    played = duels(pack, ruleset, ROSTER_DUELS * battles, seed)
    species = [rates(played, species_of, unshared=unshared) for unshared in (True, False)]
    elements = [rates(played, elements_of, unshared=unshared) for unshared in (True, False)]
    starters = {
        each.name: starter_rate(pack, ruleset, each.id, STARTER_DUELS * battles, seed) for each in pack.starters
    }
    finals = sorted(pack.final_forms, key=lambda each: (RARITIES.index(each.rarity), each.id))

    legendary = {each.id: each.name for each in finals if each.rarity == "legendary"}
    others = {each.id: each.name for each in finals if each.id not in legendary}
    yield from extremes("Final form, unshared", species[0], others, SPECIES_BAND)
    yield from extremes("Legendary, unshared", species[0], legendary, LEGENDARY_BAND)
    yield from extremes("Element, all duels", elements[1], {each: each for each in Element}, ELEMENT_BAND)
    gap = max(starters.values()) - min(starters.values())
    yield Figure("The best starter's lead over the worst", gap, 0, STARTER_GAP, " points")
    yield Table(
        ["Species", "Rarity", "Unshared", "All duels"],
        [[each.name, each.rarity, *(cell(column, each.id) for column in species)] for each in finals],
    )
    yield Table(
        ["Element", "Unshared", "All duels"],
        [[each, *(cell(column, each) for column in elements)] for each in Element],
    )
    yield Table(["Starter", "Wins"], [[name, cell(starters, name)] for name in starters])
