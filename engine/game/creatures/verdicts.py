"""Whether a creature's rolls are good, and whether its nature suits it."""

import functools
from bisect import bisect_left
from itertools import accumulate
from typing import Literal

from sqlalchemy import select

from engine.combat.stats import ATTACK, MAX_IV, NATURES, SP_ATTACK, Rolls
from engine.content.pack.model import Pack, Species
from engine.game.core.context import PlayerScope
from engine.game.creatures.filters import STATS_WITHOUT_IVS, merit
from engine.game.creatures.ownership import Creature
from engine.storage.tables.creatures import creatures

Fit = Literal["suits", "neutral", "hinders"]
QUALITIES = range(900, 1101)
CLEARLY = 1.1
"""A species whose one attack is this many times the other has little use for the other."""


def percentile(rolls: Rolls) -> int:
    """The share of all rolls that are worse by `filters.roll_strength`, in per cent and rounded down."""
    return _percentile(rolls.quality * (sum(rolls.ivs) + STATS_WITHOUT_IVS))


def nature_fit(pack: Pack, species: Species, nature: str) -> Fit:
    """Judged by its line's last form, since a nature is for life. Raising one useful stat for another is neutral."""
    base, (raised, lowered) = pack.line_of(species)[-1].base, NATURES[nature]
    lesser, main = sorted((ATTACK, SP_ATTACK), key=base.__getitem__)
    uses = {main: 2, lesser: 0} if base[main] >= CLEARLY * base[lesser] else {}
    gain = uses.get(raised, 1) - uses.get(lowered, 1)
    return "suits" if gain > 0 else "hinders" if gain < 0 else "neutral"


async def is_best_of_several(scope: PlayerScope, creature: Creature) -> bool:
    kin = select(creatures.c.id).filter_by(player_id=scope.player.id, species=creature.species.id)
    best = await scope.tx.column(kin.order_by(merit(creatures).desc()).limit(2))
    return len(best) > 1 and best[0] == creature.id


@functools.lru_cache(maxsize=4096)
def _percentile(strength: int) -> int:
    below, totals = _iv_totals_below(), range(STATS_WITHOUT_IVS, STATS_WITHOUT_IVS + 6 * MAX_IV + 1)
    share = sum(chance * below[bisect_left(totals, strength / quality)] for quality, chance in _quality_chances())
    return min(99, int(100 * share))


@functools.cache
def _iv_totals_below() -> list[float]:
    """The chance that six IVs add up to less than each index."""
    ways = [1]
    for _ in range(6):
        ways = [sum(ways[max(0, total - MAX_IV) : total + 1]) for total in range(len(ways) + MAX_IV)]
    return [each / (MAX_IV + 1) ** 6 for each in accumulate(ways, initial=0)]


@functools.cache
def _quality_chances() -> list[tuple[int, float]]:
    """Quality is the mean of three even rolls."""

    def below(step: int) -> float:
        total = 3 * step / len(QUALITIES)
        return (total**3 - 3 * max(0, total - 1) ** 3 + 3 * max(0, total - 2) ** 3) / 6

    return [(quality, below(step + 1) - below(step)) for step, quality in enumerate(QUALITIES)]
