"""What a move is. Each ruleset decides what to make of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.combat.elements import Element
from engine.combat.stats import Stats

MAX_MOVES = 4


class Category(StrEnum):
    PHYSICAL = "physical"
    SPECIAL = "special"
    STATUS = "status"


STATUSES = ("burn", "poison", "paralysis", "sleep", "freeze", "confusion")
OWN_STAGES = {name: index for index, name in enumerate(Stats._fields) if index}
FOE_STAGES = {f"foe_{name}": index for name, index in OWN_STAGES.items()}

EFFECT_VALUES: dict[str, tuple[int, int] | None] = {
    **dict.fromkeys((*STATUSES, "keen", "pierce", "interrupt", "cleanse", "dispel")),
    **dict.fromkeys((*OWN_STAGES, *FOE_STAGES), (-6, 6)),
    **dict.fromkeys(("heal", "shield", "drain", "recoil"), (1, 100)),
    **dict.fromkeys(("finisher", "desperate", "exploit", "opener"), (1, 300)),
    "hits": (2, 6),
    "stagger": (1, 2000),
    "trap": (1, 30),
    "haste": (1, 10_000),
}
"""Every effect, with the range of its value; None if it takes none."""


class Effect(NamedTuple):
    name: str
    value: int = 0
    chance: int = 100


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    element: Element
    category: Category
    power: int
    cooldown_ms: int
    accuracy: int = 100
    windup_ms: int = 0
    effects: tuple[Effect, ...] = ()

    def value_of(self, effect: str, default: int = 0) -> int:
        return next((each.value for each in self.effects if each.name == effect), default)

    def has(self, effect: str) -> bool:
        return any(each.name == effect for each in self.effects)

    @property
    def total_power(self) -> int:
        return self.power * self.value_of("hits", 1)


SCUFFLE = Move("scuffle", Element.NORMAL, Category.PHYSICAL, power=30, cooldown_ms=1300)
"""For a creature whose every attack is banned."""
