"""formation has two sorts of battle, a raid and any other. These pass each to its own code."""

from collections.abc import Sequence

from engine.combat.advice import Advice, Hindsight
from engine.combat.dice import Dice
from engine.combat.events import Emit
from engine.combat.formation import advice
from engine.combat.formation import skilled as duelling
from engine.combat.formation.raid import advice as raid_advice
from engine.combat.formation.raid import skilled as raiding
from engine.combat.formation.raid.boss import is_raid
from engine.combat.formation.raid.ring import RaidRing
from engine.combat.formation.raid.view import RaidView
from engine.combat.formation.ring import FormationRing
from engine.combat.formation.view import FormationView
from engine.combat.setup import Setup, Side


def open_ring(setup: Setup, dice: Dice, emit: Emit) -> FormationRing:
    return (RaidRing if is_raid(setup) else FormationRing)(setup, dice, emit)


def skilled(view: FormationView | RaidView, side: int, team: Side, dice: Dice) -> Sequence[str]:
    return raiding.skilled(view) if isinstance(view, RaidView) else duelling.skilled(view, side, team, dice)


def advise(past: Hindsight[FormationView]) -> Advice | None:
    return raid_advice.advise(past.events) if is_raid(past.setup) else advice.advise(past)
