"""Built teams: species with chosen moves and natures, how one is completed, and how it fits a format's rules."""

import functools
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from engine.combat.dice import dice_from, shuffled
from engine.combat.elements import Element, Matchup, matchup
from engine.combat.moves import MAX_MOVES, Category
from engine.combat.setup import Fighter
from engine.combat.stats import ATTACK, AVERAGE_ROLLS, NATURES, SP_ATTACK
from engine.content.pack.model import Pack, Species
from engine.content.rules.admission import Limit, barring_rule, is_grown
from engine.content.rules.model import Rules

SIZE = 6


class Build(NamedTuple):
    species: str
    moves: tuple[str, ...]
    nature: str


class Swap(NamedTuple):
    """What could not enter as it was built."""

    rule: Literal["gone", "banned", "repeat", "legendary", "move_gone", "move_banned"] | Limit
    species: str
    move: str = ""
    stand_in: str = ""


class Fitted(NamedTuple):
    builds: tuple[Build, ...]
    swaps: tuple[Swap, ...]


class Exposure(NamedTuple):
    element: Element
    weak: int
    resisting: int


def learnable(species: Species) -> list[str]:
    return list(dict.fromkeys(move for _, move in species.learnset))


def suggested(
    pack: Pack, species: Species, banned: Collection[str] = (), moves: Sequence[str] = (), count: int = MAX_MOVES
) -> Build:
    """`moves`, then usual ones up to `count`, with an attack among them, and a nature that suits their attacks."""
    allowed = [move for move in learnable(species) if move not in banned] or learnable(species)
    usual = pack.rounded_set(species, allowed)
    chosen = list(dict.fromkeys([*moves, *usual]))[:count]
    if not any(pack.moves[move].power for move in chosen):
        attack = [move for move in (*usual, *allowed) if pack.moves[move].power][:1]
        chosen = [*chosen[: MAX_MOVES - len(attack)], *attack]
    power = Counter[Category]()
    for move in chosen:
        power[pack.moves[move].category] += pack.moves[move].total_power
    physical = power[Category.PHYSICAL] * species.base.attack >= power[Category.SPECIAL] * species.base.sp_attack
    stats = (ATTACK, SP_ATTACK) if physical else (SP_ATTACK, ATTACK)
    return Build(species.id, (*chosen,), next(name for name, each in NATURES.items() if each == stats))


def completed(pack: Pack, rules: Rules, builds: Sequence[Build | None], seed: int, size: int = SIZE) -> list[Build]:
    """Each gap goes to the final form that leaves the team least exposed. The seed decides between equals."""
    bans = rules.battle
    everyone = shuffled(dice_from(seed, "built"), pack.species.values())
    allowed = [each for each in everyone if not barring_rule(pack, rules, each)] or everyone
    team = [pack.species[each.species] for each in builds if each]

    def drawbacks(each: Species) -> tuple[int, ...]:
        harmless = not any(pack.moves[move].power for move in learnable(each) if move not in bans.banned_moves)
        alike = sum(other.elements[0] == each.elements[0] for other in team)
        return team.count(each), harmless, each.rarity == "legendary", not is_grown(pack, rules, each), alike

    def holes(each: Species) -> int:
        return sum(found.weak - found.resisting - 1 for found in weaknesses([*team, each]))

    def recruit() -> Build:
        faults = [drawbacks(each) for each in allowed]
        least = min(faults)
        team.append(min((each for each, own in zip(allowed, faults, strict=True) if own == least), key=holes))
        return suggested(pack, team[-1], bans.banned_moves)

    return [each or recruit() for each in (*builds, *[None] * size)[:size]]


def fitted(pack: Pack, rules: Rules, builds: Sequence[Build], seed: int, *, strict: bool, size: int) -> Fitted:
    """Whatever the pack lacks or the rules bar gets a stand-in, in its place."""
    kept: list[Build | None] = []
    swaps: list[tuple[int, Swap]] = []
    for place, build in enumerate(builds[:size]):
        if barred := _barred(pack, rules, build, [each.species for each in kept if each], strict):
            kept.append(None)
            swaps.append((place, barred))
            continue
        species, banned = pack.species[build.species], rules.battle.banned_moves
        moves = [move for move in build.moves if move in learnable(species) and move not in banned]
        kept.append(suggested(pack, species, banned, moves, len(build.moves))._replace(nature=build.nature))
        for move in (each for each in build.moves if each not in moves):
            swaps.append((place, Swap("move_banned" if move in banned else "move_gone", species.id, move)))
    team = completed(pack, rules, kept, seed, size)
    return Fitted((*team,), tuple(swap._replace(stand_in=team[place].species) for place, swap in swaps))


def fighters(pack: Pack, rules: Rules, builds: Sequence[Build]) -> tuple[Fighter, ...]:
    return tuple(_fighter(pack, each, rules.battle.level_cap) for each in builds)


def sound_hand(pack: Pack, rules: Rules, seed: int) -> tuple[Fighter, ...]:
    """For the computer."""
    return fighters(pack, rules, completed(pack, rules, (), seed, rules.entry.hand_size))


def as_seen(pack: Pack, hand: Sequence[Fighter]) -> tuple[Fighter, ...]:
    """A built hand as its rival must imagine it: the species, with their usual moves and natures."""
    known = [each for each in hand if each.species in pack.species]
    return tuple(_fighter(pack, suggested(pack, pack.species[each.species]), each.level) for each in known)


def weaknesses(team: Sequence[Species]) -> list[Exposure]:
    """The elements that are strong against more of a team than resist them, worst first."""
    found = []
    for element, *taken in zip(Element, *(_taken(each.elements) for each in team), strict=True):
        if sum(taken) > 0:
            found.append(Exposure(element, taken.count(1), taken.count(-1)))
    return sorted(found, key=lambda each: (each.resisting - each.weak, -each.weak))


@functools.cache
def _taken(elements: tuple[Element, ...]) -> tuple[int, ...]:
    """For each attacking element: 1 if it is strong against these, -1 if they resist it, else 0."""
    kinds = ({matchup(attacker, own) for own in elements} - {Matchup.NEUTRAL} for attacker in Element)
    return tuple(-1 if Matchup.SCRATCH in each else (Matchup.STRONG in each) - (Matchup.WEAK in each) for each in kinds)


def _fighter(pack: Pack, build: Build, level: int) -> Fighter:
    return pack.fighter(pack.species[build.species], level, replace(AVERAGE_ROLLS, nature=build.nature), build.moves)


def _barred(pack: Pack, rules: Rules, build: Build, ahead: Sequence[str], strict: bool) -> Swap | None:
    if build.species not in pack.species:
        return Swap("gone", build.species)
    if rule := barring_rule(pack, rules, pack.species[build.species]):
        return Swap(rule, build.species)
    if strict and rules.entry.one_of_each and build.species in ahead:
        return Swap("repeat", build.species)
    legendaries = sum(pack.species[each].rarity == "legendary" for each in ahead)
    if strict and pack.species[build.species].rarity == "legendary" and legendaries >= rules.entry.legendaries:
        return Swap("legendary", build.species)
    return None
