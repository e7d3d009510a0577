"""Boons: one of three after each boss, kept for the run. They add up, and never multiply."""

from collections.abc import Sequence

from engine.combat.dice import dice_from, shuffled
from engine.combat.setup import Fighter
from engine.game.tower.floors import scaled
from engine.game.tower.state import State

PERCENT = {"fangs": 12, "hide": 12, "heart": 10, "wind": 25, "mending": 4, "fortune": 40, "sunder": 10}
_FOR_ALL = ("mending", "fortune")


def on_offer(secret: int, state: State, own: Sequence[str]) -> list[str]:
    """`own` are the boons of the run's style."""
    pool = [boon for boon in (*own, *_FOR_ALL) if state.kind == "tower" or boon != "fortune"]
    return shuffled(dice_from(secret, "boons", state.kind, state.period, state.floor), pool)[:3]


def bonus(boons: Sequence[str], boon: str) -> float:
    return boons.count(boon) * PERCENT[boon] / 100


def bless(fighter: Fighter, boons: Sequence[str]) -> Fighter:
    return scaled(
        fighter, tuple(1 + bonus(boons, boon) for boon in ("heart", "fangs", "hide", "fangs", "hide", "wind"))
    )
