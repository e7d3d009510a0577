"""Creatures that nobody owns: two even hands for a draft, a pick from a hand, and loans to fill a team."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from engine.analysis.matchups import DOUBT, edges, outlook
from engine.combat.dice import Dice, dice_from, shuffled
from engine.combat.moves import SCUFFLE
from engine.combat.setup import Fighter
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import Rules

Hand = tuple[Fighter, ...]

SHARED = 0.5
"""The part of a hand that the rival holds too. Whatever the bouts misjudge about those creatures cancels out."""
SPLITS = 16
"""How many ways to share out the drawn creatures are weighed."""


def deal(pack: Pack, rules: Rules, seed: int, *, size: int = 6, legendaries: int = 1) -> tuple[Hand, Hand]:
    """Draws enough for two hands that have half in common, and shares them out as evenly as it can find.

    Where the bans leave few species, the hands have more in common, then are smaller. With none they are empty.
    """
    dice, level, shared = dice_from(seed, "deal"), rules.battle.level_cap, int(size * SHARED)
    allowed = sorted(shuffled(dice, _allowed(pack, rules)), key=lambda each: _unfitness(pack, rules, each, level))
    drawn = _first(allowed, 2 * size - shared, 2 * legendaries)
    if not drawn:
        return (), ()
    fighters = {each.id: _ready(pack, rules, each, level) for each in drawn}
    table = edges(rules, [*fighters.values()], [*fighters.values()])
    place = {each.id: index for index, each in enumerate(drawn)}

    def split() -> tuple[list[Species], list[Species]]:
        order = shuffled(dice, drawn)
        first = _first(order, size, legendaries)
        rest = [each for each in order if each not in first]
        return first, _first([*rest, *shuffled(dice, first)], size, legendaries)

    def tilt(hands: tuple[list[Species], list[Species]]) -> float:
        between = [[table[place[own.id]][place[foe.id]] for foe in hands[1]] for own in hands[0]]
        return abs(outlook(between, rules.team_size(rules.ruleset)).edge)

    first, second = (shuffled(dice, hand) for hand in min((split() for _ in range(SPLITS)), key=tilt))
    return tuple(fighters[each.id] for each in first), tuple(fighters[each.id] for each in second)


def sensible_pick(
    rules: Rules,
    hand: Sequence[Fighter],
    rival_hand: Sequence[Fighter],
    count: int,
    seed: int,
    picked: Sequence[int] = (),
) -> tuple[int, ...]:
    """Indexes into `hand`, in fighting order: `picked`, then the best answers to the rival's likely team.

    Close choices fall by the seed, so that the pick cannot be read from the hands.
    """
    if not hand or len(picked) >= count:
        return tuple(picked)
    dice = dice_from(seed, "pick")
    worths = outlook(edges(rules, hand, rival_hand or hand), count).worths
    ranked = sorted(range(len(hand)), key=lambda index: _whim(dice) - worths[index])
    return (*picked, *(index for index in ranked if index not in picked))[:count]


def loans(pack: Pack, rules: Rules, seed: int, count: int, *, beside: Collection[str], level: int) -> Hand:
    """`count` creatures to join the species `beside`, each of a first element that the team lacks, if there is one.

    The seed alone ranks the species, so changing one of `beside` changes about one loan. None, if all are banned.
    """
    allowed = _allowed(pack, rules)
    ranked = sorted(
        [each for each in allowed if not _legendary(each)] or allowed,
        key=lambda each: dice_from(seed, "loan", each.id)(),
    )
    unfitness = {each.id: _unfitness(pack, rules, each, level) for each in ranked}
    species = Counter(beside)
    elements = Counter(pack.species[each].elements[0] for each in beside if each in pack.species)
    chosen = []
    for _ in range(count if ranked else 0):
        best = min(ranked, key=lambda each: (species[each.id], unfitness[each.id], elements[each.elements[0]]))
        species[best.id] += 1
        elements[best.elements[0]] += 1
        chosen.append(_ready(pack, rules, best, level))
    return tuple(chosen)


def _allowed(pack: Pack, rules: Rules) -> list[Species]:
    banned = set(rules.battle.banned_species)
    return [each for each in pack.species.values() if each.id not in banned]


def _legendary(species: Species) -> bool:
    return species.rarity == "legendary"


def _unfitness(pack: Pack, rules: Rules, species: Species, level: int) -> tuple[bool, bool]:
    """Final forms sort first, and those with no attack left sort last."""
    return not any(pack.moves[move].power for move in _usable(rules, species, level)), bool(species.evolves_to)


def _usable(rules: Rules, species: Species, level: int) -> list[str]:
    return [move for move in species.known_at(level) if move not in rules.battle.banned_moves]


def _ready(pack: Pack, rules: Rules, species: Species, level: int) -> Fighter:
    moves = pack.rounded_set(species, _usable(rules, species, level))
    fighter = pack.fighter(species, level, AVERAGE_ROLLS, moves)
    return fighter if any(pack.moves[move].power for move in moves) else replace(fighter, moves=(SCUFFLE,), orders=(0,))


def _first(order: Iterable[Species], count: int, legendaries: int) -> list[Species]:
    """The first `count`, passing over the legendaries beyond the limit."""
    taken: list[Species] = []
    for each in order:
        if len(taken) >= count:
            break
        if not _legendary(each) or sum(map(_legendary, taken)) < legendaries:
            taken.append(each)
    return taken


def _whim(dice: Dice) -> float:
    """Logistic noise, which makes a pick as open as `outlook` takes it to be."""
    roll = max(dice(), 1e-9)
    return DOUBT * math.log(roll / (1 - roll))
