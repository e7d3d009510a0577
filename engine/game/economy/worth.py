"""A rough price for a creature, by which a deal is called one-sided. It warns, and never decides what is paid."""

from typing import Protocol

from engine.combat.stats import Rolls
from engine.game.core.context import Scope

CATCHES = {"common": 6, "uncommon": 12, "rare": 30, "legendary": 140}
"""About how many encounters it takes to meet a chosen species."""
RADIANT = 10
FAR_LESS = 4
"""Getting less than one part in this many of what one gives is one-sided."""


class Goods(Protocol):
    @property
    def level(self) -> int: ...
    @property
    def rolls(self) -> Rolls: ...
    @property
    def radiant(self) -> bool: ...


def creature_worth(scope: Scope, species_id: str, goods: Goods) -> int:
    """In coins: what the catches that it takes to find one would pay, and more for levels, IVs and radiance."""
    species = scope.pack.species.get(species_id)
    finding = CATCHES[species.rarity if species else "common"] * scope.rules.rewards.capture_coins
    worth = finding * (1 + goods.level / 50) * (0.75 + goods.rolls.iv_percent / 200)
    return max(1, round(worth * (RADIANT if goods.radiant else 1)))


def is_lopsided(gives: int, gets: int) -> bool:
    """For the one who gives that much worth, and gets that much."""
    return gets * FAR_LESS < gives
