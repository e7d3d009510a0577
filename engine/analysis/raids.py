"""A raid's battle: the week's boss, the loans that fill the team, and who steers what."""

from collections.abc import Sequence
from dataclasses import replace

from engine.analysis.deals import loans
from engine.analysis.raid_boss import boss_side
from engine.combat.dice import dice_from
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.raid.boss import boss_of
from engine.combat.setup import Fighter, Seat, Setup, Side
from engine.content.pack.model import Pack, Species
from engine.content.rules.model import MAX_TEAM, Rules

RULESET = "formation"
RAID_FORMATION = {
    "front_row": MAX_TEAM,
    "charge_seconds": 10,
    "crowding_percent": 0,
    "windup_seconds": 3,
    "hold_seconds": 30,
    "guard_seconds": 60,
    "guard_factor": 0.2,
    "recoil_factor": 0,
    "sweep_power": 5,
    "stun_power": 3,
    "heals_per_battle": 20,
    "shield_percent": 30,
}
"""In place of the server's own, which are tuned for duels: the boss's rotation can be answered only at this pace."""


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
    team, formation = (*own, *lent), rules.of(RULESET).model_copy(update=RAID_FORMATION)
    assert isinstance(formation, FormationParameters)
    setup = rules.solo_setup(RULESET, seed, (Side(team), Side(())))  # takes banned moves away, which changes skills
    giant = boss_side(pack, rules.raid, formation, boss, setup.sides[0].fighters, len(own))
    seats = (*(Seat(0, (slot,)) for slot in range(len(team))), Seat(1))
    return replace(setup, parameters=formation, sides=(setup.sides[0], giant), seats=seats)


def raid_policy(setup: Setup, seat: int) -> str | None:
    """Loans answer the boss. A member's seat has none, even once they have left, and the boss follows its rotation."""
    side, slots = setup.seats[seat]
    return "skilled" if side == 0 and slots and slots[0] >= boss_of(setup).members else None
