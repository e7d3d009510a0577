"""A creature's six stats, and the rolls that make each creature its own."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.combat.dice import Dice, between, pick

MAX_IV = 31
MAX_LEVEL = 100


class Stats(NamedTuple):
    hp: int
    attack: int
    defense: int
    sp_attack: int
    sp_defense: int
    speed: int


HP, ATTACK, DEFENSE, SP_ATTACK, SP_DEFENSE, SPEED = range(6)

_NATURE_GRID = (  # the row's stat is raised and the column's lowered, so the diagonal is neutral
    "steady reckless brawny fiery hulking",
    "guarded stoic stubborn gruff plodding",
    "bookish dreamy even cunning brooding",
    "meek tender wary serene patient",
    "skittish flighty playful restless easygoing",
)
NATURES: dict[str, tuple[int, int]] = {
    name: (raised, lowered)
    for raised, row in enumerate(_NATURE_GRID, ATTACK)
    for lowered, name in enumerate(row.split(), ATTACK)
}
"""Each nature's (raised, lowered) index into `Stats`."""

QUALITY_TIERS = ((1070, "flawless"), (1025, "fine"), (975, "sound"), (930, "rough"), (0, "frail"))


@dataclass(frozen=True, slots=True)
class Rolls:
    ivs: Stats
    quality: int
    """In thousandths: 900 to 1100."""
    nature: str

    @property
    def tier(self) -> str:
        return next(name for least, name in QUALITY_TIERS if self.quality >= least)

    @property
    def iv_percent(self) -> int:
        return sum(self.ivs) * 100 // (6 * MAX_IV)


AVERAGE_ROLLS = Rolls(Stats(16, 16, 16, 16, 16, 16), 1000, "steady")


def roll(dice: Dice) -> Rolls:
    ivs = Stats(*(between(dice, 0, MAX_IV) for _ in range(6)))
    bell = (dice() + dice() + dice()) / 3
    return Rolls(ivs, 900 + int(bell * 201), pick(dice, list(NATURES)))


def stats_at(base: Stats, level: int, rolls: Rolls) -> Stats:
    """Whole numbers throughout, so that no float can tip a floor."""
    raised, lowered = NATURES[rolls.nature]
    values = []
    for index, (points, iv) in enumerate(zip(base, rolls.ivs, strict=True)):
        if index == HP:
            value = ((2 * points + iv) * 66 + 45_000) * level // 10_000 + level + 10
        else:
            value = (2 * points + iv) * level // 100 + 5
        nature = 100 + 10 * (index == raised) - 10 * (index == lowered)
        values.append(value * rolls.quality * nature // 100_000)
    return Stats(*values)
