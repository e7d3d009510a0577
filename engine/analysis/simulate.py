"""Battles between random teams, for measuring the rules."""

from collections.abc import Iterator, Sequence

from engine.combat.dice import Dice, dice_from, seed_from, shuffled
from engine.combat.registry import DEFAULT_RULESET, RULESETS
from engine.combat.setup import Setup, Side
from engine.combat.simulation import Pilot, Summary, play, policies, summarise
from engine.combat.stats import roll
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Pack, Species
from engine.content.rules.admission import grown_forms
from engine.content.rules.model import Rules


def random_side(pack: Pack, pool: Sequence[Species], size: int, level: int, dice: Dice) -> Side:
    return Side(tuple(pack.fighter(species, level, roll(dice)) for species in shuffled(dice, pool)[:size]))


def random_setups(
    pack: Pack, rules: Rules, ruleset: str, battles: int, seed: int, *, mirror: bool = False
) -> Iterator[Setup]:
    """Duels between default-size teams of final forms."""
    size, level = rules.team_size(ruleset), rules.battle.level_cap
    pool = grown_forms(pack, rules)
    for number in range(battles):
        dice = dice_from(seed, number, "teams")
        first = random_side(pack, pool, size, level, dice)
        second = first if mirror else random_side(pack, pool, size, level, dice)
        yield rules.setup(ruleset, seed_from(seed, number), (first, second))


def simulate(
    ruleset: str = DEFAULT_RULESET,
    *,
    battles: int = 1000,
    seed: int = 0,
    mirror: bool = False,
    a: str = "orders",
    b: str = "orders",
    lag_a: int = 0,
    lag_b: int = 0,
) -> Summary:
    """Play duels under the default rules, with policy `a` in seat 0 and `b` in seat 1. Lags are in milliseconds."""
    if ruleset not in RULESETS:
        raise ValueError(f"ruleset must be one of {', '.join(RULESETS)}")
    if not {a, b} <= set(policies(ruleset)):
        raise ValueError(f"under {ruleset}, a policy must be one of {', '.join(policies(ruleset))}")
    if battles < 1 or lag_a < 0 or lag_b < 0:
        raise ValueError("battles must be at least 1, and a lag at least 0")
    setups = random_setups(bundled_pack(), Rules(), ruleset, battles, seed, mirror=mirror)
    return summarise(play(setup, (Pilot(a, lag_a), Pilot(b, lag_b))) for setup in setups)
