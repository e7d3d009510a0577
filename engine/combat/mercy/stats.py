"""mercy's arithmetic. "Shown" AT and DF are what a player reads; formulas use the "inner" ones."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from engine.combat.rounding import round_half_up

MAX_LV = 20
HIDDEN_BONUS = 10
EXP_FOR_LV = (
    0,
    10,
    30,
    70,
    120,
    200,
    300,
    500,
    800,
    1200,
    1700,
    2500,
    3500,
    5000,
    7000,
    10000,
    15000,
    25000,
    50000,
    99999,
)
HP_THRESHOLDS = (21, 30, 40, 50, 60, 70, 80, 90)
STRIKE_THRESHOLDS = range(3, 112, 3)
"""Those that a boss's blow adds, so that it costs a third of the HP left, and more, at any LV."""
KILLS_SHOWN_FROM = 21
INN_BONUS = 10


class Terms(NamedTuple):
    """The order of `Event.terms` in a FIGHT."""

    at: float
    df: float
    roll: float
    aim: float


class BulletTerms(NamedTuple):
    """The order of `Event.terms` when a bullet hits."""

    attack: float
    bonus: float
    df: float


def lv_for(exp: int) -> int:
    return bisect_right(EXP_FOR_LV, exp)


def max_hp(lv: int) -> int:
    return 99 if lv == MAX_LV else 16 + 4 * lv


def shown_at(lv: int) -> int:
    return 2 * lv - 2


def shown_df(lv: int) -> int:
    return (lv - 1) // 4


def inner_at(lv: int) -> int:
    """In battle, before the weapon."""
    return 30 if lv == MAX_LV else shown_at(lv) + HIDDEN_BONUS


def inner_df(lv: int) -> int:
    """In battle, before the armour."""
    return 30 if lv == MAX_LV else shown_df(lv) + HIDDEN_BONUS


def inn_hp(lv: int) -> int:
    return max_hp(lv) + INN_BONUS


def entry_hp(lv: int, hp: int) -> int:
    return min(hp, 16 + 4 * lv + 15)


def hp_bonus(hp: int, extra_thresholds: Iterable[int] = ()) -> int:
    return sum(hp >= threshold for threshold in (*HP_THRESHOLDS, *extra_thresholds))


def damage_taken(attack: int, hp: int, df: int, extra_thresholds: Iterable[int] = ()) -> int:
    return max(1, attack + hp_bonus(hp, extra_thresholds) - round_half_up(df / 5))


def damage_dealt(at: int, df: int, roll: int, aim: float) -> int:
    """Zero or less is a miss, and a negative amount heals."""
    return round_half_up((at - df + roll) * aim)


def aim_for(distance: int, best: float) -> float:
    """The best in the target's own lane, falling evenly to ×1 three lanes away."""
    return round(1 + (best - 1) * max(0, 3 - distance) / 3, 3)


def mercy_gap(hp: int, df: int, attacker_at: int, mercy: int) -> int:
    """Below zero, a fighter can be spared."""
    return hp + df - attacker_at - mercy
