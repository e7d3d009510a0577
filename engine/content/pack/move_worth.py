"""Rough worths of moves, good enough to choose a default moveset. Battles never use them."""

from engine.combat.moves import STATUSES, Move
from engine.combat.stats import Stats

WORTH_A_SLOT = 20
"""What a status move must be worth to take the place of an attack."""
_PER_STAGE_OF_DAMAGE = 7
_PER_UNIT_OF_DEFENCE = {
    "heal": 0.7,
    "shield": 1.1,
    "defense": 3,
    "sp_defense": 3,
    "foe_attack": -4,
    "foe_sp_attack": -4,
}
"""A heal counts for less than it restores, because a team has few."""
_FIXED = {**dict.fromkeys(STATUSES, 8), "sleep": 22, "freeze": 22, "interrupt": 15, "haste": 7}


def attack_worth(move: Move, base: Stats, *, own_element: bool) -> float:
    attack = base.attack if move.category == "physical" else base.sp_attack
    return float(move.total_power * move.accuracy * attack**0.5 * (1.5 if own_element else 1))


def support_worth(move: Move, base: Stats, *, defensive: bool) -> float:
    """About the percentage of a creature's HP that one use costs its foe or, for a defensive one, saves."""
    attack, defense = ("attack", "foe_defense") if base.attack >= base.sp_attack else ("sp_attack", "foe_sp_defense")
    per_unit = {
        attack: _PER_STAGE_OF_DAMAGE,
        defense: -_PER_STAGE_OF_DAMAGE,
        **(_PER_UNIT_OF_DEFENCE if defensive else {}),
    }
    total = sum((_FIXED.get(name, 0) + per_unit.get(name, 0) * value) * chance for name, value, chance in move.effects)
    return total * move.accuracy / 10_000
