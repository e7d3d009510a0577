"""Floors of the tower and rooms of the delve, the same for a whole server."""

import dataclasses
from typing import NamedTuple

from engine.combat.dice import Dice, dice_from, pick
from engine.combat.elements import Element
from engine.combat.mercy.kit import Monster
from engine.combat.setup import Fighter
from engine.combat.stats import AVERAGE_ROLLS, MAX_LEVEL, Stats
from engine.content.pack.model import Species
from engine.game.core.context import Scope
from engine.game.tower.state import State
from engine.game.tower.twist_kinds import Twist

BOSS_EVERY = 5
OPENING_FLOORS = 6
"""A party may pass these in one tap, even the first time."""
DELVE_ROOMS = 5
BOSS_HEALTH = 1.6
ROUTE_FLOORS = 19
"""Under mercy, how many floors the route takes before the endless ones."""


class Floor(NamedTuple):
    foes: tuple[Fighter, ...]
    boss: bool
    gold: int
    monster: Monster | None = None
    """Under mercy, the numbers of the first foe."""
    exp: int = 0
    name: str = ""
    """A named character of the route."""
    zone: int | None = None
    twists: tuple[Twist, ...] = ()

    @property
    def elements(self) -> list[Element]:
        return list(dict.fromkeys(element for foe in self.foes for element in foe.elements))


def floor_level(number: int) -> int:
    return min(MAX_LEVEL, number + 1)


def tower_floor(scope: Scope, state: State) -> Floor:
    number, rules = state.floor, scope.rules
    dice, boss = dice_from(scope.server.secret, "tower", state.period, number), number % BOSS_EVERY == 0
    size = rules.team_size(state.ruleset)
    # Levels stop at 100 and boons add up, but this multiplies: no team keeps pace for ever.
    might = rules.tower.growth ** min(max(0, number + 1 - MAX_LEVEL), 500)
    health = floor_health(scope, number)
    foes = _foes(scope, dice, min(size, 1 + number * size // 30), floor_level(number), boss, health, might)
    foes = tuple(dataclasses.replace(foe, orders=foe.orders[-number:]) for foe in foes)
    return Floor(foes, boss, gold=10 + 10 * boss)


def floor_health(scope: Scope, number: int) -> float:
    # On the first three floors foes have less HP and fewer moves, so a lone starter gets past the worst match-up.
    return scope.rules.tower.foe_health * (BOSS_HEALTH if number % BOSS_EVERY == 0 else min(1, (number + 2) / 6))


def delve_room(scope: Scope, state: State) -> Floor:
    """Set against the duel level, to which the party is raised or lowered: the board is about play, not age."""
    room, rules = state.floor, scope.rules
    dice, boss = dice_from(scope.server.secret, "delve", state.period, room), room == DELVE_ROOMS
    size, level = rules.team_size(state.ruleset), max(1, rules.battle.level_cap * (5 + room) // 10)
    health = rules.tower.foe_health * (BOSS_HEALTH if boss else 1)
    foes = _foes(scope, dice, max(1, size * room // 7), level, boss, health, 1)
    return Floor(foes, boss, 0)


def scaled(fighter: Fighter, factors: Stats | tuple[float, ...]) -> Fighter:
    stats = (max(1, round(value * factor)) for value, factor in zip(fighter.stats, factors, strict=True))
    return dataclasses.replace(fighter, stats=Stats(*stats))


def pick_species(scope: Scope, dice: Dice, level: int, *, legends: bool = False) -> Species:
    """Never a banned one: if none of this level is allowed, one of another will do."""
    pack, banned = scope.pack, set(scope.rules.battle.banned_species)
    lines = [each for each in pack.first_forms if legends or each.rarity != "legendary"]
    forms = [pack.form_at(each, level) for each in lines or pack.first_forms]
    allowed = [each for each in forms if each.id not in banned]
    return pick(dice, allowed or [each for each in pack.species.values() if each.id not in banned] or forms)


def _foes(
    scope: Scope, dice: Dice, count: int, level: int, boss: bool, health: float, might: float
) -> tuple[Fighter, ...]:
    chosen = (pick_species(scope, dice, level, legends=boss and level > 20) for _ in range(count))
    factors = (health * might, might, might, might, might, 1)
    return tuple(scaled(scope.pack.fighter(species, level, AVERAGE_ROLLS), factors) for species in chosen)
