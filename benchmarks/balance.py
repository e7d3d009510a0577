"""Is every creature worth fielding? Measures the win rate of each final form, element and starter.

Run `python -m benchmarks.balance`. Prints Markdown, and exits 1 if any figure misses its target.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from multiprocessing import Pool
from statistics import fmean
from typing import NamedTuple

import click

from engine.analysis.simulate import random_side
from engine.combat.dice import dice_from, seed_from
from engine.combat.elements import Element
from engine.combat.setup import Side
from engine.combat.simulation import play
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import RARITIES, Pack
from engine.content.rules.model import Rules

RULES = Rules()
RULESETS = ("tempo", "formation")
LEVEL, STARTER_LEVEL, WILD_LEVEL = 50, 5, 4
SPECIES_BAND, ELEMENT_BAND = (40, 60), (45, 55)
STARTER_GAP = 10
"""The most points by which the best starter may lead the worst."""


class Duel(NamedTuple):
    rarity: str
    sides: tuple[Side, Side]
    score: float
    """The first side's: 1 for a win, a half for a draw."""


def score_of(ruleset: str, seed: int, sides: tuple[Side, Side]) -> float:
    winner = play(RULES.setup(ruleset, seed, sides)).finish().winner
    return 0.5 if winner is None else 1 - winner


def duels(pack: Pack, ruleset: str, rarity: str, per_species: int, seed: int) -> list[Duel]:
    pool, size = [each for each in pack.final_forms if each.rarity == rarity], RULES.team_size(ruleset)
    played = []
    for number in range(per_species * len(pool)):
        dice = dice_from(seed, rarity, number, "teams")
        sides = random_side(pack, pool, size, LEVEL, dice), random_side(pack, pool, size, LEVEL, dice)
        played.append(Duel(rarity, sides, score_of(ruleset, seed_from(seed, rarity, number), sides)))
    return played


def starter_rate(pack: Pack, ruleset: str, starter: str, battles: int, seed: int) -> float:
    wilds = [each for each in pack.first_forms if each.rarity != "legendary"]
    scores = []
    for number in range(battles):
        dice = dice_from(seed, number, "wilds")
        own = random_side(pack, [pack.species[starter]], 1, STARTER_LEVEL, dice)
        scores.append(score_of(ruleset, seed_from(seed, number), (own, random_side(pack, wilds, 1, WILD_LEVEL, dice))))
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


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:], ""])


def cell(found: dict[str, float], name: str) -> str:
    return f"{found[name]:.1f}" if name in found else "-"


def tables(pack: Pack, played: dict[str, list[Duel]], starters: dict[str, dict[str, float]]) -> Iterator[str]:
    heads = [*RULESETS, *(f"{ruleset}, unshared" for ruleset in RULESETS)]

    def columns(fielded: Callable[[Side], set[str]]) -> list[dict[str, float]]:
        return [rates(played[name], fielded, unshared=unshared) for unshared in (False, True) for name in RULESETS]

    found = columns(species_of)
    finals = sorted(pack.final_forms, key=lambda each: (RARITIES.index(each.rarity), each.id))
    yield "### Species\n"
    yield table(
        ["Species", "Rarity", *heads],
        ([each.name, each.rarity, *(cell(column, each.id) for column in found)] for each in finals),
    )
    found = columns(elements_of)
    yield "### Elements\n"
    yield table(["Element", *heads], ([each, *(cell(column, each) for column in found)] for each in Element))
    split = [
        [rates((duel for duel in played[name] if duel.rarity == rarity), elements_of) for name in RULESETS]
        for rarity in RARITIES
    ]
    yield f"### Elements within each rarity ({' / '.join(RULESETS)})\n"
    yield table(
        ["Element", *RARITIES],
        ([each, *(" / ".join(cell(column, each) for column in pair) for pair in split)] for each in Element),
    )
    yield "### Starters\n"
    yield table(
        ["Starter", *RULESETS],
        ([each.name, *(cell(starters[name], each.id) for name in RULESETS)] for each in pack.starters),
    )


def outside(found: dict[str, float], names: Collection[str], band: tuple[int, int]) -> list[str]:
    """A name that no team fielded is a miss too."""
    low, high = band
    return [
        f"{name} wins {cell(found, name)}%, outside {low}-{high}%"
        for name in names
        if not low <= found.get(name, -1) <= high
    ]


def misses(pack: Pack, played: Sequence[Duel], starters: dict[str, float]) -> Iterator[str]:
    yield from outside(rates(played, species_of), [each.id for each in pack.final_forms], SPECIES_BAND)
    yield from outside(rates(played, elements_of), list(Element), ELEMENT_BAND)
    if (gap := max(starters.values()) - min(starters.values())) > STARTER_GAP:
        yield f"the starters are {gap:.1f} points apart, more than {STARTER_GAP}"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--battles", type=click.IntRange(1, 5000), default=300, help="Duels for each final form and ruleset.")
@click.option("--seed", type=int, default=1, help="Decides the teams and every roll.")
@click.option("--processes", type=click.IntRange(1, 64), default=2, help="Does not change the results.")
def main(battles: int, seed: int, processes: int) -> None:
    pack = bundled_pack()
    ids = [each.id for each in pack.starters]
    with Pool(processes) as pool:
        team_jobs = {
            name: pool.starmap_async(duels, [(pack, name, rarity, battles, seed) for rarity in RARITIES])
            for name in RULESETS
        }
        starter_jobs = {
            name: pool.starmap_async(starter_rate, [(pack, name, each, 4 * battles, seed) for each in ids])
            for name in RULESETS
        }
        played = {name: [duel for part in job.get() for duel in part] for name, job in team_jobs.items()}
        starters = {name: dict(zip(ids, job.get(), strict=True)) for name, job in starter_jobs.items()}
    click.echo(f"Seed {seed}, {len(played['tempo']):,} duels under each ruleset. Figures are percentages won.\n")
    click.echo("\n".join(tables(pack, played, starters)))
    missed = [
        f"- Missed under {name}: {miss}." for name in RULESETS for miss in misses(pack, played[name], starters[name])
    ]
    click.echo("\n".join(missed) or "Every target is met.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
