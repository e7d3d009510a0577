"""How FIGHT and ACT answer each other. Which one wins turns on how far apart the two lanes are."""

from engine.combat.mercy.parameters import MercyParameters
from engine.combat.rounding import round_half_up


def breaks(distance: int, rules: MercyParameters) -> bool:
    """Whether a FIGHT from this far stops an ACT or a MERCY."""
    return distance <= rules.break_lanes


def calm_under_fire(calm: int, distance: int, rules: MercyParameters) -> int:
    """What the right ACT adds to the mercy value of a foe who FIGHTs from this far."""
    return 0 if breaks(distance, rules) else round_half_up(calm * rules.answer_factor)
