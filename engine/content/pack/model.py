"""A roster: species, moves, and how a creature becomes a fighter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from config.catalogue import closest
from engine.combat.elements import Element
from engine.combat.moves import MAX_MOVES, Move
from engine.combat.setup import Fighter
from engine.combat.stats import Rolls, Stats, stats_at
from engine.content.matching import Names
from engine.content.pack.move_worth import WORTH_A_SLOT, attack_worth, support_worth

RARITIES = ("common", "uncommon", "rare", "legendary")
ROLES = ("striker", "bruiser", "tank", "support", "trickster")
QUICK_MS = 1800
DEFENSIVE_ROLES = ("tank", "support")


class Translated(dict[str, str]):
    """One text by language. It has English, and gives the closest that it has for any other."""

    def __missing__(self, language: str) -> str:
        return self[closest(language, self)]


@dataclass(frozen=True, slots=True)
class Species:
    id: str
    name: str
    elements: tuple[Element, ...]
    role: str
    rarity: str
    base: Stats
    evolves_to: str
    evolves_at: int
    starter: bool
    pattern: str
    calmed_by: tuple[str, ...]
    lore: Translated
    learnset: tuple[tuple[int, str], ...]
    """(level, move id), lowest level first."""
    trait: str = ""
    """The same for its whole line."""

    def known_at(self, level: int) -> list[str]:
        return [move for learned, move in self.learnset if learned <= level]


@dataclass(frozen=True)
class Pack:
    species: Mapping[str, Species]
    moves: Mapping[str, Move]
    move_names: Mapping[str, Translated]
    """By move id."""
    art: Mapping[str, Path] = field(default_factory=dict)
    """By species id, for those that have a picture."""

    @cached_property
    def starters(self) -> list[Species]:
        return [species for species in self.species.values() if species.starter]

    @cached_property
    def final_forms(self) -> list[Species]:
        return [species for species in self.species.values() if not species.evolves_to]

    @cached_property
    def first_forms(self) -> list[Species]:
        return [species for species in self.species.values() if species.id not in self.evolves_from]

    @cached_property
    def evolves_from(self) -> dict[str, Species]:
        return {species.evolves_to: species for species in self.species.values() if species.evolves_to}

    @cached_property
    def species_by_name(self) -> Names[str]:
        return Names((name, each.id) for each in self.species.values() for name in (each.name, each.id))

    @cached_property
    def moves_by_name(self) -> Names[str]:
        return Names((name, move) for move, names in self.move_names.items() for name in (*names.values(), move))

    def form_at(self, species: Species, level: int) -> Species:
        """What a species has become by a level."""
        while species.evolves_to and level >= species.evolves_at:
            species = self.species[species.evolves_to]
        return species

    def line_of(self, species: Species) -> list[Species]:
        while species.id in self.evolves_from:
            species = self.evolves_from[species.id]
        line = [species]
        while line[-1].evolves_to:
            line.append(self.species[line[-1].evolves_to])
        return line

    def default_moves(self, species: Species, level: int) -> list[str]:
        known = species.known_at(level)
        key = (species.id, len(known))
        if key not in self._rounded_sets:
            self._rounded_sets[key] = self.rounded_set(species, known)
        return list(self._rounded_sets[key])

    @cached_property
    def _rounded_sets(self) -> dict[tuple[str, int], list[str]]:
        """By species and how many moves it knows. Most creatures read from the database need one."""
        return {}

    def rounded_set(self, species: Species, learned: Sequence[str]) -> list[str]:
        """A quick move, the best heavy one, a wind-up, and cover in another element.

        A final form has its best status move in place of the heavy one, if that is worth a slot.
        """
        known = sorted((self.moves[move] for move in learned), key=lambda move: -_worth(move, species))
        attacks = [move for move in known if move.power and not move.windup_ms]
        support = [] if species.evolves_to else [move for move in known if not move.power]
        helpful = [move for move in support if _worth(move, species) >= WORTH_A_SLOT]
        quick = [move for move in attacks if move.cooldown_ms <= QUICK_MS]
        windups = [move for move in known if move.windup_ms]
        if helpful and windups:  # with the heavy move gone, the quick one carries its other element
            quick.sort(key=lambda move: move.element not in species.elements or move.element is windups[0].element)
        places = (
            quick,
            helpful or [move for move in attacks if move.cooldown_ms > QUICK_MS],
            windups,
            [move for move in attacks if move.element not in species.elements],
        )
        chosen: list[str] = []
        for candidates in (*places, *[known] * MAX_MOVES):
            chosen += [move.id for move in candidates if move.id not in chosen][:1]
        return chosen[:MAX_MOVES]

    def default_orders(self, species: Species, moves: Sequence[str]) -> list[str]:
        """A wind-up, support while that lands, then the hardest hit that is ready: quick moves fill the gaps."""

        def place(move: Move) -> tuple[bool, bool, float]:
            return not move.windup_ms, move.power > 0, -_worth(move, species)

        return sorted(moves, key=lambda move: place(self.moves[move]))

    def fighter(
        self,
        species: Species,
        level: int,
        rolls: Rolls,
        moves: Sequence[str] = (),
        orders: Sequence[str] = (),
        *,
        radiant: bool = False,
    ) -> Fighter:
        moves = moves or self.default_moves(species, level)
        ordered = [move for move in orders if move in moves] or self.default_orders(species, moves)
        return Fighter(
            species=species.id,
            level=level,
            elements=species.elements,
            stats=stats_at(species.base, level, rolls),
            moves=tuple(self.moves[move] for move in moves),
            orders=tuple(moves.index(move) for move in ordered),
            pattern=species.pattern,
            calmed_by=species.calmed_by,
            radiant=radiant,
            trait=species.trait,
        )


def _worth(move: Move, species: Species) -> float:
    """Any attack is worth more than any status move."""
    if not move.power:
        return support_worth(move, species.base, defensive=species.role in DEFENSIVE_ROLES)
    return attack_worth(move, species.base, own_element=move.element in species.elements)
