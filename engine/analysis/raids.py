"""A raid's battle: the week's boss, the loans that fill the team, and who steers what."""

from collections.abc import Sequence
from dataclasses import replace

from engine.analysis.deals import loans
from engine.combat.dice import dice_from
from engine.combat.setup import Fighter, Seat, Setup, Side
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import MAX_TEAM, Rules

RULESET = "formation"


def weekly_boss(pack: Pack, rules: Rules, seed: int) -> Species:
    """A final form, if one is allowed. The seed alone ranks the species, so banning another changes nothing.

    Raises ValueError if every species is banned.
    """
    allowed = [each for each in pack.species.values() if each.id not in rules.battle.banned_species]
    return min(allowed, key=lambda each: (bool(each.evolves_to), dice_from(seed, "boss", each.id)()))


def raid_setup(pack: Pack, rules: Rules, boss: Species, seed: int, own: Sequence[Fighter]) -> Setup:
    """Seat i steers `own[i]`, which is at `raid.level`. Each loan has a seat after theirs, and the boss the last."""
    level = rules.raid.level
    lent = loans(pack, rules, seed, MAX_TEAM - len(own), beside=[each.species for each in own], level=level)
    giant = pack.fighter(boss, level, AVERAGE_ROLLS)
    giant = replace(giant, stats=giant.stats._replace(hp=5 * giant.stats.hp))
    team = (*own, *lent)
    setup = rules.solo_setup(RULESET, seed, (Side(team), Side((giant,), wild=True)))
    return replace(setup, seats=(*(Seat(0, (slot,)) for slot in range(len(team))), Seat(1)))


def raid_policy(setup: Setup, seat: int) -> str | None:
    """For a seat that no member has. None leaves it on standing orders."""
    return None
