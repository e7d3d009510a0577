"""Which twists hold on which floors: the same for a whole server and season."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.combat.dice import dice_from, pick, shuffled
from engine.combat.elements import Element
from engine.combat.setup import Fighter
from engine.combat.stats import Stats
from engine.content.pack.model import Species
from engine.game.tower.twist_kinds import PAINTED, Twist, painted

FIRST_FLOOR = 21
LENGTH = 5
"""In floors, so that each stretch ends on a boss."""
SINGLE_STRETCHES = 6
"""After these, twists come in pairs."""


class Stretch(NamedTuple):
    first: int
    twists: tuple[Twist, ...]

    @property
    def last(self) -> int:
        return self.first + LENGTH - 1


def stretch_at(secret: int, season: int, kinds: Sequence[Twist], floor: int) -> Stretch | None:
    """Every kind leads a stretch before any leads again."""
    if floor < FIRST_FLOOR:
        return None
    number = (floor - FIRST_FLOOR) // LENGTH
    deck, dice = shuffled(dice_from(secret, "twists", season), kinds), dice_from(secret, "twists", season, number)
    drawn = [lead := deck[number % len(deck)]]
    if number >= SINGLE_STRETCHES:
        drawn.append(pick(dice, [each for each in deck if each.family != lead.family]))
    twists = (painted(pick(dice, list(Element))) if each.name.startswith(PAINTED) else each for each in drawn)
    return Stretch(FIRST_FLOOR + number * LENGTH, tuple(twists))


def fits_any(twists: Sequence[Twist], species: Species) -> bool:
    return any(each.fits(species) for each in twists)


def climber_stats(twists: Sequence[Twist], species: Species, stats: Stats) -> Stats:
    # One that replaces the attacks goes first, or it would undo the other's bonus to them.
    for twist in sorted(twists, key=lambda each: each.family != "attack"):
        stats = twist.climber(stats, twist.fits(species))
    return stats


def as_climber(twists: Sequence[Twist], species: Species, fighter: Fighter) -> Fighter:
    return replace(fighter, stats=climber_stats(twists, species, fighter.stats))


def as_foe(twists: Sequence[Twist], fighter: Fighter) -> Fighter:
    for twist in twists:
        fighter = twist.foe(fighter)
    return fighter
